"""Runs the app until it is told to stop, or, if it was started on demand, until nobody needs it."""

import asyncio
import contextlib
import logging
import signal
import socket
import time
from collections.abc import Callable
from logging.handlers import RotatingFileHandler

import uvicorn

from openfang import __version__
from openfang.config.main_file import Server, read_main_file
from openfang.core.errors import OpenFangError
from openfang.core.home import Home
from openfang.runtime import Runtime
from openfang.server.app import build_app
from openfang.server.state import Daemon

LOG_BYTES = 5_000_000
MAX_HEADER_BYTES = 1_000_000  # a request carries its shell's environment

log = logging.getLogger(__name__)


def serve(home: Home, listener: socket.socket, token: str, *, on_demand: bool, on_ready: Callable[[], None]) -> None:
    home.log_file.parent.mkdir(parents=True, exist_ok=True)
    handler = RotatingFileHandler(home.log_file, maxBytes=LOG_BYTES, backupCount=2, encoding="utf-8")
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("openfang").setLevel(logging.INFO)
    asyncio.run(_serve(home, listener, token, on_demand, on_ready))


class WebServer(uvicorn.Server):
    def capture_signals(self) -> contextlib.nullcontext[None]:  # type: ignore[override]
        """The daemon handles them, so that it can close the browser first."""
        return contextlib.nullcontext()


async def _serve(
    home: Home, listener: socket.socket, token: str, on_demand: bool, on_ready: Callable[[], None]
) -> None:
    port = listener.getsockname()[1]
    async with Runtime.open(home, own_ports=(port,), run_schedules=True) as runtime:
        daemon = Daemon(runtime, port, token, on_demand)
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(daemon.stopping.set))
        config = uvicorn.Config(
            build_app(daemon),
            log_config=None,
            access_log=False,
            lifespan="off",
            proxy_headers=False,
            timeout_graceful_shutdown=3,
            h11_max_incomplete_event_size=MAX_HEADER_BYTES,
        )
        server = WebServer(config)
        serving = asyncio.create_task(server.serve([listener]))
        log.info("version %s listens on port %d", __version__, port)
        on_ready()
        await _until_stopped(daemon)
        log.info("stopping")
        await runtime.tasks.close()
        server.should_exit = True
        await serving


async def _until_stopped(daemon: Daemon) -> None:
    while not daemon.stopping.is_set():
        idle_seconds = Server().idle_seconds
        with contextlib.suppress(OpenFangError):
            idle_seconds = read_main_file(daemon.runtime.services.home).server.idle_seconds
            if not daemon.on_demand or await daemon.runtime.is_needed():
                daemon.last_request = time.monotonic()
            elif time.monotonic() - daemon.last_request > idle_seconds:
                daemon.stopping.set()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(daemon.stopping.wait(), min(idle_seconds / 2, 30))
