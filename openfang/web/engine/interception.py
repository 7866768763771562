"""The request hook: what could change something on a server is shown to its tab's judge before it leaves.

CDP `Fetch` on the browser's own session sees pop-ups, workers, redirects and last beacons, and leaves the cache on.
A request is never held for long, because a held request is sent when its session ends.
"""

import base64
import contextlib
import logging
import re
from collections import deque
from collections.abc import Callable
from typing import Protocol
from urllib.parse import urlsplit

from playwright.async_api import Browser, CDPSession, WebSocketRoute
from playwright.async_api import Error as PlaywrightError

from openfang.core.data import Json
from openfang.core.requests import HttpLogin, PasswordPrompt, Request
from openfang.web.engine.background import Background
from openfang.web.engine.resolver import Resolver

log = logging.getLogger(__name__)

_JUDGED_KINDS = ("Document", "XHR", "Fetch", "Ping", "Other")
_LOGINS_REMEMBERED = 1000
_OVERRIDE = "x-http-method-override"
_DOTTED_NAME = re.compile(r"(?![\d.]+$|.*\.localhost$)[^:]+\.[^:]+")


class Sender(Protocol):
    """A tab, as the hook sees it."""

    def has_frame(self, frame_id: str) -> bool: ...
    def is_main_frame(self, frame_id: str) -> bool: ...
    def has_visited(self, origin: str) -> bool: ...
    def allows(self, request: Request) -> bool: ...
    async def login_for(self, prompt: PasswordPrompt) -> HttpLogin | None: ...


