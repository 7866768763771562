"""Brings a backup's schedules and tasks up to now, so that restoring it repeats nothing that has been done."""

from datetime import datetime

from openfang.core.data import now
from openfang.core.schedules import UNFINISHED, Run, Schedule
from openfang.host.schedule.times import next_time
from openfang.host.schedule.verdicts import ScheduleChange, notice
from openfang.host.store import Store
from openfang.system.processes import this_process

_ALL = 1_000_000
_MAY_HAVE_RUN = "It was due after the backup was made, so it may have run already, and was not started again."


async def catch_up(backup: Store, current: Store) -> None:
    """Changes `backup`. What the current database knows to have happened since is kept."""
    for row in await backup.tasks.recent(statuses=["running", "needs_human"], limit=_ALL):
        if await current.tasks.exists(row.id):
            await backup.tasks.rewind(await current.tasks.get(row.id))
    known = {schedule.id: schedule for schedule in await current.schedules.all()}
    for schedule in await backup.schedules.all():
        today = known.get(schedule.id)
        await _catch_up_schedule(backup, schedule, today, await current.schedules.runs(today.id, _ALL) if today else [])


async def _catch_up_schedule(backup: Store, saved: Schedule, today: Schedule | None, runs: list[Run]) -> None:
    by_time = {run.due_at: run for run in runs}
    for run in await backup.schedules.unfinished_runs():
        if run.schedule_id == saved.id:
            by_time.setdefault(run.due_at, run if run.status == "waiting" else _ended(run))
    for due_at, run in by_time.items():
        has_lost_its_task = run.status in UNFINISHED and not await backup.tasks.exists(run.task_id or "")
        if has_lost_its_task and run.status != "retrying":
            by_time[due_at] = _ended(run)

    if today and _definition(today) == _definition(saved):
        verdict = ScheduleChange(today, list(by_time.values()))
    else:
        verdict = _past_what_was_due(saved, by_time)
    await backup.schedules.change(saved.id, lambda *_: verdict)


def _past_what_was_due(schedule: Schedule, runs: dict[datetime, Run]) -> ScheduleChange:
    """Nothing here says how far it has come: it ran on another machine, or was deleted or edited since."""
    moment, due_at = now(), schedule.next_run
    if not due_at or due_at > moment:
        return ScheduleChange(schedule, list(runs.values()))
    advanced = schedule.model_copy(update={"next_run": next_time(schedule.rule, moment)})
    if due_at in runs:
        return ScheduleChange(advanced, list(runs.values()))
    run = Run(schedule_id=schedule.id, due_at=due_at, status="skipped", owner=this_process(), summary=_MAY_HAVE_RUN)
    body = f"{_MAY_HAVE_RUN} To run it now: `openfang cron run {schedule.id}`"
    return ScheduleChange(advanced, [*runs.values(), run], [notice(schedule, run, "failure", "Skipped", body, moment)])


def _ended(run: Run) -> Run:
    summary = "It had not ended when the backup was made or restored, and was not started again."
    return run.model_copy(update={"status": "interrupted", "retry_at": None, "summary": summary})


def _definition(schedule: Schedule) -> tuple[object, ...]:
    return schedule.rule, schedule.prompt, schedule.when, schedule.then
