"""The daemon's web application."""

import asyncio
import functools
import importlib
import re
from collections.abc import Iterable

from fastapi import APIRouter, FastAPI
from starlette.types import ASGIApp, Receive, Scope, Send

from openfang import __version__
from openfang.server.access import DaemonAccess
from openfang.server.errors import EXPECTED, error_response
from openfang.server.openapi import describe
from openfang.server.state import Daemon

# The modules of routes/, in the groups in which they are loaded. A command that has to start the daemon waits only for
# the groups up to the first one that has its path.
GROUPS = (
    (re.compile(r"/api/(?:health|browse/act)"), ("health", "browse.acting")),
    (re.compile(r"/api/browse/(?!tools|audit).+"), ("browse.reading", "browse.pages")),
    (
        re.compile(r"/api/(?:status|start|shutdown|tasks|browse/.+)"),
        ("daemon", "tasks", "browse.audit", "browse.tools"),
    ),
    (
        re.compile(r".*", re.DOTALL),
        (
            "fleet", "automate", "chats", "conversations", "waiting", "approvals", "memory", "vault", "knowledge",
            "schedules", "workflows", "hands", "usage", "live", "pictures", "approval_links", "dashboard", "telegram",
            "timezone",
        ),
    ),
)  # fmt: skip
GROUPS_WITHOUT_RUNTIME = 2


def build_app(state: Daemon) -> FastAPI:
    app = FastAPI(title="OpenFang Browser Hand", version=__version__, docs_url=None, redoc_url=None)
    app.state.daemon = state
    app.add_middleware(RoutesOnDemand, into=app, daemon=state)
    app.add_middleware(DaemonAccess, daemon=state)
    for kind in (*EXPECTED, Exception):
        app.add_exception_handler(kind, error_response)
    app.openapi = functools.cache(lambda: describe(app))  # type: ignore[method-assign]
    return app


class RoutesOnDemand:
    """Adds each group of routes when a request may be for it."""

    def __init__(self, app: ASGIApp, into: FastAPI, daemon: Daemon) -> None:
        self._app = app
        self._into = into
        self._daemon = daemon
        self._groups_added = 0
        self._adding = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        needed = next(number for number, (paths, _) in enumerate(GROUPS, 1) if paths.fullmatch(scope["path"]))
        if needed > GROUPS_WITHOUT_RUNTIME:
            self._daemon.wants_runtime.set()
            await self._daemon.has_runtime.wait()
        if needed > self._groups_added:
            await self._add_groups(needed)
        await self._app(scope, receive, send)

    async def _add_groups(self, count: int) -> None:
        async with self._adding:
            for _, names in GROUPS[self._groups_added : count]:
                for router in await asyncio.to_thread(_routers, names):
                    self._into.include_router(router)
                self._groups_added += 1


def _routers(names: Iterable[str]) -> list[APIRouter]:
    return [importlib.import_module(f"openfang.server.routes.{name}").router for name in names]
