"""Tasks."""

from typing import Annotated

from fastapi import APIRouter, Query

from openfang.core.data import Data, Json
from openfang.core.results import TaskResult
from openfang.server.state import CallersShell, TheRuntime
from openfang.store.tasks import TaskRow

router = APIRouter(prefix="/api/tasks", tags=["tasks"])


class Said(Data, frozen=True):
    text: str


@router.get("")
async def tasks(runtime: TheRuntime, limit: Annotated[int, Query(ge=1, le=1000)] = 50) -> list[TaskRow]:
    return await runtime.store.tasks.recent(limit=limit)


@router.get("/{task_id}")
async def task(runtime: TheRuntime, task_id: str) -> TaskResult:
    if running := runtime.tasks.running.get(task_id):
        return running.execution.record.result
    return (await runtime.store.tasks.get(task_id)).result


@router.post("/{task_id}/answer")
async def answer(runtime: TheRuntime, shell: CallersShell, task_id: str, said: Said) -> TaskResult:
    """Answer a question, or hand over a one-time code, which the model never sees."""
    return await (await runtime.tasks.resume(task_id, shell, said.text)).result()


@router.post("/{task_id}/resume")
async def resume(runtime: TheRuntime, shell: CallersShell, task_id: str) -> TaskResult:
    return await (await runtime.tasks.resume(task_id, shell)).result()


@router.post("/{task_id}/steer")
async def steer(runtime: TheRuntime, task_id: str, said: Said) -> Json:
    """Add to a running task's request; the model reads it before its next step."""
    await runtime.tasks.steer(task_id, said.text)
    return {"ok": True}


@router.post("/{task_id}/cancel")
async def cancel(runtime: TheRuntime, task_id: str) -> TaskResult:
    return await runtime.tasks.cancel(task_id)
