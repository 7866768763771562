"""The daemon's web application."""

import asyncio
import functools
import importlib
import re
from collections.abc import Iterable

from fastapi import APIRouter, FastAPI
from starlette.types import ASGIApp, Receive, Scope, Send

from openfang import __version__
from openfang.server.access import Access
from openfang.server.errors import EXPECTED, error_response
from openfang.server.openapi import describe
from openfang.server.routes import browse, daemon, tasks
from openfang.server.state import Daemon

# A command that has to start the daemon asks for one of these, and should not wait for the other routes to load.
FIRST_PATHS = re.compile(r"/api/(?:health|status|start|shutdown|tasks|browse/.+)")
LATER_FAMILIES = (
    "fleet", "automate", "chats", "conversations", "waiting", "approvals", "memory", "vault", "knowledge",
    "schedules", "workflows", "hands", "usage", "live", "pictures", "approval_links", "dashboard", "telegram",
    "timezone",
)  # fmt: skip


def build_app(state: Daemon) -> FastAPI:
    app = FastAPI(title="OpenFang Browser Hand", version=__version__, docs_url=None, redoc_url=None)
    app.state.daemon = state
    app.add_middleware(LaterRoutes, into=app)
    app.add_middleware(Access, daemon=state)
    for kind in (*EXPECTED, Exception):
        app.add_exception_handler(kind, error_response)
    for family in (daemon, browse, tasks):
        app.include_router(family.router)
    app.openapi = functools.cache(lambda: describe(app))  # type: ignore[method-assign]
    return app


class LaterRoutes:
    """Adds the other routes when a request may be for one of them."""

    def __init__(self, app: ASGIApp, into: FastAPI) -> None:
        self._app = app
        self._into = into
        self._are_added = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._are_added and not FIRST_PATHS.fullmatch(scope["path"]):
            self._add(await asyncio.to_thread(_later_routers))
        await self._app(scope, receive, send)

    def _add(self, routers: Iterable[APIRouter]) -> None:
        if not self._are_added:  # two requests may have waited for them
            self._are_added = True
            for router in routers:
                self._into.include_router(router)


def _later_routers() -> list[APIRouter]:
    return [importlib.import_module(f"openfang.server.routes.{name}").router for name in LATER_FAMILIES]
