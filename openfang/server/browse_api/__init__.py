"""The browse API: one throwaway browser over plain HTTP, with no token, on a port of its own."""

import asyncio
import socket

from fastapi import FastAPI
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from openfang import __version__
from openfang.host.config import Shell
from openfang.server.browse_api import auth, routes
from openfang.server.browse_api.visits import ApiRefusal, Visits
from openfang.server.claim import listen
from openfang.server.errors import EXPECTED, error_response
from openfang.server.limits import size_refusal
from openfang.server.web_server import WebServer
from openfang.web.services import BrowserServices

_FOREIGN = 403, "This Host or Origin is refused: the API serves programs on this machine, and no web page."


class BrowseApi:
    def __init__(self, services: BrowserServices) -> None:
        self.port: int | None = None
        self._visits = Visits(services)
        self._serving: tuple[WebServer, asyncio.Task[None]] | None = None

    async def start(self, port: int, shell: Shell) -> None:
        """`shell` gives .env, artifacts/ and BROWSER_*. Starting again changes the shell, or moves the port."""
        if port != self.port:
            listener = listen(port, "--browse-api PORT")
            self._visits.services.add_own_port(port)
            await self.stop()
            self._serve(listener, port)
        self._visits.shell = shell

    async def stop(self) -> None:
        if self._serving:
            (server, serving), self._serving, self.port = self._serving, None, None
            server.should_exit = True
            await self._visits.end()
            await serving

    def _serve(self, listener: socket.socket, port: int) -> None:
        app = FastAPI(title="OpenFang browse API", version=__version__, openapi_url=None)
        app.state.visits = self._visits
        app.add_middleware(LocalOnly, port=port)
        app.add_exception_handler(ApiRefusal, _refused)
        for kind in (*EXPECTED, Exception):
            app.add_exception_handler(kind, error_response)
        app.include_router(routes.router)
        app.include_router(auth.router)
        server = WebServer(app)
        self._serving, self.port = (server, asyncio.create_task(server.serve([listener]))), port


class LocalOnly:
    """With no token, this is all that keeps a web page from driving the browser."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        self._hosts = {f"{host}:{port}" for host in ("127.0.0.1", "localhost")}
        self._origins = {None, *(f"http://{host}" for host in self._hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        is_foreign = headers.get("host", "").lower() not in self._hosts or headers.get("origin") not in self._origins
        if refusal := _FOREIGN if is_foreign else size_refusal(headers):
            status, error = refusal
            await JSONResponse({"ok": False, "error": error}, status)(scope, receive, send)
        else:
            await self._app(scope, receive, send)


async def _refused(_request: Request, refusal: Exception) -> JSONResponse:
    assert isinstance(refusal, ApiRefusal)
    return JSONResponse({"ok": False, "error": str(refusal), "detail": refusal.detail}, refusal.status)
