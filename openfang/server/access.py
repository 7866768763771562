"""Who may send a request. Both ports check its Host, Origin and size; the daemon's also wants a token or a key."""

import contextlib
import hmac
import re
import time
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from openfang.core.errors import OpenFangError
from openfang.host.config.main_file import read_main_file

if TYPE_CHECKING:
    from openfang.server.state import Daemon  # it imports the browse API, which imports this module

MAX_BODY_BYTES = 2_000_000

PUBLIC = re.compile(r"/|/metrics|/api/health|/api/hands/[^/]+/metrics|/hands/[^/]+|/static/.+")
CHECKS_ITS_OWN_SECRET = re.compile(r"/api/dashboard/sign-in|/approve/.+")
# A key may be on a phone, so it reaches only what the dashboard shows: no vault, no scripts, no files.
FOR_THE_DASHBOARD = re.compile(
    r"/api/(events|usage|approvals|schedules|inbox|knowledge|memory|hands|live|timezone)(/.*)?"
    r"|/api/(workflows|pointing|prices)(/.*)?"
    r"|/api/(conversations(/.+)?|tasks/.+)|GET /api/(status|tasks|waiting)"
    r"|POST /api/dashboard/sign-out"
)
PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cache-Control": "no-store",
}


class _KeyEnded(Exception):
    """Ends a stream that was opened with a key which has been signed out since."""


class _Refusal(NamedTuple):
    status: int
    error: str


class Access:
    """Refuses a foreign Host or Origin, and a body that is too large.

    On a port with no token, this is all that keeps a web page from driving the browser.
    """

    _FOREIGN = "This Host or Origin is refused: the API serves programs on this machine, and no web page."

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        self._local_hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if refusal := self._refusal(scope):
            await JSONResponse({"ok": False, "error": refusal.error}, refusal.status)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _refusal(self, scope: Scope) -> _Refusal | None:
        headers = Headers(scope=scope)
        if not self._is_own_host(headers.get("host", "")):
            return _Refusal(403, self._FOREIGN)
        if "origin" in headers and not self._is_own_origin(headers["origin"]):
            return _Refusal(403, self._FOREIGN)
        if "transfer-encoding" in headers:
            return _Refusal(411, "Send the body with a Content-Length.")
        if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            return _Refusal(413, f"The body is larger than {MAX_BODY_BYTES:,} bytes.")
        return None

    def _is_own_host(self, host: str) -> bool:
        return host.lower() in self._local_hosts or self._is_proxy(host)

    def _is_own_origin(self, origin: str) -> bool:
        scheme, _, host = origin.partition("://")
        if scheme == "http" and host in self._local_hosts:
            return True
        return self._is_proxy(host)

    def _is_proxy(self, host: str) -> bool:
        """Whether the user has put a proxy of that name in front of this port."""
        return False


class DaemonAccess(Access):
    """Also wants the token or a dashboard's key, admits `server.public_url`, and sets the security headers."""

    _FOREIGN = "This Host or Origin is not the daemon's. For a proxy, set server.public_url."

    def __init__(self, app: ASGIApp, daemon: "Daemon") -> None:
        super().__init__(app, daemon.port)
        self._daemon = daemon

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in PAGE_HEADERS.items():
                    headers.setdefault(name, value)
            elif message.get("more_body") and self._has_ended_key(scope):
                raise _KeyEnded
            await send(message)

        try:
            await super().__call__(scope, receive, send_guarded)
        except* _KeyEnded:
            await send({"type": "http.response.body"})

    def _has_ended_key(self, scope: Scope) -> bool:
        key = Headers(scope=scope).get("authorization", "").removeprefix("Bearer ")
        return "from_dashboard" in scope and not self._daemon.sign_in.accepts(key)

    def _refusal(self, scope: Scope) -> _Refusal | None:
        if refusal := super()._refusal(scope):
            return refusal
        if _needs_no_token(scope):
            return None
        authorization = Headers(scope=scope).get("authorization", "")
        if not hmac.compare_digest(authorization.encode(), f"Bearer {self._daemon.token}".encode()):
            if not self._daemon.sign_in.accepts(authorization.removeprefix("Bearer ")):
                return _Refusal(
                    401, "Send `Authorization: Bearer TOKEN`, with the token in the home's data/hand.token."
                )
            if not _is_for_the_dashboard(scope):
                return _Refusal(403, "A dashboard's key does not allow that. Use the token.")
            scope["from_dashboard"] = True
        self._daemon.last_request = time.monotonic()
        return None

    def _is_proxy(self, host: str) -> bool:
        with contextlib.suppress(OpenFangError):
            public_url = read_main_file(self._daemon.services.home).server.public_url
            return public_url is not None and host.lower() == urlsplit(public_url).netloc.lower()
        return False


def _needs_no_token(scope: Scope) -> bool:
    if CHECKS_ITS_OWN_SECRET.fullmatch(scope["path"]):
        return True
    return scope.get("method") in ("GET", "HEAD") and bool(PUBLIC.fullmatch(scope["path"]))


def _is_for_the_dashboard(scope: Scope) -> bool:
    if "x-openfang-shell" in Headers(scope=scope):
        return False
    method, path = scope.get("method"), scope["path"]
    return bool(FOR_THE_DASHBOARD.fullmatch(path) or FOR_THE_DASHBOARD.fullmatch(f"{method} {path}"))
