"""A request that a page sends, the answer to it, and the writes among them."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from openfang.core.data import Data


@dataclass(frozen=True, slots=True)
class Request:
    """A plain class, not `Data`: one is made for every request that a tab sends, and none is stored."""

    method: str  # "WS" for a WebSocket frame
    url: str = field(repr=False)
    kind: str  # Chromium's resource type: Document, XHR, Fetch, Ping or Other; else WebSocket
    body: str = field(default="", repr=False)
    method_override: str = ""  # its X-HTTP-Method-Override header
    main_frame: bool = False
    redirected: bool = False  # a later hop of a request that was judged already
    resolved: tuple[str, ...] = ()  # the IP addresses of its host's name


@dataclass(frozen=True, slots=True)
class PasswordPrompt:
    """A server's 401, which asks for a user name and a password."""

    method: str
    url: str = field(repr=False)
    origin: str
    is_page: bool  # it answers the loading of a whole page, and not of something in one
    is_repeated: bool  # the server has refused what this request was given


@dataclass(frozen=True, slots=True)
class HttpLogin:
    user: str
    password: str = field(repr=False)


PromptAnswerer = Callable[[PasswordPrompt], Awaitable[HttpLogin | None]]


@dataclass(frozen=True, slots=True)
class SiteAnswer:
    method: str
    url: str = field(repr=False)
    status: int | None = None
    failure: str = ""  # the network's error
    leads_to: str = field(default="", repr=False)  # where it redirects
    read_json: Callable[[], Awaitable[str]] | None = None  # its body, if that is JSON


class Write(Data, frozen=True):
    method: str
    address: str  # without its query, which may hold a token
    status: int | None = None  # None: no answer was seen, as with a WebSocket
    problem: str = ""  # why it was not taken, or may not have been


def refusal_among(writes: Sequence[Write]) -> str:
    """What went wrong, unless the page then sent the same request again and that was taken."""
    latest = {(write.method, write.address): write for write in writes}
    return next((write.problem for write in latest.values() if write.problem), "")
