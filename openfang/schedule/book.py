"""Creating, listing and changing schedules. Running them is the scheduler's job."""

from collections.abc import Awaitable, Callable
from zoneinfo import ZoneInfo

from openfang.config import Config
from openfang.core.data import Json, new_id, now
from openfang.core.errors import UserError
from openfang.core.schedules import Run, Schedule
from openfang.core.secrets import find_secrets
from openfang.core.tasks import MAX_REQUEST_CHARS
from openfang.schedule.times import next_time, next_times, parse_rule
from openfang.schedule.verdicts import Verdict
from openfang.schedule.watches import parse_condition
from openfang.store import Store
from openfang.workflows.library import Library, named_workflow

MAX_SCHEDULES = 500


class ScheduleBook:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.on_change: Callable[[], None] = lambda: None
        self.on_delete: Callable[[str, Run | None], Awaitable[None]] | None = None  # given its unfinished run

    async def create(
        self,
        config: Config,
        spec: str,
        prompt: str,
        when: str | None = None,
        then: str | None = None,
        url: str | None = None,
        workflow: str | None = None,
    ) -> Json:
        """A prompt of the form "workflow:NAME" runs that saved workflow."""
        if not 0 < len(prompt.strip()) <= MAX_REQUEST_CHARS:
            raise UserError(f"A schedule needs a task of 1 to {MAX_REQUEST_CHARS:,} characters.")
        if find_secrets(f"{prompt}\n{then}"):
            raise UserError(
                "A schedule never holds a password or a card.",
                fix="Use `openfang vault set`, and write {{vault:NAME}}.",
            )
        if then and not when:
            raise UserError("A follow-up task needs a condition that starts it.", fix="Add --when.")
        condition = parse_condition(when) if when else None
        if then and condition and condition.kind == "possible":
            raise UserError('With "possible", the task itself is what gets done.', fix="Put the follow-up into it.")
        if len(await self._store.schedules.all()) >= MAX_SCHEDULES:
            raise UserError(f"There are {MAX_SCHEDULES} schedules, which is the limit.", fix="Delete one.")
        asked_at = now()  # read once, or a time that is very near may pass before it is stored
        schedule_id, rule = new_id()[:8], parse_rule(spec, config.timezone, asked_at)
        if workflow := named_workflow(prompt) or workflow:
            Library(config.home).load(workflow)
        schedule = Schedule(
            id=schedule_id,
            hand=config.hand.manifest.id,
            spec=spec.strip(),
            prompt=prompt.strip(),
            rule=rule,
            url=url,
            when=when or None,
            condition=condition,
            then=then or None,
            workflow=workflow or learned_workflow(schedule_id),
            next_run=next_time(rule, rule.start if rule.cron or rule.seconds else asked_at),
            created_at=asked_at,
        )
        await self._store.schedules.add(schedule)
        self.on_change()
        return describe(schedule)

    async def list(self) -> list[Json]:
        return [describe(schedule) for schedule in await self._store.schedules.all()]

    async def set_enabled(self, schedule_id: str, enabled: bool) -> Json:
        def switch(schedule: Schedule, _run: Run | None) -> Verdict:
            if schedule.enabled == enabled:
                return Verdict(schedule)
            next_run = next_time(schedule.rule, now()) if enabled else None
            return Verdict(schedule.model_copy(update={"enabled": enabled, "next_run": next_run}))

        schedule, _ = await self._store.schedules.change(schedule_id, switch)
        self.on_change()
        return describe(schedule)

    async def delete(self, schedule_id: str) -> None:
        unfinished = await self._store.schedules.delete(schedule_id)
        if self.on_delete:
            await self.on_delete(schedule_id, unfinished)
        self.on_change()


def learned_workflow(schedule_id: str) -> str:
    return f"schedule-{schedule_id}"


def describe(schedule: Schedule) -> Json:
    first = schedule.next_run
    times = [first.astimezone(ZoneInfo(schedule.rule.timezone)), *next_times(schedule.rule, first, 2)] if first else []
    shown = {"id", "hand", "spec", "prompt", "enabled", "when", "then", "workflow", "failed_runs"}
    return schedule.model_dump(mode="json", include=shown) | {
        "timezone": schedule.rule.timezone,
        "next_run": times[0].isoformat() if times else None,
        "next_runs": [moment.isoformat() for moment in times],
    }
