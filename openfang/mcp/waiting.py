"""Waiting for a task for no longer than a client waits for a call. The task itself goes on in the daemon."""

import asyncio
import itertools
import math
import time
from collections.abc import Mapping
from typing import Any

from mcp.server.mcpserver import Context

from openfang.client import Client, Failed, quote
from openfang.core.data import Json

WAIT_VARIABLE = "OPENFANG_MCP_WAIT_SECONDS"
WAIT_SECONDS = 45  # many clients give up after 60, whatever progress they are sent
_LOOK_SECONDS = 0.5


def wait_seconds(environ: Mapping[str, str]) -> float:
    given = environ.get(WAIT_VARIABLE) or str(WAIT_SECONDS)
    try:
        seconds = float(given)
    except ValueError:
        seconds = math.nan
    if not seconds >= 0:
        raise Failed(f"{WAIT_VARIABLE} is {given!r}, but must be a number of seconds.", 2)
    return seconds


async def follow(client: Client, task_id: str, context: Context[None, Any], deadline: float) -> Json:
    """Its result at its next stop, or as it stands at the deadline."""
    path, count, told = f"/api/tasks/{quote(task_id)}", itertools.count(1), 0
    while True:
        seconds = max(min(deadline - time.monotonic(), _LOOK_SECONDS), 0)
        result = await asyncio.to_thread(client.get, path, wait=seconds)
        events = await asyncio.to_thread(client.get, f"{path}/events")
        for said in filter(None, map(_progress, events[told:])):
            await context.report_progress(next(count), message=said)
        told = len(events)
        if result["status"] != "running" or time.monotonic() >= deadline:
            return dict(result)


def _progress(event: Json) -> str | None:
    match event:
        case {"type": "progress", "text": str(text)}:
            return text
        case {"type": "step", "step": step}:
            return f"Step {step['step']}: {step['tool']}"
    return None
