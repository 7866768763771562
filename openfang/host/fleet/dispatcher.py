"""The daemon's side: sends tasks to workers while any is alive, and follows them."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import timedelta

from cryptography.fernet import Fernet

from openfang.core.approvals import Channel
from openfang.core.data import now
from openfang.core.errors import OpenFangError, UserError
from openfang.core.hosts import site_of
from openfang.core.policy import ATTACHED_PROFILE
from openfang.core.results import TaskResult
from openfang.core.secrets import PLACEHOLDER
from openfang.core.tasks import QUEUED, WORKER_PREFIX, Task
from openfang.core.urls import hosts_in
from openfang.host.briefing import hosts_named
from openfang.host.config import Config
from openfang.host.config.main_file import read_main_file
from openfang.host.fleet.orders import NOTE, REPLY, STOP, Settings, WorkerReply, WorkOrder
from openfang.host.fleet.queue import Queue
from openfang.host.fleet.shared import Logins, fleet_cipher
from openfang.host.ledger import abandon
from openfang.host.runtime import Runtime, every
from openfang.host.store.fleet import PICTURE, picture_name
from openfang.host.task import TaskEnd, interrupted
from openfang.system.files import write_atomically
from openfang.system.processes import this_process

POLL_SECONDS = 0.1
SWEEP_SECONDS = 2
LEASES_WITHOUT_WORKERS = 2  # time for a service manager to start one again
NO_WORKER = "No worker was there to do it. Start `openfang worker`, or ask again and this daemon will do it."


@dataclass
class Sent:
    """A task that a worker has, or will take."""

    id: str
    stopped: asyncio.Task[TaskResult]

    async def wait(self) -> TaskResult:
        return await asyncio.shield(self.stopped)


class Dispatcher:
    def __init__(self, runtime: Runtime, queue: Queue) -> None:
        self._tasks = runtime.tasks
        self._services = runtime.services
        self._store = runtime.store
        self._queue = queue
        self._keyed: tuple[Fernet, Logins] | None = None
        self._sent: dict[str, Sent] = {}  # by order
        self._replies: dict[str, asyncio.Future[WorkerReply]] = {}  # by order
        self._last_event: dict[str, int] = {}  # by task
        self._saw_worker = time.monotonic()

    @classmethod
    @contextlib.asynccontextmanager
    async def serve(cls, runtime: Runtime) -> AsyncIterator[None]:
        async with Queue.open(runtime.store) as queue:
            runtime.tasks.fleet = dispatcher = cls(runtime, queue)
            chores: list[asyncio.Task[object]] = [
                asyncio.create_task(every(POLL_SECONDS, dispatcher._follow)),
                asyncio.create_task(every(SWEEP_SECONDS, dispatcher._sweep)),
            ]
            try:
                yield
            finally:
                runtime.tasks.fleet = None
                chores += [sent.stopped for sent in dispatcher._sent.values()]
                for chore in chores:
                    chore.cancel()
                await asyncio.wait(chores)

    @property
    def is_waiting(self) -> bool:
        return bool(self._sent)

    async def takes(self, task: Task, config: Config) -> bool:
        """Whether a worker gets the task. A chat, a window, a secret by reference and an open page keep it here."""
        spec = task.spec
        is_local = spec.chat or spec.secrets or spec.profile == ATTACHED_PROFILE or not config.browser.headless
        if is_local or self._services.toolkit.holds(task.page_key) or not await self._store.workers.alive():
            return False
        if await self._may_need_a_command(task, config):
            return False
        await self._keys()
        return True

    async def _may_need_a_command(self, task: Task, config: Config) -> bool:
        """Whether the task names a vault entry that has a command, or its site. That command runs only here."""
        entries = [entry for entry in await asyncio.to_thread(self._services.vault.entries) if entry.program]
        said = task.spec.model_dump_json()
        by_name = [url for name, url in config.file.sites.items() if name.casefold() in said.casefold()]
        sites = {site_of(f"https://{host}") for host in [*hosts_named(task), *hosts_in(" ".join(by_name))]}
        names = PLACEHOLDER.findall(said)
        return any(entry.name in names or not sites.isdisjoint(map(site_of, entry.origins)) for entry in entries)

    async def send(
        self,
        task: Task,
        *,
        answer: str | None = None,
        yes: tuple[str, Channel] | None = None,
        not_a_payment: bool = False,
    ) -> Sent:
        services, profile = self._services, task.spec.profile
        cipher, logins = await self._keys()
        settings = await asyncio.to_thread(Settings.of, services.home, services.vault, task.spec.hand)
        order = WorkOrder(
            settings=settings, own_ports=services.own_ports, answer=answer, yes=yes, not_a_payment=not_a_payment
        )
        if profile:
            await logins.push(profile)
        standing, last_event = await self._store.tasks.standing(task.id), await self._store.events.last_id()
        holder = standing.owner if standing and standing.owner in await self._store.workers.alive() else None
        await self._queue.put(
            task.id,
            cipher.encrypt(order.model_dump_json().encode()).decode(),
            lock=f"profile:{profile}" if profile else task.page_key,
            worker=holder,
            urgent=task.result.status != "running",
        )
        self._last_event[task.id] = last_event
        self._replies[order.id] = asyncio.get_running_loop().create_future()
        self._sent[order.id] = Sent(task.id, asyncio.create_task(self._await_stop(order.id, task.id, logins)))
        return self._sent[order.id]

    async def has(self, task_id: str) -> bool:
        task = await self._store.tasks.standing(task_id)
        return bool(task and task.status == "running" and task.owner.startswith(WORKER_PREFIX))

    async def wait_for(self, task_id: str) -> None:
        while await self.has(task_id):
            await asyncio.sleep(POLL_SECONDS)

    async def steer(self, task_id: str, text: str) -> None:
        cipher, _ = await self._keys()
        unread = await self._store.parcels.take(NOTE, [task_id])
        lines = [*map(cipher.decrypt, unread.values()), text.encode()]
        await self._store.parcels.put(NOTE, task_id, cipher.encrypt(b"\n".join(lines)))

    async def cancel(self, task_id: str, answer: str) -> TaskResult:
        await self._store.parcels.put(STOP, task_id, answer.encode())
        while await self.has(task_id):
            await self._end_if_unheld(task_id, TaskEnd("cancelled", answer))
            await asyncio.sleep(POLL_SECONDS)
        await self._store.parcels.take(STOP, [task_id])
        return (await self._store.tasks.get(task_id)).result

    async def _keys(self) -> tuple[Fernet, Logins]:
        if not self._keyed:
            cipher = await fleet_cipher(self._services.home, self._store)
            self._keyed = self._keyed or (cipher, Logins(self._services, cipher))
        return self._keyed

    async def _await_stop(self, order_id: str, task_id: str, logins: Logins) -> TaskResult:
        try:
            if (reply := await self._replies[order_id]).error:
                raise (UserError if reply.is_users_error else OpenFangError)(reply.error)
            task = await self._store.tasks.get(task_id)
            if task.spec.profile:
                await logins.pull(task.spec.profile, close_tabs=False)
            await self._tasks.tell_observers(task)
            screenshots = [await self._bring_here(path) for path in task.result.screenshots]
            return task.result.model_copy(update={"screenshots": screenshots})
        finally:
            del self._sent[order_id], self._replies[order_id]
            self._last_event.pop(task_id, None)

    async def _bring_here(self, screenshot: str) -> str:
        path = self._services.home.screenshots / picture_name(screenshot)
        if not path.exists() and (image := await self._store.parcels.get(PICTURE, path.name)):
            await asyncio.to_thread(write_atomically, path, image)
        return str(path)

    async def _follow(self) -> None:
        if not self._replies:
            return
        replies = await self._store.parcels.take(REPLY, list(self._replies))
        try:
            await self._relay_events()
        finally:
            for order_id, reply in replies.items():
                self._answer(order_id, WorkerReply.model_validate_json(reply))

    async def _relay_events(self) -> None:
        if self._last_event and self._services.bus.has_listeners:
            for event_id, logged in (await self._store.events.after(dict(self._last_event))).items():
                if logged.task_id in self._last_event:
                    self._last_event[logged.task_id] = event_id
                    self._services.bus.relay(logged, f"task:{logged.task_id}")

    def _answer(self, order_id: str, reply: WorkerReply) -> None:
        if (waiting := self._replies.get(order_id)) and not waiting.done():
            waiting.set_result(reply)

    def _lease(self) -> timedelta:
        return timedelta(seconds=read_main_file(self._services.home).workers.lease_seconds)

    async def _sweep(self) -> None:
        lease = self._lease()
        await self._queue.sweep(lease)
        if await self._store.workers.alive():
            self._saw_worker = time.monotonic()
        elif time.monotonic() - self._saw_worker > LEASES_WITHOUT_WORKERS * lease.total_seconds():
            for sealed, attempts in await self._queue.clear():
                await self._give_up(sealed, attempts)
        await self._end_jobless(lease)

    async def _give_up(self, sealed: str, attempts: int) -> None:
        cipher, _ = await self._keys()
        order, error = WorkOrder.model_validate_json(cipher.decrypt(sealed)), NO_WORKER
        if order.yes and attempts:
            await abandon(self._store, order.yes[0])
            error = (await self._store.approvals.get(order.yes[0])).outcome or error
        if order.yes or order.answer is not None:  # a task that had not begun ends for having no job
            await self._store.parcels.put(REPLY, order.id, WorkerReply(error=error).model_dump_json().encode())

    async def _end_jobless(self, older_than: timedelta) -> None:
        """End the workers' tasks that have no job. One is stored just before its job, so young ones are spared."""
        running = await self._store.tasks.running()
        theirs = {task_id for task_id, owner in running.items() if owner.startswith(WORKER_PREFIX)}
        for task_id in theirs and theirs - await self._queue.task_ids():
            task = await self._store.tasks.standing(task_id)
            if task and now() - task.updated_at > older_than:
                end = TaskEnd("error", NO_WORKER) if task.owner == QUEUED else interrupted("error")
                await self._end_if_unheld(task_id, end)

    async def _end_if_unheld(self, task_id: str, end: TaskEnd) -> None:
        """End the task if it is still in the queue, or its worker is dead."""
        tasks = self._store.tasks
        standing = await tasks.standing(task_id)
        if not standing or standing.owner in await self._store.workers.expire(self._lease()):
            return
        if await tasks.hand_over(task_id, standing.owner, this_process()):
            await self._tasks.end_waiting(await tasks.get(task_id), end)
            for order_id, sent in list(self._sent.items()):
                if sent.id == task_id:
                    self._answer(order_id, WorkerReply())
