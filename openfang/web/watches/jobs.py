"""A schedule's runs as tasks: the first one learns, and the later ones replay."""

import asyncio
import contextlib
import logging
from dataclasses import replace

from openfang.core.data import Json, now
from openfang.core.errors import NotFoundError, OpenFangError, UserError
from openfang.core.schedules import Schedule
from openfang.core.tasks import Task, TaskSpec, named_workflow
from openfang.host.config import Config, Shell
from openfang.host.models.choice import BUILTIN, choose_model
from openfang.host.payments import CUT_SHORT
from openfang.host.runner import Started, TaskRunner
from openfang.host.schedule.verdicts import Attempt
from openfang.host.schedule.watches.judge import judge
from openfang.host.schedule.watches.readings import CannotJudge, Reading
from openfang.host.task import TaskEnd
from openfang.web.commands.scheduling import split_watch
from openfang.web.scene.terms import SUCCESS
from openfang.web.watches.watched import request_only_reads, watched_reading, workflow_only_reads
from openfang.web.workflows.compile.answer_sources import items_in_answer
from openfang.web.workflows.compile.compiler import record, record_look
from openfang.web.workflows.compile.moves import moves_of
from openfang.web.workflows.library import Library
from openfang.web.workflows.replays import replay_spec

RUN_SECONDS = 1800
LOOK_SECONDS = 40  # at creation, while somebody waits
MAX_PAGE_CHARS = 2_000_000
FAILURES_WITH_MODEL = 3  # after so many in a row, a replay gets no more repairs until it works again
TOKENS_PER_USD = 1_000_000  # holds a model whose price is unknown to the same daily cap

log = logging.getLogger(__name__)


def _model_only_looked(task: Task) -> bool:
    """Whatever its answer says, it sent nothing, and no page confirmed anything."""
    steps, result = task.conversation.steps, task.result
    if not (result.ok and steps and steps[-1].reply.usage.model_calls) or result.submitted:
        return False
    is_confirmed = any(SUCCESS.found_in(last.text) for last in task.conversation.results[-1:])
    return not is_confirmed and not any(move.commits for move in moves_of(task))


def _can_judge(schedule: Schedule, reading: Reading | None) -> bool:
    try:
        judge(schedule, reading)
    except CannotJudge:
        return False
    return True


async def _has_model(config: Config) -> bool:
    try:
        return (await choose_model(config)).name != BUILTIN
    except UserError:  # the run says what is wrong with the setting
        return False


