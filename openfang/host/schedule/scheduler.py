"""Runs what is due. The database says what that is; APScheduler only wakes us at the right moment.

Every pass reads the same rows and changes them in one transaction, so a restart, a sleep or a second daemon needs no
code of its own.
"""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from openfang.core.data import new_id, now
from openfang.core.errors import NotFoundError, OpenFangError
from openfang.core.schedules import Run, Schedule
from openfang.core.tasks import Task
from openfang.host.schedule.runs import ScheduledRuns
from openfang.host.schedule.times import corrected_next_run, is_retry_due, next_time
from openfang.host.schedule.verdicts import Attempt, ScheduleChange, judge_attempt, notice
from openfang.host.schedule.watches.readings import News
from openfang.host.store import Store
from openfang.host.toolkit import Jobs
from openfang.system.processes import is_alive, this_process

PASS_SECONDS = 30  # APScheduler's timer stands still while a laptop sleeps
MAX_PARALLEL_RUNS = 3
_JUST_NOW = timedelta(seconds=0.2)

log = logging.getLogger(__name__)


StartRun = Callable[[Schedule, str], Awaitable[object]]


class Scheduler:
    def __init__(self, store: Store, jobs: Jobs, runs: ScheduledRuns) -> None:
        self._store = store
        self._jobs = jobs
        self._runs = runs
        self._awake = asyncio.Event()
        self._passing = asyncio.Lock()

    def wake(self) -> None:
        self._awake.set()

    async def keep_running(self) -> None:
        async def ring() -> None:
            self.wake()

        clock = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
        clock.start()
        try:
            while True:
                self._awake.clear()
                try:
                    await self.run_due()
                    self._runs.deliver_soon()
                    if moment := await self._next_moment():
                        clock.add_job(ring, "date", run_date=moment, id="next", replace_existing=True)
                except Exception:  # whatever went wrong, the next pass must come
                    log.exception("a scheduler pass failed")
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._awake.wait(), PASS_SECONDS)
        finally:
            clock.shutdown(wait=False)

    async def run_due(self) -> None:
        async with self._passing:
            for run in await self._store.schedules.unfinished_runs():
                with contextlib.suppress(NotFoundError):  # its schedule was just deleted
                    await self._follow(run)
            await self._begin_due()

    async def run_now(self, schedule_id: str, start: StartRun) -> Run:
        """Starts a run out of turn. `start` lets it use the caller's shell."""
        await self.run_due()
        async with self._passing:
            for waiting in await self._store.schedules.unfinished_runs():
                if waiting.schedule_id == schedule_id:
                    await self._follow(waiting, is_overtaken=True)
            run = await self._begin(schedule_id, _claim_by_hand, start)
        assert run
        return run

    async def _begin_due(self) -> None:
        """The longest overdue first, while there is room."""
        unfinished = await self._store.schedules.unfinished_runs()
        slots = max(MAX_PARALLEL_RUNS, sum((await self._store.workers.alive()).values()))
        room = slots - sum(run.status == "running" and run.owner == this_process() for run in unfinished)
        retrying = {run.schedule_id for run in unfinished if is_retry_due(run, now())}
        for schedule in sorted(await self._store.schedules.all(), key=lambda each: each.next_run or now()):
            with contextlib.suppress(NotFoundError):
                if corrected_next_run(schedule, now()):
                    await self._store.schedules.change(schedule.id, _follow_the_clock)
                is_due = schedule.id in retrying or _has_come(schedule.next_run)
                if room > 0 and is_due and await self._begin(schedule.id, _claim_due, self._jobs.start):
                    room -= 1

    async def _begin(
        self, schedule_id: str, claim: Callable[[Schedule, Run | None], ScheduleChange], start: StartRun
    ) -> Run | None:
        schedule, changed = await self._store.schedules.change(schedule_id, claim)
        run = next((run for run in changed if run.status == "running"), None)
        if run and run.task_id:
            try:
                await start(schedule, run.task_id)
            except OpenFangError as error:
                await self._conclude(run, Attempt(False, str(error)))
                if run.by_hand:
                    raise
        return run

    async def _follow(self, run: Run, *, is_overtaken: bool = False) -> None:
        """A watch gives up at a challenge at once, and at a sign-in or a question when its next run comes."""
        if run.status == "retrying" or not run.task_id:
            return
        try:
            task = await self._store.tasks.get(run.task_id)
        except NotFoundError:
            if not is_alive(run.owner, is_local=self._store.database.is_sqlite) or run.owner == this_process():
                await self._conclude(run, Attempt(False, "OpenFang stopped as this run began.", interrupted=True))
            return
        if task.result.status == "running":
            return
        schedule = await self._store.schedules.get(run.schedule_id)
        is_challenge = task.result.need_human == "captcha" and schedule.condition and not task.result.submitted
        is_at_wall = _is_at_wall(schedule, task) and (is_overtaken or _has_come(schedule.next_run))
        if is_challenge or is_at_wall:
            if ended := await self._runs.give_up(task):
                await self._conclude(run, replace(await self._jobs.assess(schedule, ended), at_wall=is_at_wall))
        elif task.result.status == "needs_human":
            await self._tell_of_wait(run, task)
        else:
            await self._conclude(run, await self._jobs.assess(schedule, task))

    async def _tell_of_wait(self, run: Run, task: Task) -> None:
        result = task.result
        subject = f"{result.need_human} {result.approval and result.approval.id} {len(result.trace)}"
        if subject == run.waits_for:
            return
        question = self._runs.question(task)

        def tell(schedule: Schedule, current: Run | None) -> ScheduleChange:
            if current != run:
                return ScheduleChange(schedule)
            title = "Approval needed" if result.need_human == "payment" else "Waiting for you"
            waiting = run.model_copy(update={"status": "waiting", "waits_for": subject, "summary": title})
            if _is_at_wall(schedule, task) and result.need_human == "login" and run.waits_for is None:
                if schedule.has_told_of_wall:
                    return ScheduleChange(schedule, [waiting])
                schedule = schedule.model_copy(update={"has_told_of_wall": True})
            return ScheduleChange(schedule, [waiting], [notice(schedule, run, "waiting", title, question, now())])

        await self._store.schedules.change(run.schedule_id, tell)

    async def _conclude(self, run: Run, attempt: Attempt) -> None:
        alert: News | None = None

        def conclude(schedule: Schedule, current: Run | None) -> ScheduleChange:
            nonlocal alert
            if current != run:  # another daemon got here first
                return ScheduleChange(schedule)
            verdict, alert = judge_attempt(schedule, run, attempt, now())
            return verdict

        schedule, _ = await self._store.schedules.change(run.schedule_id, conclude)
        if alert and schedule.then:
            await self._runs.follow_up(schedule, alert)
        self.wake()

    async def _next_moment(self) -> datetime | None:
        moments = [schedule.next_run for schedule in await self._store.schedules.all()]
        moments += [run.retry_at for run in await self._store.schedules.unfinished_runs()]
        delivery = await self._store.inbox.next_delivery()
        # What is overdue waits for room, and the run that makes room wakes us.
        overdue_from = now() - _JUST_NOW
        return min((moment for moment in [*moments, delivery] if moment and moment > overdue_from), default=None)


