"""A chat message is the answer to what the chat's last task waits for, or else a new task."""

import asyncio
from weakref import WeakValueDictionary

from openfang.config import Shell
from openfang.core.answers import is_go_on, is_no, is_one_time_code, is_yes
from openfang.core.approvals import Approval
from openfang.core.results import TaskResult, TaskWarning
from openfang.core.secret_answers import looks_like_credentials
from openfang.core.tasks import Task, TaskSpec
from openfang.runtime.approvals import Approvals
from openfang.runtime.execution import RESUMABLE
from openfang.runtime.tasks import Tasks


def _may_sign_in(text: str) -> bool:
    return looks_like_credentials(text) or is_one_time_code(text) or "password" in text.lower()


class Chats:
    def __init__(self, tasks: Tasks, approvals: Approvals) -> None:
        self._tasks = tasks
        self._approvals = approvals
        self._store = tasks.services.store
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def last_task(self, chat: str) -> Task | None:
        rows = await self._store.tasks.recent(chat=chat, limit=1)
        return await self._store.tasks.get(rows[0].id) if rows else None

    def turn(self, chat: str) -> asyncio.Lock:
        """Held while a message is handled, so that a chat does one thing at a time."""
        return self._turns.setdefault(chat, asyncio.Lock())

    async def send(self, spec: TaskSpec, shell: Shell | None, shown: str | None) -> TaskResult:
        """`shown` is the approval that the person had seen when they wrote this."""
        assert spec.chat
        last = await self.last_task(spec.chat)
        if last and (running := self._tasks.running.get(last.id)):
            await running.result()
            last = await self.last_task(spec.chat)
        if last and (result := await self._answer(last, spec.request, shell, shown)):
            return result
        return await (await self._tasks.start(spec, shell)).result()

    async def _answer(self, last: Task, text: str, shell: Shell | None, shown: str | None) -> TaskResult | None:
        result = last.result
        if result.status != "needs_human":
            resumes = result.status in RESUMABLE and is_go_on(text)
            return await (await self._tasks.resume(last.id, shell)).result() if resumes else None
        if result.need_human == "payment" and result.approval:
            return await self._answer_approval(last, result.approval, text, shell, shown)
        if result.need_human == "question" and text.lower() != "cancel":
            return await (await self._tasks.resume(last.id, shell, text)).result()
        if is_go_on(text) or is_yes(text):
            return await (await self._tasks.resume(last.id, shell)).result()
        if result.need_human == "login" and _may_sign_in(text):
            return await (await self._tasks.resume(last.id, shell, text)).result()
        cancelled = await self._tasks.cancel(last.id)
        return cancelled if is_no(text) else None

    async def _answer_approval(
        self, last: Task, approval: Approval, text: str, shell: Shell | None, shown: str | None
    ) -> TaskResult | None:
        if (state := (await self._store.approvals.get(approval.id)).state) != "pending":
            ended = await self._tasks.end_waiting(last, "error", f"That approval is {state}, so it was not answered.")
            return ended if is_yes(text) or is_no(text) else None
        if not is_yes(text):  # anything but a clear yes is a no
            rejected = await self._approvals.reject(approval.id, "chat")
            return rejected.result if is_no(text) else None
        if approval.kind != "checkout" and shown != approval.id:
            message = (
                "That yes was written before this question was shown, so it does not count. "
                f"Send it again, or run `openfang approvals approve {approval.id}`."
            )
            return last.result.model_copy(update={"warnings": [TaskWarning(code="early_yes", message=message)]})
        return (await self._approvals.approve(approval.id, "chat", shell)).result
