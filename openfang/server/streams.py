"""Events as a server-sent stream."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

from starlette.responses import StreamingResponse

from openfang.core.data import Json
from openfang.core.results import TaskResult
from openfang.server.errors import failure

KEEP_ALIVE_SECONDS = 15
_unwatched: set[asyncio.Future[TaskResult]] = set()  # the loop holds jobs only weakly


def event_stream(messages: AsyncIterator[Json | None]) -> StreamingResponse:
    async def lines() -> AsyncIterator[str]:
        async for message in messages:
            yield f"data: {json.dumps(message)}\n\n" if message else ": waiting\n\n"

    return StreamingResponse(lines(), media_type="text/event-stream", headers={"Cache-Control": "no-store"})


async def until(done: asyncio.Future[Any], queue: asyncio.Queue[Json]) -> AsyncIterator[Json | None]:
    """The queue's events until `done` is, with a None now and then to keep the connection open."""
    while not done.done() or not queue.empty():
        getting = asyncio.ensure_future(queue.get())
        try:
            await asyncio.wait([getting, done], timeout=KEEP_ALIVE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            yield getting.result() if getting.done() else None
        finally:
            getting.cancel()


async def progress_then_result(
    work: Callable[[], Awaitable[TaskResult]], queue: asyncio.Queue[Json]
) -> AsyncIterator[Json | None]:
    """Ends with one `result` or one `error`. The work goes on if the viewer leaves."""
    job = asyncio.ensure_future(work())
    _unwatched.add(job)
    job.add_done_callback(_unwatched.discard)
    async for message in until(job, queue):
        if not message or message["type"] != "result":
            yield message
    if error := job.exception():
        status, body = failure(error)
        yield {"type": "error", "status": status, **body}
    else:
        yield {"type": "result", "result": job.result().model_dump(mode="json")}