def _is_at_wall(schedule: Schedule, task: Task) -> bool:
    result = task.result
    is_waiting = result.status == "needs_human" and result.need_human in ("login", "question")
    return is_waiting and schedule.condition is not None and not result.submitted


def _follow_the_clock(schedule: Schedule, _unfinished: Run | None) -> ScheduleChange:
    return ScheduleChange(
        schedule.model_copy(update={"next_run": corrected_next_run(schedule, now()) or schedule.next_run})
    )


def _claim_due(schedule: Schedule, unfinished: Run | None) -> ScheduleChange:
    """Claim the run or the retry that is due. However many times were missed, one run makes up for them."""
    if unfinished and is_retry_due(unfinished, now()):
        if not (schedule.enabled or unfinished.by_hand):
            return ScheduleChange(schedule, [_given_up(schedule, unfinished)])
        again = _new_run(schedule, unfinished.due_at, attempt=unfinished.attempt + 1, by_hand=unfinished.by_hand)
        return ScheduleChange(schedule, [again])
    if not schedule.next_run or schedule.next_run > now():
        return ScheduleChange(schedule)
    run = _new_run(schedule, schedule.next_run)
    if unfinished:
        run = run.model_copy(
            update={"status": "skipped", "task_id": None, "summary": "The run before it had not ended."}
        )
    has_come_twice = unfinished is not None and unfinished.due_at == run.due_at  # the clock was set back
    schedule = schedule.model_copy(update={"next_run": next_time(schedule.rule, now())})
    return ScheduleChange(schedule, [] if has_come_twice else [run])


def _claim_by_hand(schedule: Schedule, unfinished: Run | None) -> ScheduleChange:
    if unfinished and unfinished.status != "retrying":
        fix = f"Wait for it, answer it, or run `openfang tasks cancel {unfinished.task_id}`."
        raise OpenFangError(f"Schedule {schedule.id} has a run that is {unfinished.status}.", fix=fix)
    run = _new_run(schedule, now(), by_hand=True)
    return ScheduleChange(schedule, [_given_up(schedule, unfinished), run] if unfinished else [run])


def _has_come(moment: datetime | None) -> bool:
    return moment is not None and moment <= now()


def _given_up(schedule: Schedule, retrying: Run) -> Run:
    return retrying.model_copy(update={"status": "unknown" if schedule.condition else "failed", "retry_at": None})


def _new_run(schedule: Schedule, due_at: datetime, *, attempt: int = 1, by_hand: bool = False) -> Run:
    return Run(
        schedule_id=schedule.id, due_at=due_at, attempt=attempt, by_hand=by_hand, owner=this_process(), task_id=new_id()
    )
