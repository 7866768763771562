"""The browse API: one throwaway browser over plain HTTP, with no token, on a port of its own."""

import asyncio
import socket

from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import JSONResponse

from openfang import __version__
from openfang.host.config import Shell
from openfang.server.access import Access
from openfang.server.browse_api import auth, routes
from openfang.server.browse_api.visits import ApiRefusal, Visits
from openfang.server.claim import listen
from openfang.server.errors import EXPECTED, error_response
from openfang.server.web_server import WebServer
from openfang.web.services import BrowserServices


class BrowseApi:
    def __init__(self, services: BrowserServices) -> None:
        self.port: int | None = None
        self._visits = Visits(services)
        self._serving: tuple[WebServer, asyncio.Task[None]] | None = None

    async def start(self, port: int, shell: Shell) -> None:
        """Serve on that port, or move there.

        `shell` gives .env, artifacts/ and BROWSER_*, and replaces the last one.
        """
        if port != self.port:
            listener = listen(port, "--browse-api PORT")
            self._visits.services.add_own_port(port)
            await self.stop()
            self._serve(listener, port)
        self._visits.shell = shell

    async def stop(self) -> None:
        if not self._serving:
            return
        server, serving = self._serving
        self._serving = self.port = None
        server.should_exit = True
        await self._visits.end()
        await serving

    def _serve(self, listener: socket.socket, port: int) -> None:
        app = FastAPI(title="OpenFang browse API", version=__version__, openapi_url=None)
        app.state.visits = self._visits
        app.add_middleware(Access, port=port)
        app.add_exception_handler(ApiRefusal, _refused)
        for kind in (*EXPECTED, Exception):
            app.add_exception_handler(kind, error_response)
        app.include_router(routes.router)
        app.include_router(auth.router)
        server = WebServer(app)
        self._serving = server, asyncio.create_task(server.serve([listener]))
        self.port = port


async def _refused(_request: Request, refusal: Exception) -> JSONResponse:
    assert isinstance(refusal, ApiRefusal)
    return JSONResponse({"ok": False, "error": str(refusal), "detail": refusal.detail}, refusal.status)
