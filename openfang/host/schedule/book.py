"""Creating, listing and changing schedules. Running them is the scheduler's job."""

import asyncio
from collections.abc import Awaitable, Callable
from zoneinfo import ZoneInfo

from openfang.core.data import Json, new_id, now
from openfang.core.errors import UserError
from openfang.core.schedules import Condition, Run, Schedule
from openfang.core.secrets import find_secrets
from openfang.core.tasks import MAX_REQUEST_CHARS, named_workflow
from openfang.core.text import one_line, plain_text
from openfang.host.config import Config
from openfang.host.schedule.times import next_time, next_times, parse_rule
from openfang.host.schedule.verdicts import HEALTHY, MAX_SUMMARY_CHARS, ScheduleChange
from openfang.host.schedule.watches.conditions import parse_condition
from openfang.host.schedule.watches.judge import judge, reads_in_words
from openfang.host.schedule.watches.readings import CannotJudge
from openfang.host.store import Store
from openfang.host.toolkit import Jobs
from openfang.system.login_service import hint_if_not_installed

MAX_SCHEDULES = 500


class ScheduleBook:
    def __init__(
        self,
        store: Store,
        jobs: Jobs,
        on_change: Callable[[], None],
        on_delete: Callable[[str, Run | None], Awaitable[None]],
    ) -> None:
        """`on_delete` is given the schedule's id and its unfinished run."""
        self._store = store
        self._jobs = jobs
        self._on_change = on_change
        self._on_delete = on_delete

    async def create(
        self,
        config: Config,
        spec: str,
        prompt: str,
        when: str | None = None,
        then: str | None = None,
        url: str | None = None,
        workflow: str | None = None,
        save_steps: Callable[[Schedule], object] | None = None,
    ) -> Json:
        """Add a schedule. A prompt of the form "workflow:NAME" runs that saved workflow.

        With `save_steps`, which writes the schedule's workflow, it has nothing to learn.
        """
        prompt, when, condition = self._checked(prompt, when, then)
        if len(await self._store.schedules.all()) >= MAX_SCHEDULES:
            raise UserError(f"There are {MAX_SCHEDULES} schedules, which is the limit.", fix="Delete one.")
        asked_at = now()  # read once, or a time that is very near may pass before it is stored
        schedule_id, rule = new_id()[:8], parse_rule(spec, config.timezone, asked_at)
        if workflow := named_workflow(prompt) or workflow:
            self._jobs.require_workflow(workflow)
        schedule = Schedule(
            id=schedule_id,
            hand=config.hand.manifest.id,
            spec=spec.strip(),
            prompt=prompt,
            rule=rule,
            url=url,
            when=when,
            condition=condition,
            then=then or None,
            workflow=workflow or learned_workflow(schedule_id),
            next_run=next_time(rule, rule.start if rule.cron or rule.seconds else asked_at),
            created_at=asked_at,
        )
        if save_steps:
            await asyncio.to_thread(save_steps, schedule)
        await self._store.schedules.add(schedule)
        self._on_change()
        hint = await asyncio.to_thread(hint_if_not_installed, config.home)
        return await self._with_first_look(schedule, config) | {"hint": hint}

    async def edit(
        self, config: Config, schedule_id: str, spec: str | None, prompt: str | None, when: str | None
    ) -> Json:
        """What is None stays, and an empty `when` ends the watching. A new task or condition starts afresh."""
        if spec is None and prompt is None and when is None:
            raise UserError("There is nothing to change.", fix="Give --spec, --prompt or --when.")
        old = await self._store.schedules.get(schedule_id)
        if when is None and not (prompt and self._jobs.split_condition(prompt)[1]):
            when = old.when
        prompt, when, condition = self._checked(old.prompt if prompt is None else prompt, when, old.then)
        changes: Json = {}
        if (prompt, when) != (old.prompt, old.when):
            changes = {"prompt": prompt, "when": when, "condition": condition, "baseline": None, **HEALTHY}
        tries_until_done = condition is not None and condition.kind == "possible"
        is_new_task = prompt != old.prompt or tries_until_done != old.tries_until_done
        if is_new_task:
            if workflow := named_workflow(prompt):
                self._jobs.require_workflow(workflow)
            changes["workflow"] = workflow or learned_workflow(schedule_id)
        if spec is not None:
            asked_at = now()
            rule = parse_rule(spec, config.timezone, asked_at)
            changes |= {
                "spec": spec.strip(),
                "rule": rule,
                "next_run": next_time(rule, asked_at) if old.enabled else None,
            }

        def change(schedule: Schedule, run: Run | None) -> ScheduleChange:
            if run and run.status != "retrying" and "prompt" in changes:
                fix = f"Wait for it, or run `openfang tasks cancel {run.task_id}`."
                raise UserError(f"Schedule {schedule_id} has a run that is {run.status}.", fix=fix)
            return ScheduleChange(schedule.model_copy(update=changes))

        schedule, _ = await self._store.schedules.change(schedule_id, change)
        if is_new_task and schedule.workflow != named_workflow(prompt):
            await asyncio.to_thread(self._jobs.retire_workflow, learned_workflow(schedule_id))
        self._on_change()
        if "prompt" in changes:
            return await self._with_first_look(schedule, config)
        return describe(schedule) | {"warning": None}

    async def list(self) -> list[Json]:
        last_runs = {key: describe_run(run) for key, run in (await self._store.schedules.last_runs()).items()}
        return [describe(each) | {"last_run": last_runs.get(each.id)} for each in await self._store.schedules.all()]

    async def set_enabled(self, schedule_id: str, enabled: bool) -> Json:
        def switch(schedule: Schedule, _run: Run | None) -> ScheduleChange:
            if schedule.enabled == enabled:
                return ScheduleChange(schedule)
            next_run = next_time(schedule.rule, now()) if enabled else None
            return ScheduleChange(schedule.model_copy(update={"enabled": enabled, "next_run": next_run}))

        schedule, _ = await self._store.schedules.change(schedule_id, switch)
        self._on_change()
        return describe(schedule)

    async def delete(self, schedule_id: str) -> None:
        unfinished = await self._store.schedules.delete(schedule_id)
        await self._on_delete(schedule_id, unfinished)
        self._on_change()

    async def _with_first_look(self, schedule: Schedule, config: Config) -> Json:
        """A watch says which value it reads now, or why it cannot. That is its baseline, and alerts nobody."""
        if not schedule.is_watch:
            return describe(schedule) | {"warning": None}
        attempt = await self._jobs.look(schedule, config)
        if attempt is None:
            how = f"`openfang cron run {schedule.id}` shows which value it reads."
            return describe(schedule) | {"warning": f"Its task may do more than read, so it was not tried. {how}"}
        if not attempt.ok:
            problem = one_line(plain_text(attempt.answer), MAX_SUMMARY_CHARS)
            return describe(schedule) | {"warning": f"It cannot read the page now: {problem}"}
        try:
            reading = judge(schedule, attempt.reading).baseline.model_copy(update={"is_preview": True})
        except CannotJudge as error:
            return describe(schedule) | {"warning": f"As the page is now, this watch cannot fire. {error}"}

        def keep(current: Schedule, run: Run | None) -> ScheduleChange:
            is_untouched = current == schedule and not run
            return ScheduleChange(current.model_copy(update={"baseline": baseline}) if is_untouched else current)

        baseline = reading.model_dump(mode="json")
        await self._store.schedules.change(schedule.id, keep)
        return describe(schedule.model_copy(update={"baseline": baseline})) | {"warning": None}

    def _checked(self, prompt: str, when: str | None, then: str | None) -> tuple[str, str | None, Condition | None]:
        """Return the task and its condition. With no `when`, the task may name one: "… and tell me when it drops"."""
        if not 0 < len(prompt.strip()) <= MAX_REQUEST_CHARS:
            raise UserError(f"A schedule needs a task of 1 to {MAX_REQUEST_CHARS:,} characters.")
        if find_secrets(f"{prompt}\n{then}"):
            raise UserError(
                "A schedule never holds a password or a card.",
                fix="Use `openfang vault set`, and write {{vault:NAME}}.",
            )
        prompt, own_condition = self._jobs.split_condition(prompt.strip())
        when = when or own_condition
        if then and not when:
            raise UserError("A follow-up task needs a condition that starts it.", fix="Add --when.")
        condition = parse_condition(when) if when else None
        if then and condition and condition.kind == "possible":
            raise UserError('With "possible", the task itself is what gets done.', fix="Put the follow-up into it.")
        return prompt, when, condition


def learned_workflow(schedule_id: str) -> str:
    return f"schedule-{schedule_id}"


def describe_run(run: Run) -> Json:
    shown = {"due_at", "status", "attempt", "task_id", "retry_at", "summary", "value", "unread_shops"}
    return run.model_dump(mode="json", include=shown)


def describe(schedule: Schedule) -> Json:
    first = schedule.next_run
    times = [first.astimezone(ZoneInfo(schedule.rule.timezone)), *next_times(schedule.rule, first, 2)] if first else []
    shown = {"id", "hand", "spec", "prompt", "enabled", "when", "then", "workflow", "failed_runs"}
    return schedule.model_dump(mode="json", include=shown) | {
        "reads": reads_in_words(schedule),
        "timezone": schedule.rule.timezone,
        "next_run": times[0].isoformat() if times else None,
        "next_runs": [moment.isoformat() for moment in times],
    }