class WorkflowJobs:
    def __init__(self, tasks: TaskRunner) -> None:
        self._tasks = tasks
        self._services = tasks.services
        self._library = Library(tasks.services.home)

    def split_condition(self, prompt: str) -> tuple[str, str | None]:
        return split_watch(prompt)

    def require_workflow(self, name: str) -> None:
        self._library.load(name)

    def retire_workflow(self, name: str) -> None:
        self._library.retire(name)

    async def start(self, schedule: Schedule, task_id: str, shell: Shell | None = None) -> Started:
        config = self._services.config(shell, schedule.hand)
        may_spend = await self._is_within_budget(config)
        options: Json = {"mode": "schedule", "max_seconds": RUN_SECONDS, "model": None if may_spend else BUILTIN}
        if schedule.is_watch:
            options["max_chars"] = MAX_PAGE_CHARS
        rules: Json = {"repair": schedule.failures < FAILURES_WITH_MODEL, "judge": not schedule.condition}
        is_learned = self._library.path(schedule.workflow).exists()
        if schedule.tries_until_done:
            rules = {"repair": False, "seen": schedule.baseline and schedule.baseline["lines"]}
            is_learned = is_learned and bool(schedule.baseline)
        if is_learned or named_workflow(schedule.prompt):
            spec = replay_spec(config, schedule.workflow, rules=rules, **options)
        elif may_spend:
            request = schedule.prompt
            if schedule.condition and schedule.condition.name and await _has_model(config):
                request += f'\n\nGive the value of "{schedule.condition.name}" as the page shows it now.'
            spec = TaskSpec(request=request, hand=schedule.hand, url=schedule.url, **options)
        else:
            raise OpenFangError(
                "Today's model budget is used up, so this run did not start.", fix="See budget.usd_per_day."
            )
        return await self._tasks.start(spec, shell, task_id)

    async def look(self, schedule: Schedule, config: Config) -> Attempt | None:
        """Runs a new watch's task once, with no model. None if the task may do more than read."""
        options: Json = {"mode": "schedule", "max_seconds": LOOK_SECONDS, "max_chars": MAX_PAGE_CHARS, "model": BUILTIN}
        try:
            if self._library.path(schedule.workflow).exists():
                if not workflow_only_reads(self._library.load(schedule.workflow)):
                    return None
                spec = replay_spec(config, schedule.workflow, rules={"repair": False, "judge": False}, **options)
            elif request_only_reads(schedule.prompt):
                spec = TaskSpec(request=schedule.prompt, hand=schedule.hand, url=schedule.url, **options)
            else:
                return None
            started = await self._tasks.start(spec, config.shell)
        except OpenFangError as error:
            return Attempt(False, str(error))
        try:
            result = await asyncio.wait_for(started.wait(), 2 * LOOK_SECONDS)
        except TimeoutError:  # no worker took it
            result = await self._tasks.cancel(started.id, "No worker was free.")
        await self._tasks.end_if_waiting(result.id, TaskEnd("blocked", result.answer))
        attempt = await self.assess(schedule, await self._services.store.tasks.get(result.id))
        if not attempt.ok and not spec.replay and await _has_model(config):
            return replace(attempt, answer=f"{attempt.answer} That was with no model, and its first run has one.")
        return attempt

    async def assess(self, schedule: Schedule, task: Task) -> Attempt:
        result = task.result
        doubts = [f"Warning: {warning.message}" for warning in result.warnings if warning.code == "unverified"]
        attempt = Attempt(result.ok, "\n\n".join([*doubts, result.answer]), committed=result.submitted)
        if (ending := task.journal.ending) and ending.was_interrupted:
            return replace(attempt, ok=False, interrupted=True)
        if CUT_SHORT in result.warnings:  # it paid, but its steps may not be the whole task, so none are learned
            return attempt
        data = result.data if isinstance(result.data, dict) else {}
        declined = result.status == "cancelled" or bool(result.approval and result.approval.state == "expired")
        if schedule.tries_until_done and (not result.ok or data.get("unchanged") or _model_only_looked(task)):
            return await self._assess_try(schedule, task, replace(attempt, ok=False, declined=declined))
        if not result.ok:
            return replace(attempt, declined=declined)
        is_replayed = task.spec.replay and not task.spec.replay.workflow.get("needs_model")
        if is_replayed or schedule.tries_until_done:
            return replace(attempt, reading=await watched_reading(schedule, task, data))
        if items := items_in_answer(task, from_skills=True):
            data = {"items": items, "missing_shops": data.get("missing_shops", [])}
        attempt = replace(attempt, reading=await watched_reading(schedule, task, data))
        if task.spec.replay:
            return attempt
        used_model = result.usage.model_calls > 0
        if used_model or not schedule.condition or _can_judge(schedule, attempt.reading):  # not the way to a wall
            await self._learn(schedule, task)
        # What a model saw cannot be compared with what a replay will read.
        if schedule.condition:
            only_learned = used_model and not result.submitted and self._replays_alone(schedule)
        else:
            only_learned = used_model and not items
        return replace(attempt, reading=None, only_learned=True) if only_learned else attempt

    def _replays_alone(self, schedule: Schedule) -> bool:
        try:
            return not self._library.load(schedule.workflow).needs_model
        except (NotFoundError, UserError):
            return False

    async def _learn(self, schedule: Schedule, task: Task) -> None:
        try:
            workflow = record(task, self._services.config().timezone, task.conversation.proposal)
            await asyncio.to_thread(self._library.save, schedule.workflow, workflow)
        except UserError as error:
            log.info("schedule %s will ask the model again: %s", schedule.id, error)

    async def _assess_try(self, schedule: Schedule, task: Task, undone: Attempt) -> Attempt:
        """Adds what a try that did not do the task saw, and whether it ended only because that was not enough."""
        replay, steps, results = task.spec.replay, task.conversation.steps, task.conversation.results
        said_it_cannot = (ending := task.journal.ending) is not None and ending.claim == "failed"
        is_models_word = bool(steps) and steps[-1].reply.usage.model_calls > 0 and not steps[-1].reply.calls
        model_gave_up = (said_it_cannot and is_models_word) or _model_only_looked(task)
        if replay and replay.seen is not None:
            seen = [line for result in results for line in result.facts.get("lines", [])]
            reading = Reading(lines=seen) if seen else None
            return replace(undone, reading=reading, too_early=model_gave_up or task.result.ok)
        if not replay and (model_gave_up or task.result.status == "cancelled") and (look := record_look(task)):
            with contextlib.suppress(UserError):  # it holds a secret, so the model looks again next time
                await asyncio.to_thread(self._library.save, schedule.workflow, look.workflow)
                return replace(undone, reading=Reading(lines=look.seen), too_early=True)
        failures = [result.facts.get("failure") for result in results if not result.ok]
        is_missing = failures[-1:] == ["not_found"]
        return replace(undone, too_early=is_missing and said_it_cannot)

    async def _is_within_budget(self, config: Config) -> bool:
        today, cap = await self._services.store.events.totals(since=now().date()), config.file.budget.usd_per_day
        unpriced = 0 if today["cost_microusd"] else (today["input_tokens"] + today["output_tokens"]) / TOKENS_PER_USD
        return today["cost_microusd"] / 1e6 + unpriced < cap
