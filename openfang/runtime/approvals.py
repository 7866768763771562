"""A person's yes or no, from any interface, and what it does to the task that waits for it."""

import asyncio
from dataclasses import dataclass

from openfang.config import Shell
from openfang.core.approvals import Approval, Channel
from openfang.core.events import Event
from openfang.core.results import Status, TaskResult
from openfang.core.tasks import Task
from openfang.runtime.briefing import task_policy
from openfang.runtime.resuming import after_approval
from openfang.runtime.tasks import Tasks
from openfang.tools.sightings import record_order

DECLINED = {
    "checkout": "Understood. Cart has been populated but I will not proceed to checkout. "
    "Item remains in cart for your manual review.\n\nSession saved. You can resume this cart at: {url}",
    "payment": "Understood. I did not pay.\n\nSession saved. You can resume this cart at: {url}",
    "submit": "Understood. I did not send it.\n\nSession saved. You can resume at: {url}",
}


@dataclass(frozen=True)
class Answered:
    approval: Approval
    result: TaskResult | None  # of its task, at the next stop


class Approvals:
    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._services = tasks.services
        self._under_way: dict[asyncio.Task[Answered], str] = {}
        self._settled: set[str] = set()

    @property
    def is_busy(self) -> bool:
        return bool(self._under_way)

    async def get(self, approval_id: str) -> Approval:
        return await self._services.store.approvals.get(approval_id)

    async def approve(self, approval_id: str, channel: Channel, shell: Shell | None = None) -> Answered:
        """Carry the held action out and let its task go on. A caller that leaves does not interrupt the payment."""
        job = asyncio.create_task(self._approve(approval_id, channel, shell))
        self._under_way[job] = approval_id
        job.add_done_callback(self._under_way.pop)
        return await asyncio.shield(job)

    async def reject(self, approval_id: str, channel: Channel) -> Answered:
        asked, task = await self._with_task(approval_id)
        emit = self._services.bus.emitter(asked.session, asked.task_id)
        approval = await self._services.sessions.reject(approval_id, channel, emit)
        if task is None:
            return Answered(approval, None)
        status: Status = "done" if task.spec.chat else "cancelled"
        answer = DECLINED[approval.kind].format(url=approval.url)
        return Answered(approval, await self._tasks.end_waiting(task, status, answer))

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
                has_paid = (approval.kind, approval.state) == ("payment", "confirmed")
                answer = approval.outcome or f"The approval is {approval.state}."
                await self._tasks.end_waiting(task, "done" if has_paid else "error", answer)

    async def _with_task(self, approval_id: str) -> tuple[Approval, Task | None]:
        approval = await self._services.store.approvals.get(approval_id)
        if approval.state == "pending" and (running := self._tasks.running.get(approval.task_id or "")):
            await running.result()  # it has asked, and is storing its pause
        if approval.state == "pending" and approval.task_id and self._tasks.fleet:
            await self._tasks.fleet.wait_for(approval.task_id)
        return approval, await self._services.store.tasks.get(approval.task_id) if approval.task_id else None

    async def _approve(self, approval_id: str, channel: Channel, shell: Shell | None) -> Answered:
        services = self._services
        asked, task = await self._with_task(approval_id)
        config = services.config(shell, task.spec.hand if task else "browser")
        if task and (fleet := self._tasks.fleet) and await fleet.takes(task, config):
            result = await (await fleet.send(task, yes=(approval_id, channel))).result()
            return Answered(await self.get(approval_id), result)
        publish = services.bus.emitter(asked.session, asked.task_id)
        meanwhile: list[Event] = []

        def emit(event: Event) -> None:
            meanwhile.append(event)
            publish(event)

        policy = task_policy(task, config) if task else config.policy()
        approval = await services.sessions.approve(approval_id, channel, policy, emit)
        session = services.sessions.get(asked.session)
        was_clicked = approval.state == "confirmed" or approval.was_only_a_step
        carried_out = session.performed[-1:] if session and was_clicked else []
        await record_order(services.store, approval)
        if task is None:
            return Answered(approval, None)

        running = await self._tasks.go_on(
            task.id, ["needs_human"], lambda run: after_approval(run, approval, meanwhile, carried_out), shell
        )
        return Answered(approval, await running.result())
