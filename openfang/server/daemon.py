"""Runs the app until it is told to stop, or, if it was started on demand, until nobody needs it."""

import asyncio
import contextlib
import functools
import importlib.util
import logging
import signal
import socket
import threading
import time
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from logging.handlers import RotatingFileHandler
from typing import TYPE_CHECKING

from openfang import __version__
from openfang.core.errors import OpenFangError
from openfang.host.config.main_file import Server, read_main_file
from openfang.server.app import build_app
from openfang.server.state import Daemon
from openfang.server.web_server import WebServer
from openfang.system.home import Home
from openfang.system.imports import collector_paused
from openfang.system.processes import end_now
from openfang.web.engine.browsers import Browsers
from openfang.web.services import BrowserServices

if TYPE_CHECKING:
    from openfang.host.runtime import Runtime
    from openfang.telegram.seam import Messenger

FIRST_PAGE_SECONDS = 3  # for which a direct command that started the daemon has it to itself
LOG_BYTES = 5_000_000
STOP_SECONDS = 30

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Startup:
    on_demand: bool
    is_for_a_page: bool  # the command that waits will open one
    announce: Callable[[], None]  # tells it that the daemon listens


async def serve(home: Home, browsers: Browsers, listener: socket.socket, token: str, *, start: Startup) -> None:
    _log_to_file(home)
    port = listener.getsockname()[1]
    async with BrowserServices.opened(home, browsers, own_ports=(port,)) as services:
        daemon = Daemon(services, port, token, start.on_demand)
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(daemon.stop))
        server = WebServer(build_app(daemon))
        serving = asyncio.create_task(server.serve([listener]))
        log.info("version %s listens on port %d", __version__, port)
        if start.is_for_a_page:
            start.announce()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(daemon.wants_runtime.wait(), FIRST_PAGE_SECONDS)
        async with _running_tasks(daemon):
            if not start.is_for_a_page:
                start.announce()
            await _until_stopped(daemon)
            log.info("stopping")
            _end_if_stuck(home)
            await daemon.telegram.stop()
            await daemon.runtime.approvals.close()
            server.should_exit = True
            if daemon.browse_api:
                await daemon.browse_api.stop()
            await serving


@contextlib.asynccontextmanager
async def _running_tasks(daemon: Daemon) -> AsyncIterator[None]:
    """Tasks, schedules and the messenger: a quarter of the daemon's imports, which a direct command does not need."""
    with collector_paused():
        await asyncio.to_thread(importlib.import_module, "openfang.telegram.link")
    from openfang.host.runtime import Runtime
    from openfang.telegram.link import Link

    async with Runtime.around(daemon.services, run_schedules=True) as runtime, _workers(runtime):
        daemon.runtime = runtime
        daemon.telegram = Link(runtime, "telegram", functools.partial(_telegram, daemon.services))
        daemon.telegram.start()
        daemon.has_runtime.set()
        yield


def _telegram(services: BrowserServices, token: str) -> "Messenger":
    from openfang.telegram.bot_api import Telegram  # slow to import, and most daemons have no bot

    return Telegram(services.config().file.telegram.api_url, token)


def _log_to_file(home: Home) -> None:
    home.log_file.parent.mkdir(parents=True, exist_ok=True)
    handler = RotatingFileHandler(home.log_file, maxBytes=LOG_BYTES, backupCount=2, encoding="utf-8")
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("openfang").setLevel(logging.INFO)


def _end_if_stuck(home: Home) -> None:
    """A browser or driver that has hung must not keep the home locked."""

    def end() -> None:
        home.port_file.unlink(missing_ok=True)
        end_now(f"still not stopped after {STOP_SECONDS} s")

    timer = threading.Timer(STOP_SECONDS, end)
    timer.daemon = True
    timer.start()


def _workers(runtime: "Runtime") -> contextlib.AbstractAsyncContextManager[None]:
    if runtime.store.database.is_sqlite or not importlib.util.find_spec("procrastinate"):
        return contextlib.nullcontext()
    from openfang.host.fleet.dispatcher import Dispatcher  # an optional extra

    return Dispatcher.serve(runtime)


async def _until_stopped(daemon: Daemon) -> None:
    while not daemon.stopping.is_set():
        idle_seconds = Server().idle_seconds
        with contextlib.suppress(OpenFangError):
            idle_seconds = read_main_file(daemon.runtime.services.home).server.idle_seconds
            if not daemon.on_demand or daemon.telegram.is_needed or await daemon.runtime.is_needed():
                daemon.last_request = time.monotonic()
            elif time.monotonic() - daemon.last_request > idle_seconds:
                daemon.stopping.set()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(daemon.stopping.wait(), min(idle_seconds / 2, 30))
