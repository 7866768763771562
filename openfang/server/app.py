"""The daemon's web application."""

import functools

from fastapi import FastAPI

from openfang import __version__
from openfang.server.access import Access
from openfang.server.errors import EXPECTED, error_response
from openfang.server.openapi import describe
from openfang.server.routes import (
    approval_links,
    approvals,
    automate,
    browse,
    chats,
    conversations,
    daemon,
    dashboard,
    fleet,
    hands,
    knowledge,
    live,
    memory,
    pictures,
    schedules,
    tasks,
    telegram,
    timezone,
    usage,
    vault,
    waiting,
    workflows,
)
from openfang.server.state import Daemon

FAMILIES = (
    daemon,
    fleet,
    browse,
    automate,
    chats,
    conversations,
    tasks,
    waiting,
    approvals,
    memory,
    vault,
    knowledge,
    schedules,
    workflows,
    hands,
    usage,
    live,
    pictures,
    approval_links,
    dashboard,
    telegram,
    timezone,
)


def build_app(state: Daemon) -> FastAPI:
    app = FastAPI(title="OpenFang Browser Hand", version=__version__, docs_url=None, redoc_url=None)
    app.state.daemon = state
    app.add_middleware(Access, daemon=state)
    for kind in (*EXPECTED, Exception):
        app.add_exception_handler(kind, error_response)
    for family in FAMILIES:
        app.include_router(family.router)
    app.openapi = functools.cache(lambda: describe(app))  # type: ignore[method-assign]
    return app
