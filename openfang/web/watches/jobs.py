"""A schedule's runs as tasks: the first one learns, and the later ones replay."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from dataclasses import replace

from openfang.core.data import Json, now
from openfang.core.errors import NotFoundError, OpenFangError, UserError
from openfang.core.results import TaskResult
from openfang.core.schedules import FOLLOW_UP_CHAT, Notice, Run, Schedule
from openfang.core.tasks import Task, TaskSpec
from openfang.core.text import markdown_text, one_line, plain_text
from openfang.host.approval_links import approval_link
from openfang.host.config import Config, Shell
from openfang.host.elsewhere import Started
from openfang.host.models.choice import BUILTIN, choose_model
from openfang.host.payments import CUT_SHORT
from openfang.host.runner import TaskRunner
from openfang.host.schedule.book import learned_workflow
from openfang.host.schedule.notices.delivery import deliver_due
from openfang.host.schedule.verdicts import MAX_SUMMARY_CHARS, Attempt
from openfang.host.schedule.watches.judge import judge
from openfang.host.schedule.watches.readings import CannotJudge, News, Reading
from openfang.web.scene.terms import SUCCESS
from openfang.web.watches.watched import request_only_reads, watched_reading, workflow_only_reads
from openfang.web.workflows.compile.answer_sources import items_in_answer
from openfang.web.workflows.compile.compiler import record, record_look
from openfang.web.workflows.compile.moves import moves_of
from openfang.web.workflows.library import Library, named_workflow
from openfang.web.workflows.replays import replay_spec

RUN_SECONDS = 1800
LOOK_SECONDS = 40  # at creation, while somebody waits
MAX_PAGE_CHARS = 2_000_000
FAILURES_WITH_MODEL = 3  # after so many in a row, a replay gets no more repairs until it works again
TOKENS_PER_USD = 1_000_000  # holds a model whose price is unknown to the same daily cap
DELETED = "Its schedule was deleted."

log = logging.getLogger(__name__)


def is_follow_up(task: Task) -> bool:
    return (task.spec.chat or "").startswith(FOLLOW_UP_CHAT)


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


class ScheduledJobs:
    def __init__(self, tasks: TaskRunner) -> None:
        self._tasks = tasks
        self._services = tasks.services
        self._delivery: asyncio.Task[None] | None = None
        self._has_new_notices = False
        self.on_retry_planned: Callable[[], None] = lambda: None
        self._library = Library(tasks.services.home)
        self._abandoned: set[str] = set()  # tasks of deleted schedules, until they end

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
            result = await asyncio.wait_for(started.result(), 2 * LOOK_SECONDS)
        except TimeoutError:  # no worker took it
            result = await self._tasks.cancel(started.id, "No worker was free.")
        task = await self._services.store.tasks.get(result.id)
        attempt = await self.assess(schedule, await self.give_up(task) or task)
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

    async def as_judged(self, result: TaskResult, run: Run) -> TaskResult:
        """A task that ended well is no success for a watch that could not judge what it read."""
        if not result.ok or not (await self._services.store.schedules.get(run.schedule_id)).is_watch:
            return result
        summary = markdown_text(run.summary, MAX_SUMMARY_CHARS)
        if run.status == "done":
            return result.model_copy(update={"answer": f"{result.answer}\n\nThe watch reads: {summary}"})
        return result.model_copy(update={"ok": False, "status": "error", "answer": summary, "error": run.summary})

    async def give_up(self, task: Task) -> Task | None:
        """None if it does not wait, as when somebody has just taken it up."""
        result = await self._tasks.end_if_waiting(task.id, "blocked", task.result.answer)
        return task.model_copy(update={"result": result}) if result else None

    async def abandon(self, schedule_id: str, unfinished: Run | None) -> None:
        """Nothing of a deleted schedule may wait for a yes. What still runs is ended if it comes to wait."""
        stored = self._services.store.tasks
        follow_ups = await stored.recent(chat=FOLLOW_UP_CHAT + schedule_id, statuses=("running", "needs_human"))
        task_ids = {row.id for row in follow_ups}
        if unfinished and unfinished.task_id:
            task_ids.add(unfinished.task_id)
        self._abandoned |= task_ids
        for task_id in task_ids - self._tasks.running.keys():
            with contextlib.suppress(NotFoundError):  # it is only about to begin
                await self._end_if_waiting(await stored.get(task_id))
        learned = learned_workflow(schedule_id)
        if all(other.workflow != learned for other in await self._services.store.schedules.all()):
            await asyncio.to_thread(self._library.retire, learned)

    async def task_stopped(self, task: Task) -> None:
        if task.id in self._abandoned:
            await self._end_if_waiting(task)
        elif is_follow_up(task):
            await self._tell_of_follow_up(task)

    async def follow_up(self, schedule: Schedule, news: News) -> None:
        """In a chat of its own, so that a filled cart leads to the checkout question."""
        assert schedule.then
        spec = TaskSpec(
            request=schedule.then, hand=schedule.hand, mode="chat", chat=FOLLOW_UP_CHAT + schedule.id, url=news.url
        )
        try:
            await self._tasks.start(spec)
        except OpenFangError as error:
            failed = Notice(kind="failure", title=f"Failed: {schedule.then}", body=str(error), created_at=now())
            await self._services.store.inbox.add(failed)

    def question(self, task: Task) -> str:
        result, public_url = task.result, self._services.config().file.server.public_url
        if result.need_human != "payment" or not result.approval:
            how = f"Go on with `openfang tasks answer {task.id} TEXT` or `openfang tasks resume {task.id}`."
        elif public_url:
            how = f"Answer at {approval_link(self._services.home, public_url, result.approval)}"
        else:
            how = f"Answer in the dashboard, or with `openfang approvals approve {result.approval.id}`."
        warnings = "\n".join(warning.message for warning in result.warnings)[:1000]
        return f"{warnings}\n\n{plain_text(result.answer)[-2700:]}\n\n{how}".lstrip()

    def deliver_soon(self) -> asyncio.Task[None]:
        """Beside the scheduler, which a slow receiver must not hold up."""
        self._has_new_notices = True
        if not self._delivery or self._delivery.done():
            self._delivery = asyncio.create_task(self._deliver())
        return self._delivery

    async def close(self) -> None:
        if self._delivery:
            self._delivery.cancel()
            await asyncio.wait([self._delivery])

    async def _deliver(self) -> None:
        while self._has_new_notices:
            self._has_new_notices = False
            try:
                if await deliver_due(self._services.store, self._services.config().file.notify.urls):
                    self.on_retry_planned()
            except Exception:  # whatever went wrong, the next round must come
                log.exception("delivering notices failed")

    def _replays_alone(self, schedule: Schedule) -> bool:
        try:
            return not self._library.load(schedule.workflow).needs_model
        except (NotFoundError, UserError):
            return False

    async def _end_if_waiting(self, task: Task) -> None:
        if task.result.status == "needs_human":
            with contextlib.suppress(UserError):  # it has just ended
                await self._tasks.cancel(task.id, DELETED)
        elif task.result.status != "running":
            self._abandoned.discard(task.id)

    async def _tell_of_follow_up(self, task: Task) -> None:
        if task.result.status == "needs_human":
            kind, title, body = "waiting", "Waiting for you", self.question(task)
        elif task.result.ok:
            kind, title, body = "news", "Done", plain_text(task.result.answer)
        else:
            kind, title, body = "failure", "Failed", plain_text(task.result.answer)
        title = f"{title}: {one_line(task.spec.request, 80)}"
        await self._services.store.inbox.add(
            Notice(kind=kind, title=title, body=body, task_id=task.id, created_at=now())
        )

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
