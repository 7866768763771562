"""A request that a page is about to send."""

from dataclasses import dataclass, field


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
