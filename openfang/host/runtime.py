"""Builds the parts that run tasks, and keeps them in order while a process runs."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence

from openfang.core.data import now
from openfang.core.errors import OpenFangError
from openfang.core.results import TaskResult
from openfang.core.schedules import Schedule
from openfang.core.tasks import Task
from openfang.host.approvals import Approvals
from openfang.host.chats import Chats
from openfang.host.config import Shell
from openfang.host.config.main_file import read_main_file
from openfang.host.retention import WAITING_TAB_LIFETIME, forget_old, prune_pictures
from openfang.host.runner import Started, TaskRunner
from openfang.host.schedule.book import ScheduleBook
from openfang.host.schedule.runs import ScheduledRuns, is_follow_up
from openfang.host.schedule.scheduler import Scheduler
from openfang.host.services import Services
from openfang.host.tools.tool import Tool

TIDY_SECONDS = 30
FORGET_SECONDS = 3600
NOTICE_SECONDS = 10  # for which a run by hand waits for its notice to go out

log = logging.getLogger(__name__)


class Runtime:
    def __init__(self, services: Services, extra_tools: Sequence[Tool] = ()) -> None:
        self.services = services
        self.store = services.store
        self.tasks = TaskRunner(services, extra_tools)
        self.approvals = Approvals(self.tasks)
        self.chats = Chats(self.tasks, self.approvals)
        self.jobs = services.toolkit.jobs(self.tasks)
        self.scheduled = ScheduledRuns(self.tasks, self.jobs)
        self.scheduler = Scheduler(self.store, self.jobs, self.scheduled)
        services.schedules = ScheduleBook(self.store, self.jobs, self.scheduler.wake, self.scheduled.abandon)
        self.scheduled.on_retry_planned = self.scheduler.wake
        self.tasks.observers.append(self._on_task_stopped)

    @classmethod
    @contextlib.asynccontextmanager
    async def around(
        cls, services: Services, *, extra_tools: Sequence[Tool] = (), run_schedules: bool = False, forgets: bool = True
    ) -> AsyncIterator["Runtime"]:
        runtime = cls(services, extra_tools)
        await runtime.tidy()
        chores = [
            asyncio.create_task(services.bus.keep_flushing()),
            asyncio.create_task(every(TIDY_SECONDS, runtime.tidy)),
            asyncio.create_task(every(TIDY_SECONDS, services.toolkit.release_idle)),
        ]
        if forgets:
            chores.append(asyncio.create_task(every(FORGET_SECONDS, runtime.forget_old, first_after=TIDY_SECONDS)))
        if run_schedules:
            chores.append(asyncio.create_task(runtime.scheduler.keep_running()))
        try:
            yield runtime
        finally:
            for chore in chores:
                chore.cancel()
            await asyncio.wait(chores)
            await runtime.scheduled.close()
            await runtime.approvals.close()

    @property
    def is_busy(self) -> bool:
        return bool(self.tasks.running) or self.approvals.is_busy

    async def is_needed(self) -> bool:
        """Whether anything would be lost or missed if this process ended now."""
        if self.is_busy or self.services.toolkit.is_in_direct_use or self.services.bus.has_listeners:
            return True
        if self.tasks.fleet and self.tasks.fleet.is_waiting:
            return True
        store = self.store
        if await store.tasks.any_waits(since=now() - WAITING_TAB_LIFETIME):
            return True
        has_schedules = (
            any(each.next_run for each in await store.schedules.all()) or await store.schedules.unfinished_runs()
        )
        return bool(has_schedules or await store.inbox.next_delivery() or await store.approvals.list(pending_only=True))

    async def run_schedule(self, schedule_id: str, shell: Shell | None = None) -> TaskResult:
        """Run it out of turn. By the time that this returns, any notice has gone to a receiver that answers."""
        started: list[Started] = []

        async def start(schedule: Schedule, task_id: str) -> None:
            started.append(await self.jobs.start(schedule, task_id, shell))

        first = await self.scheduler.run_now(schedule_id, start)
        result = await started[0].wait()
        await self.scheduler.run_due()
        run = await self.store.schedules.latest_state(first)
        if run and run.task_id and run.task_id != first.task_id:  # a watch replays at once what it has just learned
            await self.tasks.next_stop(run.task_id)
            await self.scheduler.run_due()
            run = await self.store.schedules.latest_state(first)
        await asyncio.wait([self.scheduled.deliver_soon()], timeout=NOTICE_SECONDS)
        return await self.scheduled.as_judged(result, run) if run else result

    async def tidy(self) -> None:
        await self.tasks.store_unstored()
        await self.tasks.report_interrupted()
        await self.approvals.end_orphaned_tasks()

    async def forget_old(self) -> None:
        await asyncio.to_thread(prune_pictures, self.services.home)
        await forget_old(self.services, read_main_file(self.services.home).retention)

    async def _on_task_stopped(self, task: Task) -> None:
        await self.scheduled.task_stopped(task)
        if task.spec.mode == "schedule" or is_follow_up(task):
            self.scheduler.wake()


async def every(seconds: float, chore: Callable[[], Awaitable[object]], *, first_after: float | None = None) -> None:
    await asyncio.sleep(seconds if first_after is None else first_after)
    while True:
        try:
            await chore()
        except (OpenFangError, OSError) as error:
            log.error("%s failed: %s", chore.__name__, error)
        except Exception:  # whatever went wrong, its next turn must come
            log.exception("%s failed", chore.__name__)
        await asyncio.sleep(seconds)