class Interceptor:
    def __init__(self, cdp: CDPSession, resolver: Resolver | None, *, shared_with_user: bool) -> None:
        self.senders: list[Sender] = []
        # Until there is a judge, no page has been opened, so nothing of ours has reason to send.
        self.stray_judge: Callable[[Request], bool] = lambda request: request.method == "GET"
        self.has_window = shared_with_user  # where a person can answer a server's request for a password
        self.proxy_login: HttpLogin | None = None  # a challenge that we hear of no longer reaches Playwright
        self._given_login: deque[tuple[str, str]] = deque(maxlen=_LOGINS_REMEMBERED)  # requests, and who asked
        self._cdp = cdp
        self._resolver = resolver
        self._shared_with_user = shared_with_user
        self._background = Background()

    @classmethod
    async def install(cls, browser: Browser, resolver: Resolver | None, *, shared_with_user: bool) -> "Interceptor":
        cdp = await browser.new_browser_cdp_session()
        interceptor = cls(cdp, resolver, shared_with_user=shared_with_user)
        cdp.on("Fetch.requestPaused", lambda event: interceptor._background.start(interceptor._answer(event)))
        cdp.on("Fetch.authRequired", lambda event: interceptor._background.start(interceptor._sign_in(event)))
        patterns = [{"resourceType": kind} for kind in _JUDGED_KINDS]
        await cdp.send("Fetch.enable", {"patterns": patterns, "handleAuthRequests": True})
        return interceptor

    async def _sign_in(self, event: Json) -> None:
        """Answer a request for a password. With no login and nobody to ask, the page shows the server's refusal."""
        source = event["authChallenge"].get("source")
        answer = {"response": "Default" if self.has_window or source == "Proxy" else "CancelAuth"}
        is_repeated = (event["requestId"], source) in self._given_login
        try:
            if source == "Proxy":
                login = None if is_repeated else self.proxy_login
            else:
                login = await self._login_for(event, is_repeated=is_repeated)
            if login:
                self._given_login.append((event["requestId"], source))
                answer = {"response": "ProvideCredentials", "username": login.user, "password": login.password}
        finally:
            await self._cdp.send(
                "Fetch.continueWithAuth", {"requestId": event["requestId"], "authChallengeResponse": answer}
            )

    async def _login_for(self, event: Json, *, is_repeated: bool) -> HttpLogin | None:
        senders, main_frame = await self._senders_of(event)
        challenge, sent = event["authChallenge"], event["request"]
        if not senders or challenge["scheme"].lower() not in ("basic", "digest"):
            return None
        prompt = PasswordPrompt(
            method=sent["method"],
            url=sent["url"],
            origin=challenge["origin"],
            is_page=main_frame and event["resourceType"] == "Document",
            is_repeated=is_repeated,
        )
        return await senders[0].login_for(prompt)

    async def _answer(self, event: Json) -> None:
        senders, main_frame = await self._senders_of(event)
        sent = event["request"]
        request = Request(
            method=sent["method"],
            url=sent["url"],
            kind=event["resourceType"],
            body=_body_of(sent),
            method_override={key.lower(): value for key, value in sent["headers"].items()}.get(_OVERRIDE, ""),
            main_frame=main_frame,
            redirected="redirectedRequestId" in event,
            resolved=await self._addresses_of(sent["url"]) if senders else (),
        )
        if self._may_leave(request, senders):
            await self._cdp.send("Fetch.continueRequest", {"requestId": event["requestId"]})
        else:  # "Aborted" keeps the page and what was typed into it
            await self._cdp.send("Fetch.failRequest", {"requestId": event["requestId"], "errorReason": "Aborted"})

    def _may_leave(self, request: Request, senders: list[Sender]) -> bool:
        if senders:
            return all(_allows(sender, request) for sender in senders)
        return self._shared_with_user or self.stray_judge(request)  # in the user's Chrome, it is of their own tabs

    async def _addresses_of(self, url: str) -> tuple[str, ...]:
        """Look up the URL's host if it is a name with a dot. An IP address or a local name tells where it leads."""
        with contextlib.suppress(ValueError):  # the judge refuses what is no address
            host = urlsplit(url).hostname or ""
            if self._resolver and url.startswith("http") and _DOTTED_NAME.fullmatch(host):
                return await self._resolver.addresses_of(host)
        return ()

    async def _senders_of(self, event: Json) -> tuple[list[Sender], bool]:
        """The tabs that may have sent it, and whether it comes from a top frame."""
        frame_id = event.get("frameId", "")
        if owners := self._owners(frame_id):
            return owners, owners[0].is_main_frame(frame_id)
        target = await self._target(frame_id)
        is_page = target.get("type") == "page"
        # By now a new frame has been announced. A new pop-up or out-of-process frame is known by where it came from.
        for relative in (frame_id, target.get("openerId"), target.get("parentFrameId")):
            if relative and (owners := self._owners(relative)):
                return owners, is_page
        if self._shared_with_user and target.get("type") not in ("service_worker", "shared_worker"):
            return [], is_page
        # A worker belongs to an origin, not to a tab.
        headers = event["request"]["headers"]
        address = target.get("url") or headers.get("Origin") or headers.get("Referer") or ""
        source = urlsplit(address.removeprefix("blob:"))
        origin = f"{source.scheme}://{source.netloc}"
        is_nameless = not source.netloc and not self._shared_with_user  # such as a worker from a data: address
        if is_nameless and event["request"]["method"] != "GET":
            return self.senders, is_page
        return [sender for sender in self.senders if sender.has_visited(origin)], is_page

    def _owners(self, frame_id: str) -> list[Sender]:
        return [sender for sender in self.senders if sender.has_frame(frame_id)]

    async def _target(self, target_id: str) -> Json:
        with contextlib.suppress(PlaywrightError):
            if target_id:
                return dict((await self._cdp.send("Target.getTargetInfo", {"targetId": target_id}))["targetInfo"])
        return {}


def relay_socket(route: WebSocketRoute, senders: list[Sender]) -> None:
    """Connects a page's WebSocket, and drops each outgoing frame that a judge refuses."""
    server = route.connect_to_server()

    def forward(message: str | bytes) -> None:
        body = message if isinstance(message, str) else message.decode(errors="replace")
        request = Request(method="WS", url=route.url, kind="WebSocket", body=body)
        if all(_allows(sender, request) for sender in senders):
            server.send(message)

    route.on_message(forward)


def _allows(sender: Sender, request: Request) -> bool:
    try:
        return sender.allows(request)
    except Exception:
        log.exception("A request could not be judged, so it was stopped")
        return False


def _body_of(sent: Json) -> str:
    parts = [base64.b64decode(entry.get("bytes", "")) for entry in sent.get("postDataEntries", ())]
    return b"".join(parts).decode(errors="replace") or str(sent.get("postData", ""))
