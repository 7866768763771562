"""Tasks."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Query, Response
from starlette.responses import StreamingResponse

from openfang.core.data import Data, Json, new_id
from openfang.core.results import TaskResult
from openfang.core.runs import RunRequest
from openfang.host.bus import as_message
from openfang.host.store.tasks import ListedTask
from openfang.server.lists import Limit, first
from openfang.server.routes.approvals import CallersChannel
from openfang.server.runtime import TheRuntime
from openfang.server.state import CallersShell
from openfang.server.streams import event_stream, progress_then_result
from openfang.web.workflows.replays import run_spec

router = APIRouter(prefix="/api/tasks", tags=["tasks"])


class TextBody(Data, frozen=True):
    text: str


@router.get("")
async def tasks(runtime: TheRuntime, response: Response, limit: Limit = 50) -> list[ListedTask]:
    return first(limit, await runtime.store.tasks.listed(limit=limit + 1), response)


@router.post("", response_model=TaskResult)
async def run(
    runtime: TheRuntime,
    shell: CallersShell,
    request: RunRequest,
    wait: bool = True,
    stream: bool = False,
    task_id: Annotated[str | None, Query(alias="id", pattern="^[0-9a-f]{12}$")] = None,
) -> TaskResult | StreamingResponse:
    """Run a task to its next stop. `wait=false` returns at once; `stream` gives its events, then its result.

    A caller that chooses the `id` can send the request again without running the task twice.
    """
    if task_id and await runtime.store.tasks.exists(task_id):
        return await task(runtime, task_id)
    spec, new_task_id = run_spec(request, runtime.services.config(shell, request.hand)), task_id or new_id()

    async def to_its_stop() -> TaskResult:
        return await (await runtime.tasks.start(spec, shell, new_task_id)).wait()

    async def messages() -> AsyncIterator[Json | None]:
        with runtime.services.bus.listen(task_id=new_task_id) as queue:
            async for message in progress_then_result(to_its_stop, queue):
                yield message

    if stream:
        return event_stream(messages())
    if wait:
        return await to_its_stop()
    return await task(runtime, (await runtime.tasks.start(spec, shell, new_task_id)).id)


@router.get("/{task_id}")
async def task(
    runtime: TheRuntime, task_id: str, wait: Annotated[float | None, Query(ge=0, le=600)] = None
) -> TaskResult:
    """As it stands. With `wait`, once it has stopped or after that many seconds."""
    if wait is not None:
        return await runtime.tasks.result_within(task_id, wait)
    if running := runtime.tasks.running.get(task_id):
        return running.result
    return (await runtime.store.tasks.get(task_id)).result


@router.get("/{task_id}/events")
async def events(runtime: TheRuntime, task_id: str) -> list[Json]:
    """What it has emitted so far, oldest first, as `/api/events` streams it."""
    await task(runtime, task_id)
    await runtime.services.bus.flush()
    return [as_message(logged) for logged in await runtime.store.events.of_task(task_id)]


@router.post("/{task_id}/answer")
async def answer(runtime: TheRuntime, shell: CallersShell, task_id: str, said: TextBody) -> TaskResult:
    """Answer a question, or hand over a one-time code, which the model never sees."""
    return await (await runtime.tasks.resume(task_id, shell, said.text)).wait()


@router.post("/{task_id}/resume")
async def resume(runtime: TheRuntime, shell: CallersShell, task_id: str) -> TaskResult:
    return await (await runtime.tasks.resume(task_id, shell)).wait()


@router.post("/{task_id}/steer")
async def steer(runtime: TheRuntime, task_id: str, said: TextBody) -> Json:
    """Add to a running task's request; the model reads it before its next step."""
    await runtime.tasks.steer(task_id, said.text)
    return {"ok": True}


@router.post("/{task_id}/cancel")
async def cancel(runtime: TheRuntime, task_id: str, channel: CallersChannel) -> TaskResult:
    """If the task has sent a payment, this waits for the outcome, which is then the task's."""
    return await runtime.tasks.cancel(task_id, channel=channel)
