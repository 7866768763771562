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

from openfang.config import Shell
from openfang.core.errors import UserError
from openfang.messenger.link import Link
from openfang.messenger.seam import Messenger
from openfang.runtime import Runtime
from openfang.server.sign_in import SignIn

if TYPE_CHECKING:
    from openfang.server.browse_api import BrowseApi


@dataclass
class Daemon:
    runtime: Runtime
    port: int
    token: str = field(repr=False)
    on_demand: bool
    started: float = field(default_factory=time.monotonic)
    last_request: float = field(default_factory=time.monotonic)
    stopping: asyncio.Event = field(default_factory=asyncio.Event)
    browse_api: "BrowseApi | None" = None  # once it has been asked for

    @functools.cached_property
    def telegram(self) -> Link:
        def connect(token: str) -> Messenger:
            from openfang.messenger.telegram import Telegram  # slow to import, and most daemons have no bot

            return Telegram(self.runtime.services.config().file.telegram.api_url, token)

        return Link(self.runtime, "telegram", connect)

    @functools.cached_property
    def sign_in(self) -> SignIn:
        return SignIn(self.token, self.runtime.services.home.data / "signed-out")


async def _daemon(connection: HTTPConnection) -> Daemon:
    daemon: Daemon = connection.app.state.daemon
    return daemon


async def _runtime(connection: HTTPConnection) -> Runtime:
    return (await _daemon(connection)).runtime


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
TheRuntime = Annotated[Runtime, Depends(_runtime)]
CallersShell = Annotated[Shell, Depends(_shell)]
