"""What a route can ask for."""

import asyncio
import functools
import json
import os
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from openfang.core.errors import UserError
from openfang.host.config import Shell
from openfang.server.sign_in import DashboardKeys
from openfang.web.services import BrowserServices

if TYPE_CHECKING:
    from openfang.host.runtime import Runtime
    from openfang.server.browse_api import BrowseApi
    from openfang.telegram.link import Link


@dataclass
class Daemon:
    services: BrowserServices
    port: int
    token: str = field(repr=False)
    on_demand: bool
    started: float = field(default_factory=time.monotonic)
    last_request: float = field(default_factory=time.monotonic)
    stopping: asyncio.Event = field(default_factory=asyncio.Event)
    browse_api: "BrowseApi | None" = None  # once it has been asked for
    # What runs tasks may come a moment later than the rest. A request that needs it asks for it, and waits.
    wants_runtime: asyncio.Event = field(default_factory=asyncio.Event)
    has_runtime: asyncio.Event = field(default_factory=asyncio.Event)
    runtime: "Runtime" = field(init=False, repr=False)
    telegram: "Link" = field(init=False, repr=False)

    def stop(self) -> None:
        self.stopping.set()
        self.wants_runtime.set()  # which is what closes everything in order

    @functools.cached_property
    def sign_in(self) -> DashboardKeys:
        return DashboardKeys(self.token, self.services.home.data / "signed-out")


async def _daemon(connection: HTTPConnection) -> Daemon:
    daemon: Daemon = connection.app.state.daemon
    return daemon


async def _shell(connection: HTTPConnection) -> Shell:
    """The caller's environment and folder where it sent them, else the daemon's."""
    if not (header := connection.headers.get("x-openfang-shell")):
        return Shell(dict(os.environ), Path.home())
    try:
        sent = json.loads(header)
        return Shell(dict(sent["environ"]), Path(sent["cwd"]))
    except (ValueError, LookupError, TypeError):
        raise UserError("The X-OpenFang-Shell header cannot be read.") from None


TheDaemon = Annotated[Daemon, Depends(_daemon)]
CallersShell = Annotated[Shell, Depends(_shell)]
