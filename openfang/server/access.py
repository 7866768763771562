"""Who may talk to the daemon: its own host and origin, with the token or a dashboard's key, within the size limit."""

import contextlib
import hmac
import re
import time
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from openfang.core.errors import OpenFangError
from openfang.host.config.main_file import read_main_file
from openfang.server.limits import size_refusal
from openfang.server.state import Daemon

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


class Access:
    def __init__(self, app: ASGIApp, daemon: Daemon) -> None:
        self._app = app
        self._daemon = daemon
        self._local = {f"{host}:{daemon.port}" for host in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in PAGE_HEADERS.items():
                    headers.setdefault(name, value)
            elif message.get("more_body") and self._has_ended_key(scope):
                raise _KeyEnded
            await send(message)

        if refusal := self._refusal(scope):
            status, error = refusal
            await JSONResponse({"ok": False, "error": error}, status)(scope, receive, send_guarded)
            return
        try:
            await self._app(scope, receive, send_guarded)
        except* _KeyEnded:
            await send({"type": "http.response.body"})

    def _has_ended_key(self, scope: Scope) -> bool:
        key = Headers(scope=scope).get("authorization", "").removeprefix("Bearer ")
        return "from_dashboard" in scope and not self._daemon.sign_in.accepts(key)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers, method, path = Headers(scope=scope), scope.get("method"), scope["path"]
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._is_ours(host) or (origin is not None and not self._is_ours(origin.partition("://")[2])):
            return 403, "This Host or Origin is not the daemon's. For a proxy, set server.public_url."
        if too_large := size_refusal(headers):
            return too_large
        if (method in ("GET", "HEAD") and PUBLIC.fullmatch(path)) or CHECKS_ITS_OWN_SECRET.fullmatch(path):
            return None
        authorization = headers.get("authorization", "")
        if not hmac.compare_digest(authorization.encode(), f"Bearer {self._daemon.token}".encode()):
            if not self._daemon.sign_in.accepts(authorization.removeprefix("Bearer ")):
                return 401, "Send `Authorization: Bearer TOKEN`, with the token in the home's data/hand.token."
            if "x-openfang-shell" in headers or not any(map(FOR_THE_DASHBOARD.fullmatch, (path, f"{method} {path}"))):
                return 403, "A dashboard's key does not allow that. Use the token."
            scope["from_dashboard"] = True
        self._daemon.last_request = time.monotonic()
        return None

    def _is_ours(self, host: str) -> bool:
        if host in self._local:
            return True
        with contextlib.suppress(OpenFangError):
            public_url = read_main_file(self._daemon.services.home).server.public_url
            return public_url is not None and host.lower() == urlsplit(public_url).netloc.lower()
        return False
