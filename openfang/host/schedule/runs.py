"""What goes with a schedule's runs: their questions, their follow-up tasks and their notices."""

import asyncio
import contextlib
import logging
from collections.abc import Callable

from openfang.core.data import now
from openfang.core.errors import NotFoundError, OpenFangError, UserError
from openfang.core.results import TaskResult
from openfang.core.schedules import FOLLOW_UP_CHAT, Notice, Run, Schedule
from openfang.core.tasks import Task, TaskSpec
from openfang.core.text import markdown_text, one_line, plain_text
from openfang.host.approval_links import approval_link
from openfang.host.runner import TaskRunner
from openfang.host.schedule.book import learned_workflow
from openfang.host.schedule.notices.delivery import deliver_due
from openfang.host.schedule.verdicts import MAX_SUMMARY_CHARS
from openfang.host.schedule.watches.readings import News
from openfang.host.task import TaskEnd
from openfang.host.toolkit import Jobs

DELETED = "Its schedule was deleted."

log = logging.getLogger(__name__)


def is_follow_up(task: Task) -> bool:
    return (task.spec.chat or "").startswith(FOLLOW_UP_CHAT)


class ScheduledRuns:
    def __init__(self, tasks: TaskRunner, jobs: Jobs) -> None:
        self.on_retry_planned: Callable[[], None] = lambda: None
        self._tasks = tasks
        self._jobs = jobs
        self._services = tasks.services
        self._delivery: asyncio.Task[None] | None = None
        self._has_new_notices = False
        self._abandoned: set[str] = set()  # tasks of deleted schedules, until they end

    async def as_judged(self, result: TaskResult, run: Run) -> TaskResult:
        """A task that ended well is no success for a watch that could not judge what it read."""
        if not result.ok or not (await self._services.store.schedules.get(run.schedule_id)).is_watch:
            return result
        summary = markdown_text(run.summary, MAX_SUMMARY_CHARS)
        if run.status == "done":
            return result.model_copy(update={"answer": f"{result.answer}\n\nThe watch reads: {summary}"})
        return result.model_copy(update={"ok": False, "status": "error", "answer": summary, "error": run.summary})

    async def give_up(self, task: Task) -> Task | None:
        """End a run's task that waits for a person. Return None if it no longer waits."""
        result = await self._tasks.end_if_waiting(task.id, TaskEnd("blocked", task.result.answer))
        return task.model_copy(update={"result": result}) if result else None

    async def abandon(self, schedule_id: str, unfinished: Run | None) -> None:
        """End the waiting tasks of a deleted schedule. One that still runs is ended if it comes to wait."""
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
            await asyncio.to_thread(self._jobs.retire_workflow, learned)

    async def task_stopped(self, task: Task) -> None:
        if task.id in self._abandoned:
            await self._end_if_waiting(task)
        elif is_follow_up(task):
            await self._tell_of_follow_up(task)

    async def follow_up(self, schedule: Schedule, news: News) -> None:
        """Start an alert's task in a chat of its own, so that a filled cart leads to the checkout question."""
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
        """Send the due notices in the background, so that a slow receiver does not hold the scheduler up."""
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
