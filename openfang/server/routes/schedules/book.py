"""Schedules and their runs."""

from fastapi import APIRouter, Response

from openfang.core.data import Data, Json
from openfang.core.results import TaskResult
from openfang.host.schedule.book import describe, describe_run
from openfang.server.lists import Limit, first
from openfang.server.runtime import TheRuntime
from openfang.server.state import CallersShell

router = APIRouter(prefix="/api", tags=["schedules"])


class NewSchedule(Data, frozen=True):
    spec: str
    prompt: str
    hand: str = "browser"
    when: str | None = None
    then: str | None = None
    workflow: str | None = None  # replay this one from the first run on


class ScheduleEdit(Data, frozen=True):
    spec: str | None = None
    prompt: str | None = None
    when: str | None = None  # empty: no condition


@router.get("/schedules")
async def schedules(runtime: TheRuntime) -> list[Json]:
    return await runtime.services.schedules.list()


@router.post("/schedules")
async def create(runtime: TheRuntime, shell: CallersShell, new: NewSchedule) -> Json:
    config = runtime.services.config(shell, new.hand)
    return await runtime.services.schedules.create(
        config, new.spec, new.prompt, new.when, new.then, workflow=new.workflow
    )


@router.get("/schedules/{schedule_id}")
async def schedule(runtime: TheRuntime, schedule_id: str) -> Json:
    return describe(await runtime.store.schedules.get(schedule_id))


@router.patch("/schedules/{schedule_id}")
async def edit(runtime: TheRuntime, shell: CallersShell, schedule_id: str, new: ScheduleEdit) -> Json:
    config = runtime.services.config(shell, (await runtime.store.schedules.get(schedule_id)).hand)
    return await runtime.services.schedules.edit(config, schedule_id, new.spec, new.prompt, new.when)


@router.delete("/schedules/{schedule_id}")
async def delete(runtime: TheRuntime, schedule_id: str) -> Json:
    await runtime.services.schedules.delete(schedule_id)
    return {"ok": True}


@router.post("/schedules/{schedule_id}/run")
async def run(runtime: TheRuntime, shell: CallersShell, schedule_id: str) -> TaskResult:
    """Run it now, and wait for the result."""
    return await runtime.run_schedule(schedule_id, shell)


@router.get("/schedules/{schedule_id}/runs")
async def runs(runtime: TheRuntime, response: Response, schedule_id: str, limit: Limit = 50) -> list[Json]:
    latest = first(limit, await runtime.store.schedules.runs(schedule_id, limit + 1), response)
    return [describe_run(run) for run in latest]


@router.get("/tasks/{task_id}/unjudged")
async def unjudged(runtime: TheRuntime, task_id: str) -> str | None:
    """Why a watch could not judge what this task read, though the task itself may have ended well."""
    run = await runtime.store.schedules.unjudged_run(task_id)
    return run.summary if run else None


@router.post("/schedules/{schedule_id}/enable")
async def enable(runtime: TheRuntime, schedule_id: str) -> Json:
    return await runtime.services.schedules.set_enabled(schedule_id, True)


@router.post("/schedules/{schedule_id}/disable")
async def disable(runtime: TheRuntime, schedule_id: str) -> Json:
    return await runtime.services.schedules.set_enabled(schedule_id, False)
