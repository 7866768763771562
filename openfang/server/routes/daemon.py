"""The daemon itself: status, counters, the event stream, and stopping."""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Query
from starlette.responses import PlainTextResponse, StreamingResponse

from openfang import __version__
from openfang.core.data import Json
from openfang.core.errors import UserError
from openfang.host.metrics import PUBLIC_COUNTERS, public_metrics
from openfang.host.models.choice import choose_model
from openfang.server.runtime import TheRuntime
from openfang.server.state import CallersShell, TheDaemon
from openfang.server.streams import event_stream, until

router = APIRouter(tags=["daemon"])


@router.get("/api/status")
async def status(daemon: TheDaemon, shell: CallersShell) -> Json:
    runtime = daemon.runtime
    choice = await choose_model(runtime.services.config(shell))
    return {
        "ok": True,
        "running": True,
        "version": __version__,
        "pid": os.getpid(),
        "port": daemon.port,
        "home": str(runtime.services.home.root),
        "dashboard": f"http://localhost:{daemon.port}/hands/browser",
        "browse_api": f"http://localhost:{api.port}" if (api := daemon.browse_api) and api.port else None,
        "uptime_seconds": round(time.monotonic() - daemon.started),
        "on_demand": daemon.on_demand,
        "model": choice.name,
        "model_reason": choice.reason,
        "running_tasks": len(runtime.tasks.running),
        "pending_approvals": len(await runtime.store.approvals.list(pending_only=True)),
    }


@router.post("/api/start")
async def keep_running(daemon: TheDaemon) -> Json:
    """Stay up even when idle."""
    daemon.on_demand = False
    return {"ok": True}


@router.post("/api/browse-api")
async def start_browse_api(daemon: TheDaemon, shell: CallersShell, port: Annotated[int, Query(ge=1, le=65535)]) -> Json:
    """Serve the browse API on that loopback port, with no token, until the daemon stops."""
    from openfang.server.browse_api import BrowseApi  # slow to import, and seldom used

    daemon.browse_api = daemon.browse_api or BrowseApi(daemon.services)
    await daemon.browse_api.start(port, shell)
    return await keep_running(daemon)


@router.post("/api/shutdown")
async def shutdown(daemon: TheDaemon, if_idle: bool = False) -> Json:
    if if_idle and daemon.runtime.is_busy:
        raise UserError(f"A daemon of version {__version__} is busy.", fix="Try again soon, or run `openfang stop`.")
    daemon.stopping.set()
    return {"ok": True, "pid": os.getpid()}


@router.get("/api/events")
async def events(daemon: TheDaemon, session: str = "") -> StreamingResponse:
    """Every task's and page's events, as they happen. With `session`, only that one's, after a `listening` event."""

    async def messages() -> AsyncIterator[Json | None]:
        stopping = asyncio.ensure_future(daemon.stopping.wait())
        try:
            with daemon.runtime.services.bus.listen(**({"session": session} if session else {})) as queue:
                yield {"type": "listening"} if session else None
                async for message in until(stopping, queue):
                    yield message
        finally:
            stopping.cancel()

    return event_stream(messages())


@router.get("/api/hands/{hand}/metrics")
async def metrics(runtime: TheRuntime, hand: str) -> dict[str, int | float]:
    return await public_metrics(runtime.services, hand)


@router.get("/metrics", response_class=PlainTextResponse)
async def prometheus(runtime: TheRuntime) -> str:
    await runtime.services.bus.flush()
    totals = await runtime.store.events.totals()
    counters = {name: totals[name] for name in PUBLIC_COUNTERS}
    return "".join(f"# TYPE openfang_{name}_total counter\nopenfang_{name}_total {n}\n" for name, n in counters.items())
