"""Who may talk to the daemon: its own host and origin, with the token, and within the size limit."""

import contextlib
import hmac
import re
import time
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from openfang.config.main_file import read_main_file
from openfang.core.errors import OpenFangError
from openfang.server.state import Daemon

MAX_BODY_BYTES = 2_000_000
PUBLIC = re.compile(r"/|/metrics|/api/health|/api/hands/[^/]+/metrics|/hands/[^/]+|/static/.+")


class Access:
    def __init__(self, app: ASGIApp, daemon: Daemon) -> None:
        self._app = app
        self._daemon = daemon
        self._local = {f"{host}:{daemon.port}" for host in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if refusal := self._refusal(scope):
            status, error = refusal
            await JSONResponse({"ok": False, "error": error}, status)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._is_ours(host) or (origin is not None and not self._is_ours(origin.partition("://")[2])):
            return 403, "This Host or Origin is not the daemon's. For a proxy, set server.public_url."
        if "transfer-encoding" in headers:
            return 411, "Send the body with a Content-Length."
        if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            return 413, f"The body is larger than {MAX_BODY_BYTES:,} bytes."
        if scope.get("method") in ("GET", "HEAD") and PUBLIC.fullmatch(scope["path"]):
            return None
        if not hmac.compare_digest(headers.get("authorization", "").encode(), f"Bearer {self._daemon.token}".encode()):
            return 401, "Send `Authorization: Bearer TOKEN`, with the token in the home's data/hand.token."
        self._daemon.last_request = time.monotonic()
        return None

    def _is_ours(self, host: str) -> bool:
        if host in self._local:
            return True
        with contextlib.suppress(OpenFangError):
            public_url = read_main_file(self._daemon.runtime.services.home).server.public_url
            return public_url is not None and host.lower() == urlsplit(public_url).netloc.lower()
        return False
