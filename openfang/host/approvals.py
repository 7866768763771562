"""A person's yes or no, from any interface, and what it does to the task that waits for it."""

import asyncio
from dataclasses import dataclass

from openfang.core.approvals import Approval, Channel
from openfang.core.errors import OpenFangError, UserError
from openfang.core.events import ApprovalChanged, Event
from openfang.core.results import Status, TaskResult
from openfang.core.tasks import Task
from openfang.host import ledger
from openfang.host.briefing import task_policy
from openfang.host.config import Shell
from openfang.host.payments import end_on, record_order, result_of
from openfang.host.resuming import after_approval
from openfang.host.runner import TaskRunner
from openfang.host.task import RunningTask, TaskEnd, interrupted
from openfang.host.toolkit import CarriedOut

DECLINED = {
    "checkout": "Understood. Cart has been populated but I will not proceed to checkout. "
    "Item remains in cart for your manual review.\n\nSession saved. You can resume this cart at: {url}",
    "payment": "Understood. I did not pay.\n\nSession saved. You can resume this cart at: {url}",
    "submit": "Understood. I did not send it.\n\nSession saved. You can resume at: {url}",
}
CLOSING_SECONDS = 20  # for a payment under way; a daemon that is told to stop has 30 in all
LAST_WORD_SECONDS = 5


@dataclass(frozen=True)
class AnsweredApproval:
    approval: Approval
    result: TaskResult | None  # of its task, at the next stop


