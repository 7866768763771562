"""Carries out orders. Any of them may come again, after the worker that had it died at any point."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from itertools import takewhile
from pathlib import Path

from cryptography.fernet import Fernet

from openfang.core.errors import OpenFangError, UserError
from openfang.core.hosts import site_of
from openfang.core.journal import Journal, Read
from openfang.core.results import TaskResult, TaskWarning
from openfang.core.tasks import QUEUED, WORKER_PREFIX, Task
from openfang.host.briefing import hosts_named
from openfang.host.config.main_file import read_main_file
from openfang.host.fleet.orders import NOTE, REPLY, STOP, WorkerReply, WorkOrder
from openfang.host.fleet.shared import Logins
from openfang.host.ledger import abandon
from openfang.host.lifecycle import begin
from openfang.host.payments import CLOCK_SKEW, end_on, may_have_submitted
from openfang.host.runtime import Runtime
from openfang.host.store.database import StoreError
from openfang.host.store.fleet import PICTURE, picture_name
from openfang.host.task import TaskEnd, interrupted

MAX_ATTEMPTS = 3  # a task that kills its worker must not kill them all
TURN_SECONDS = 0.2
RETRY_SECONDS = 1
TAKEN_UP = TaskWarning(code="taken_up_again", message="Its first worker died, so it was started again.")

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, runtime: Runtime, cipher: Fernet) -> None:
        self.busy_with: list[str] = []
        self._runtime = runtime
        self._tasks = runtime.tasks
        self._services = runtime.services
        self._store = runtime.store
        self._name = runtime.tasks.owner
        self._cipher = cipher
        self._logins = Logins(runtime.services, cipher)

    async def carry_out(self, task_id: str, sealed: str, attempts: int) -> None:
        """Returns only once the reply is stored, because the queue then forgets the order."""
        order = WorkOrder.model_validate_json(self._cipher.decrypt(sealed))
        self.busy_with.append(task_id)
        try:
            while True:
                try:
                    reply = await self._reply_to(task_id, order, attempts)
                    return await self._store.parcels.put(REPLY, order.id, reply.model_dump_json().encode())
                except StoreError as error:  # the database comes back, or the lease is lost and the process ends
                    log.error("task %s: %s", task_id, error)
                    attempts += 1
                    await asyncio.sleep(RETRY_SECONDS)
        finally:
            self.busy_with.remove(task_id)

    async def read_notes(self) -> None:
        if not (running := list(self._tasks.running)):
            return
        with contextlib.suppress(UserError):  # it has just stopped
            for task_id, text in (await self._store.parcels.take(NOTE, running)).items():
                await self._tasks.steer(task_id, self._cipher.decrypt(text).decode())
            for task_id, answer in (await self._store.parcels.take(STOP, running)).items():
                await self._tasks.cancel(task_id, answer.decode())

    async def _reply_to(self, task_id: str, order: WorkOrder, attempts: int) -> WorkerReply:
        try:
            await self._tasks.store_unstored()
            await self._obey(task_id, order, attempts)
        except StoreError:
            raise
        except Exception as error:
            return await self._fail(task_id, error)
        return WorkerReply()

    async def _obey(self, task_id: str, order: WorkOrder, attempts: int) -> None:
        services = self._services
        await asyncio.to_thread(order.settings.apply, services.home, services.vault)
        services.own_ports.update(order.own_ports)
        task = await self._store.tasks.get(task_id)
        if attempts and order.yes:
            await abandon(self._store, order.yes[0])
        if (
            (asked := task.result.approval)
            and asked.state == "dispatched"
            and not services.toolkit.holds(asked.session)
        ):
            await abandon(self._store, asked.id)  # the page with the bank's check died with its worker
        if task.result.status == "running":
            async with self._turn_at_sites(task), self._holding_profile(task):
                await self._begin(task_id, attempts)
        elif order.yes:
            async with self._holding_profile(task):
                await self._approve(task, order, attempts)
        elif order.answer is not None and not attempts:  # a second time, it might answer another question
            async with self._turn_at_sites(task), self._holding_profile(task):
                await (await self._tasks.resume(task_id, None, order.answer)).wait()
        await self._share_pictures((await self._store.tasks.get(task_id)).result)

    async def _begin(self, task_id: str, attempts: int) -> None:
        store = self._store
        standing = await store.tasks.standing(task_id)
        if not standing or not standing.owner.startswith(WORKER_PREFIX):
            return  # a daemon has taken it back
        if not await store.tasks.hand_over(task_id, standing.owner, self._name):
            return
        if standing.owner != QUEUED:
            task = await store.tasks.get(task_id)
            paid = await store.approvals.paid_by(task_id, task.created_at - CLOCK_SKEW)
            if paid or await may_have_submitted(store, task, None):
                await self._tasks.end_waiting(task, interrupted("error"))
                return
            if attempts >= MAX_ATTEMPTS:
                await self._tasks.end_waiting(
                    task, TaskEnd("error", f"{attempts} workers died while they ran this task.")
                )
                return
            await store.tasks.rewind(_from_the_start(task))
        await (await self._tasks.go_on(task_id, ["running"], begin, None)).wait()

    async def _approve(self, task: Task, order: WorkOrder, attempts: int) -> None:
        assert order.yes
        approval = await self._store.approvals.get(order.yes[0])
        if not attempts or approval.state == "pending":
            await self._runtime.approvals.approve(*order.yes, not_a_payment=order.not_a_payment)
        elif task.result.status == "needs_human" and task.result.approval and task.result.approval.id == approval.id:
            await self._tasks.end_waiting(task, end_on(approval) if approval.outcome else interrupted("error"))

    async def _fail(self, task_id: str, error: Exception) -> WorkerReply:
        message = str(error)
        if not isinstance(error, OpenFangError):
            log.error("task %s failed", task_id, exc_info=error)
            message = f"Something broke on {self._name} ({type(error).__name__}). See its log."
        standing = await self._store.tasks.standing(task_id)
        if standing and standing.status == "running" and standing.owner.startswith(WORKER_PREFIX):
            await self._tasks.end_waiting(await self._store.tasks.get(task_id), TaskEnd("error", message))
        return WorkerReply(error=message, is_users_error=isinstance(error, UserError))

    @contextlib.asynccontextmanager
    async def _turn_at_sites(self, task: Task) -> AsyncIterator[None]:
        file = read_main_file(self._services.home)
        by_name = file.sites_in(task.spec.request).values()
        sites = {site_of(url) for url in [*by_name, *(f"//{host}" for host in hosts_named(task) if ":" not in host)]}
        while not await self._store.workers.take_turn(self._name, task.id, sites, file.workers.per_site):
            await asyncio.sleep(TURN_SECONDS)
        try:
            yield
        finally:
            await self._store.workers.end_turn(task.id)

    @contextlib.asynccontextmanager
    async def _holding_profile(self, task: Task) -> AsyncIterator[None]:
        """The queue's lock keeps every other worker off the profile meanwhile."""
        if profile := task.spec.profile:
            await self._logins.pull(profile, close_tabs=True)
        yield
        if profile:
            await self._logins.push(profile)

    async def _share_pictures(self, result: TaskResult) -> None:
        shown = [*result.screenshots, *(step.picture for step in result.trace)]
        for path in filter(None, [*shown, result.approval.screenshot if result.approval else None]):
            with contextlib.suppress(OSError):  # another worker took it, and has shared it
                image = await asyncio.to_thread(Path(path).read_bytes)
                await self._store.parcels.put(PICTURE, picture_name(path), image)


def _from_the_start(task: Task) -> Task:
    result = TaskResult(ok=False, id=task.id, status="running", usage=task.result.usage, warnings=[TAKEN_UP])
    conversation = task.conversation.model_copy(update={"steps": [], "cursor": None})
    briefed = takewhile(lambda entry: isinstance(entry, Read) and not entry.page, task.journal.entries)
    return task.model_copy(
        update={"result": result, "conversation": conversation, "journal": Journal(entries=list(briefed))}
    )
