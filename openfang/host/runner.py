"""Starts, resumes, steers and cancels tasks."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import Protocol

from openfang.core.approvals import Channel
from openfang.core.data import new_id, now
from openfang.core.errors import OpenFangError, UserError
from openfang.core.events import ApprovalChanged, TaskStopped, UserSaid
from openfang.core.journal import Finished, Journal
from openfang.core.results import Status, TaskResult
from openfang.core.tasks import QUEUED, WORKER_PREFIX, Task, TaskSpec
from openfang.host.briefing import briefing, build_model
from openfang.host.config import Config, Shell
from openfang.host.config.hands import update_hand
from openfang.host.ledger import abandon_orphans
from openfang.host.lifecycle import RESUMABLE, Prelude, begin, can_go_on, run_to_next_stop
from openfang.host.models.choice import choose_model
from openfang.host.payments import last_approval, may_have_submitted, with_payments
from openfang.host.provenance import is_about_page
from openfang.host.resuming import after_answer
from openfang.host.services import Services
from openfang.host.store.database import StoreError
from openfang.host.task import STOPPED, RunningTask, TaskEnd, interrupted
from openfang.host.tools.catalogue import tools_named
from openfang.host.tools.tool import Tool
from openfang.system.processes import is_alive, this_process

PAYMENT_SECONDS = 120  # longer than any payment takes, short of a bank's check
POLL_SECONDS = 0.05
ELSEWHERE_POLL_SECONDS = 0.5


class Started(Protocol):
    """A task under way, here or on a worker."""

    @property
    def id(self) -> str: ...

    async def wait(self) -> TaskResult: ...


class Fleet(Protocol):
    """Runs tasks in other processes."""

    @property
    def is_waiting(self) -> bool: ...

    async def takes(self, task: Task, config: Config) -> bool: ...

    async def send(
        self,
        task: Task,
        *,
        answer: str | None = None,
        yes: tuple[str, Channel] | None = None,
        not_a_payment: bool = False,
    ) -> Started:
        """To begin, or to go on after an answer or after the yes to an approval."""

    async def has(self, task_id: str) -> bool:
        """Whether the task is queued, or running on a worker."""

    async def wait_for(self, task_id: str) -> None: ...

    async def steer(self, task_id: str, text: str) -> None: ...

    async def cancel(self, task_id: str, answer: str) -> TaskResult: ...


class TaskRunner:
    def __init__(self, services: Services, extra_tools: Sequence[Tool] = ()) -> None:
        self.services = services
        self.running: dict[str, RunningTask] = {}
        self.observers: list[Callable[[Task], Awaitable[None]]] = []  # told each time that a task stops
        self.owner = this_process()
        self.fleet: Fleet | None = None
        self._extra_tools = extra_tools
        self._shells: dict[str, Shell] = {}  # of tasks that wait; keys in them are never stored
        self._unstored: dict[str, Task] = {}  # they stopped while the database could not be written

    async def start(self, spec: TaskSpec, shell: Shell | None = None, task_id: str | None = None) -> Started:
        config = self.services.config(shell, spec.hand)
        await self._activate(config, spec)
        await self.services.toolkit.admit(spec, config)
        choice = await choose_model(config, spec.model, spec.base_url)
        request = await self.services.without_secrets(spec.request, spec.url or await self._page_meant(spec))
        task_id = task_id or new_id()
        conversation, journal = await briefing(self.services, config, spec, request)
        task = Task(
            id=task_id,
            spec=spec.model_copy(update={"request": request, "model": choice.name, "base_url": choice.base_url}),
            conversation=conversation,
            journal=journal,
            result=TaskResult(ok=False, id=task_id, status="running"),
            created_at=now(),
        )
        if self.fleet and await self.fleet.takes(task, config):
            await self.services.store.tasks.add(task, QUEUED)
            return await self.fleet.send(task)
        running = await self._prepare(task, config)
        await self.services.store.tasks.add(task, self.owner)
        return await self._launch(running, begin)

    async def go_on(
        self, task_id: str, statuses: Collection[Status], prelude: Prelude, shell: Shell | None
    ) -> RunningTask:
        """Take a stopped task up again. `prelude` tells it what happened meanwhile."""
        store = self.services.store
        task = await store.tasks.get(task_id)
        config = self.services.config(self._shells.get(task_id, shell), task.spec.hand)
        if any(other.record.page_key == task.page_key for other in self.running.values()):
            raise UserError(f"Task {task_id}, or another in its chat, is running.", fix="Wait for it, or cancel it.")
        if not await store.tasks.claim(task_id, self.owner, statuses):
            raise UserError(f"Task {task_id} is not waiting for that: its status is {task.result.status}.")
        try:
            running = await self._prepare(task, config)
        except OpenFangError:
            await store.tasks.save(task)  # it stays as it was
            raise
        return await self._launch(running, prelude)

    async def resume(self, task_id: str, shell: Shell | None = None, answer: str = "") -> Started:
        """Go on after a limit, a failure, a sign-in, a challenge, or with the answer to a question."""
        task = await self.services.store.tasks.get(task_id)
        waiting = task.result
        if waiting.status == "needs_human" and waiting.need_human == "payment" and waiting.approval:
            fix = f"Run `openfang approvals approve {waiting.approval.id}`, or reject it."
            raise UserError(f"Task {task_id} waits for an approval.", fix=fix)
        config = self.services.config(shell, task.spec.hand)
        if waiting.status != "running" and self.fleet and await self.fleet.takes(task, config):
            return await self.fleet.send(task, answer=answer)
        ended = (waiting.status,) if can_go_on(waiting) else RESUMABLE
        return await self.go_on(task_id, ("needs_human", *ended), lambda run: after_answer(run, waiting, answer), shell)

    async def result_within(self, task_id: str, seconds: float) -> TaskResult:
        """Its whole result, or else one that says `running`."""
        if running := self.running.get(task_id):
            await asyncio.wait([running.job], timeout=seconds)
            if running.job.done():
                return await running.wait()
            return running.result.model_copy(update={"ok": False, "status": "running"})
        deadline = time.monotonic() + seconds
        while (result := (await self.services.store.tasks.get(task_id)).result).status == "running":  # elsewhere
            if time.monotonic() >= deadline:
                break
            await asyncio.sleep(min(seconds, ELSEWHERE_POLL_SECONDS))
        return result

    async def steer(self, task_id: str, text: str) -> None:
        if self.fleet and await self.fleet.has(task_id):
            return await self.fleet.steer(task_id, text)
        if not (running := self.running.get(task_id)):
            raise UserError(f"Task {task_id} is not running.")
        url = running.url
        said = await self.services.without_secrets(text, url if is_about_page(text, url) else None)
        running.hear(said)
        running.steering.append(said)
        return running.emit(UserSaid(text=said))

    async def cancel(self, task_id: str, answer: str = STOPPED.answer, channel: Channel | None = None) -> TaskResult:
        """End a task. A payment that was sent cannot be called back, so this waits for it and gives its outcome."""
        store, deadline = self.services.store, time.monotonic() + PAYMENT_SECONDS
        if task_id not in self.running:
            status = (await store.tasks.get(task_id)).result.status
            if status not in ("running", "needs_human"):
                raise UserError(f"Task {task_id} is not under way: its status is {status}.")
        while True:
            if running := self.running.get(task_id):
                running.stop(TaskEnd("cancelled", answer))
                if (result := await running.wait()).status != "needs_human":
                    return result
            elif self.fleet and await self.fleet.has(task_id):
                await self.fleet.cancel(task_id, answer)
            task = await store.tasks.get(task_id)
            if task.result.status == "needs_human":
                await self.call_off_approvals(task, channel)
                await self.wait_for_payment(task)
                if ended := await self.end_if_waiting(task_id, TaskEnd("cancelled", answer), channel):
                    return ended
            elif task.result.status != "running":
                return task.result
            elif time.monotonic() > deadline or await self._runs_in_another_program(task_id):
                raise UserError(f"Task {task_id} is running in another program.", fix="Stop it there.")
            await asyncio.sleep(POLL_SECONDS)

    async def wait_for_payment(self, task: Task) -> None:
        """Wait until the yes that the task waits for has been carried out, in whichever process."""
        if task.result.need_human != "payment" or not task.result.approval:
            return
        store, deadline = self.services.store, time.monotonic() + PAYMENT_SECONDS
        while (await store.approvals.get(task.result.approval.id)).state in ("approved", "dispatched"):
            if (await store.tasks.get(task.id)).result.need_human != "payment":
                return  # the bank wants a word with the person
            if time.monotonic() > deadline:
                raise OpenFangError(f"Task {task.id} is still paying.", fix="See `openfang approvals list --all`.")
            await abandon_orphans(store)
            await asyncio.sleep(POLL_SECONDS)

    async def next_stop(self, task_id: str) -> TaskResult:
        """The task's result once it is not running, wherever it runs."""
        while (result := (await self.services.store.tasks.get(task_id)).result).status == "running":
            await self.report_interrupted()
            await asyncio.sleep(POLL_SECONDS)
        return result

    async def end_if_waiting(self, task_id: str, end: TaskEnd, channel: Channel | None = None) -> TaskResult | None:
        """End a task that waits for a person. Return None if somebody else has ended it, or taken it up."""
        stored = self.services.store.tasks
        if not await stored.claim(task_id, self.owner, ["needs_human"]):
            return None
        task = await stored.get(task_id)
        try:
            return await self.end_waiting(task, end, channel)
        except StoreError:
            waiting = task.result.model_copy(update={"status": "needs_human"})
            self._unstored[task_id] = task.model_copy(update={"result": waiting})
            raise

    async def end_waiting(self, task: Task, end: TaskEnd, channel: Channel | None = None) -> TaskResult:
        """End a task that no process is running, and withdraw its question."""
        services, status, answer = self.services, end.status, end.answer
        emit = services.bus.emitter(task.page_key, task.id)
        await self.call_off_approvals(task, channel)
        ok, approval = status == "done", await last_approval(services, task)
        fields = {"ok": ok, "status": status, "answer": answer, "error": None if ok else answer, "approval": approval}
        fields["submitted"] = await may_have_submitted(services.store, task, approval)
        result = task.result.model_copy(update=fields | {"need_human": None})
        result = await with_payments(services.store, task, result, was_cut_short=True)
        journal = Journal(
            entries=[
                *task.journal.entries,
                Finished(status=result.status, was_interrupted=end.was_interrupted),
            ]
        )
        task = task.model_copy(update={"result": result, "journal": journal})
        await services.store.tasks.save(task)
        self._shells.pop(task.id, None)
        if not task.spec.chat:
            await services.toolkit.release(task.page_key)
        emit(TaskStopped(result=result))
        await services.bus.flush()
        await self.tell_observers(task)
        return result

    async def call_off_approvals(self, task: Task, channel: Channel | None) -> None:
        """The one that it waits for, and any that took that one's place."""
        ledger, emit = self.services.store.approvals, self.services.bus.emitter(task.page_key, task.id)
        open_ones = [asked for asked in await ledger.list(pending_only=True) if asked.task_id == task.id]
        for asked in filter(None, [task.result.approval, *open_ones]):
            if called_off := await ledger.call_off(asked.id, channel):
                emit(ApprovalChanged(approval=called_off))

    async def store_unstored(self) -> None:
        for task in list(self._unstored.values()):
            await self.services.store.tasks.save(task)
            self._unstored.pop(task.id, None)
            await self.tell_observers(task)

    async def report_interrupted(self) -> None:
        """End the tasks whose process died."""
        store = self.services.store
        for task_id, owner in (await store.tasks.running()).items():
            if not owner.startswith(WORKER_PREFIX) and not is_alive(owner, is_local=store.database.is_sqlite):
                await self.end_waiting(await store.tasks.get(task_id), interrupted("error"))

    async def close(self) -> None:
        for running in list(self.running.values()):
            running.stop(interrupted("cancelled"))
            with contextlib.suppress(OpenFangError):
                await running.wait()

    async def tell_observers(self, task: Task) -> None:
        for observer in self.observers:
            await observer(task)

    async def _runs_in_another_program(self, task_id: str) -> bool:
        """Whether it runs in a program that we cannot stop, such as one that uses the Python API."""
        standing = await self.services.store.tasks.standing(task_id)
        if not standing or standing.status != "running" or standing.owner == self.owner:
            return False
        return not (self.fleet and standing.owner.startswith(WORKER_PREFIX))

    async def _page_meant(self, spec: TaskSpec) -> str | None:
        """Return the address at which the chat left off, unless this message turns to another site."""
        earlier = await self.services.store.tasks.exchanges(spec.chat, 1) if spec.chat else []
        return next((last.url for last in earlier if is_about_page(spec.request, last.url)), None)

    async def _activate(self, config: Config, spec: TaskSpec) -> None:
        hand = config.hand
        hand.require(config.shell.environ)
        if hand.choices.active is False and spec.mode != "chat":
            raise UserError(f"The hand {spec.hand} is switched off.", fix=f"Run `openfang hand activate {spec.hand}`.")
        if hand.choices.active is None and spec.mode == "chat":
            await asyncio.to_thread(update_hand, config.home, spec.hand, active=True)

    async def _prepare(self, record: Task, config: Config) -> RunningTask:
        toolkit = self.services.toolkit
        model = build_model(await choose_model(config, record.spec.model, record.spec.base_url), config, toolkit)
        tools = [*tools_named(config.hand.manifest.tools, toolkit.tools), *self._extra_tools]
        return toolkit.new_task(record, config, model, tools)

    async def _launch(self, task: RunningTask, prelude: Prelude) -> RunningTask:
        async def run() -> TaskResult:
            self._shells.pop(task.id, None)
            try:
                result = await run_to_next_stop(task, prelude)
            except StoreError:
                self._unstored[task.id] = task.record
                raise
            finally:
                del self.running[task.id]
            if result.status == "needs_human":
                self._shells[task.id] = task.config.shell
            await self.tell_observers(task.record)
            return result

        self.running[task.id], task.job = task, asyncio.create_task(run())
        await asyncio.sleep(0)  # a job that is cancelled before its first turn would never store its end
        return task