class Approvals:
    def __init__(self, tasks: TaskRunner) -> None:
        self._tasks = tasks
        self._services = tasks.services
        self._under_way: dict[asyncio.Task[AnsweredApproval], str] = {}
        self._carried_out_here: dict[str, str] = {}  # the page's key for each approval
        self._settled: set[str] = set()
        self._is_closing = False

    @property
    def is_busy(self) -> bool:
        return bool(self._under_way)

    async def get(self, approval_id: str) -> Approval:
        return await self._services.store.approvals.get(approval_id)

    async def approve(
        self, approval_id: str, channel: Channel, shell: Shell | None = None, *, not_a_payment: bool = False
    ) -> AnsweredApproval:
        """Carry the held action out and let its task go on. A caller that leaves does not interrupt the payment."""
        job = asyncio.create_task(self._approve(approval_id, channel, shell, not_a_payment))
        self._under_way[job] = approval_id
        job.add_done_callback(self._under_way.pop)
        return await asyncio.shield(job)

    async def reject(self, approval_id: str, channel: Channel) -> AnsweredApproval:
        asked, task = await self._with_task(approval_id)
        emit = self._services.bus.emitter(asked.session, asked.task_id)
        approval = await ledger.record_no(self._services.store, approval_id, channel, emit)
        if task is None:
            return AnsweredApproval(approval, None)
        status: Status = "done" if task.spec.chat else "cancelled"
        answer = DECLINED[approval.kind].format(url=approval.url)
        return AnsweredApproval(approval, await self._tasks.end_waiting(task, TaskEnd(status, answer)))

    async def settle(self, approval_id: str, channel: Channel, *, paid: bool) -> Approval:
        """A person has looked at the shop, and says how a payment that is `unknown` ended."""
        services = self._services
        # "Not paid" makes room under the caps, so it needs a channel that may approve.
        ledger.require_channel(channel, services.config().policy(), "Settling a payment")
        approval = await services.store.approvals.settle(approval_id, channel, paid=paid)
        if approval is None:
            current = await self.get(approval_id)
            raise UserError(
                f"Approval {approval_id} is a {current.kind} that is {current.state}.",
                fix="Only a payment that is unknown can be settled.",
            )
        await record_order(services.store, approval)
        await self._correct_task(approval)
        services.bus.emitter(approval.session, approval.task_id)(ApprovalChanged(approval=approval))
        return approval

    async def wait_for(self, approval_id: str) -> None:
        """Wait until a yes that this process has taken is carried out, and its task has come to its next stop."""
        if jobs := [job for job, theirs in self._under_way.items() if theirs == approval_id]:
            await asyncio.wait(jobs)

    async def close(self) -> None:
        """Stops the tasks. A payment under way gets a while to end first, since closing its page loses its outcome."""
        self._is_closing = True
        await self._tasks.close()
        await self._wait_for_own(CLOSING_SECONDS)
        for key in list(self._carried_out_here.values()):
            await self._services.toolkit.release(key)
        await self._wait_for_own(LAST_WORD_SECONDS)
        await self._tasks.close()

    async def end_orphaned_tasks(self) -> None:
        """End each task that waits for an approval which can no longer be given."""
        store, settled_before, self._settled = self._services.store, self._settled, set()
        for row in await store.tasks.recent(statuses=["needs_human"], limit=1000):
            task = await store.tasks.get(row.id)
            if task.result.need_human != "payment" or not task.result.approval:
                continue
            approval = await store.approvals.get(task.result.approval.id)
            if approval.state in ("pending", "approved", "dispatched") or approval.id in self._under_way.values():
                continue
            self._settled.add(approval.id)  # whoever settled it may be about to go on with the task, or have died
            if approval.state in ("expired", "unknown") or approval.id in settled_before:
                await self._tasks.end_waiting(task, end_on(approval))

    async def _wait_for_own(self, seconds: float) -> None:
        if jobs := [job for job, approval_id in self._under_way.items() if approval_id in self._carried_out_here]:
            await asyncio.wait(jobs, timeout=seconds)

    async def _correct_task(self, settled: Approval) -> None:
        """A task that ended on "may have been placed" now says what became of the order."""
        tasks = self._services.store.tasks
        if not settled.task_id or not await tasks.exists(settled.task_id):
            return
        task = await tasks.get(settled.task_id)
        result = task.result
        if result.status in ("running", "needs_human") or not result.approval or result.approval.id != settled.id:
            return
        end, ok = end_on(settled), settled.has_paid
        fields = {"ok": ok, "status": end.status, "error": None if ok else end.answer, "approval": settled}
        fields["answer"] = f"{end.answer}\n\nBefore that: {result.answer}"
        await tasks.save(task.model_copy(update={"result": result.model_copy(update=fields)}))

    async def _with_task(self, approval_id: str) -> tuple[Approval, Task | None]:
        approval = await self._services.store.approvals.get(approval_id)
        if approval.state == "pending" and (running := self._tasks.running.get(approval.task_id or "")):
            await running.wait()  # it has asked, and is storing its pause
        if approval.state == "pending" and approval.task_id and self._tasks.fleet:
            await self._tasks.fleet.wait_for(approval.task_id)
        return approval, await self._services.store.tasks.get(approval.task_id) if approval.task_id else None

    async def _approve(
        self, approval_id: str, channel: Channel, shell: Shell | None, not_a_payment: bool
    ) -> AnsweredApproval:
        services = self._services
        asked, task = await self._with_task(approval_id)
        config = services.config(shell, task.spec.hand if task else "browser")
        if task and (fleet := self._tasks.fleet) and await fleet.takes(task, config):
            result = await (await fleet.send(task, yes=(approval_id, channel), not_a_payment=not_a_payment)).wait()
            return AnsweredApproval(await self.get(approval_id), result)
        publish = services.bus.emitter(asked.session, asked.task_id)
        meanwhile: list[Event] = []

        def emit(event: Event) -> None:
            meanwhile.append(event)
            publish(event)

        policy = task_policy(task, config) if task else config.policy()
        is_first = approval_id not in self._carried_out_here  # of two yeses at once
        self._carried_out_here[approval_id] = asked.session
        try:
            done = await services.toolkit.approve(approval_id, channel, policy, emit, not_a_payment=not_a_payment)
            approval = done.approval
            await record_order(services.store, approval)
            started = task and await self._take_up(task, done, meanwhile, shell)
        finally:
            if is_first:
                del self._carried_out_here[approval_id]
        if task is None:
            return AnsweredApproval(approval, None)
        return AnsweredApproval(approval, await (started.wait() if started else self._tasks.next_stop(task.id)))

    async def _take_up(
        self, task: Task, done: CarriedOut, meanwhile: list[Event], shell: Shell | None
    ) -> RunningTask | None:
        """Let the task go on. None if it does not: it was cancelled meanwhile, or this process is ending."""
        tasks, stored = self._tasks, self._services.store.tasks
        approval = done.approval
        if approval.state == "rejected":  # called off before the click
            await tasks.call_off_approvals(task, approval.channel)
            await tasks.end_if_waiting(task.id, TaskEnd("cancelled", result_of(approval).answer))
            return None
        if self._is_closing:
            end = TaskEnd("cancelled", "OpenFang stopped.") if approval.may_have_paid else interrupted("cancelled")
            await tasks.end_if_waiting(task.id, end)
            return None
        try:
            return await tasks.go_on(
                task.id, ["needs_human"], lambda run: after_approval(run, approval, meanwhile, done.happened), shell
            )
        except OpenFangError as error:  # such as a model's key that this shell lacks
            if approval.may_have_paid:
                await tasks.end_if_waiting(task.id, TaskEnd("error", str(error)))
            elif (await stored.get(task.id)).result.status == "needs_human":
                raise
            return None
