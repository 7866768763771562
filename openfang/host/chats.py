"""What a chat's message does: it answers what the chat's last task waits for, or it starts a task."""

import asyncio
from weakref import WeakValueDictionary

from openfang.core.answers import is_answer_to_approval, is_go_on, is_no, is_not_a_payment, is_one_time_code, is_yes
from openfang.core.approvals import MAY_HAVE_PAID, Approval, Channel
from openfang.core.errors import UserError
from openfang.core.results import TaskResult, TaskWarning
from openfang.core.secret_answers import looks_like_credentials
from openfang.core.tasks import Task, TaskSpec
from openfang.host.approvals import Approvals
from openfang.host.config import Shell
from openfang.host.config.hands import update_hand
from openfang.host.lifecycle import can_go_on
from openfang.host.payments import end_on
from openfang.host.runner import TaskRunner
from openfang.host.task import TaskEnd


def _is_only_an_answer(text: str, waiting: TaskResult) -> bool:
    is_secret = waiting.need_human == "login" and (is_one_time_code(text) or looks_like_credentials(text))
    return is_secret or is_answer_to_approval(text) or is_go_on(text)


def _may_sign_in(text: str) -> bool:
    return looks_like_credentials(text) or is_one_time_code(text) or "password" in text.lower()


class Chats:
    def __init__(self, tasks: TaskRunner, approvals: Approvals) -> None:
        self._tasks = tasks
        self._approvals = approvals
        self._store = tasks.services.store
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._starting = asyncio.Lock()

    async def last_task(self, chat: str) -> Task | None:
        rows = await self._store.tasks.recent(chat=chat, limit=1)
        return await self._store.tasks.get(rows[0].id) if rows else None

    def turn(self, chat: str) -> asyncio.Lock:
        """Held while a message is handled, so that a chat does one thing at a time."""
        return self._turns.setdefault(chat, asyncio.Lock())

    async def start(self, spec: TaskSpec, shell: Shell | None, task_id: str, *, if_busy: str) -> Task:
        """A request that is never taken for an answer, and never waits its turn or ends another task.

        It goes to the chat `if_busy` while its own has a task that runs or waits.
        """
        assert spec.chat
        stored = self._store.tasks
        async with self._starting:
            if await stored.exists(task_id):
                return await stored.get(task_id)
            last = await self.last_task(spec.chat)
            is_under_way = last is not None and last.result.status in ("running", "needs_human")
            if last and is_under_way and _is_only_an_answer(spec.request, last.result):
                raise UserError(
                    "That reads like an answer, and this box only starts tasks, so nothing was done.",
                    fix="Use the field or the buttons of the question.",
                )
            chat = if_busy if is_under_way or self.turn(spec.chat).locked() else spec.chat
            async with self.turn(chat):
                if last and chat == spec.chat and can_go_on(last.result) and is_go_on(spec.request):
                    started = await self._tasks.resume(last.id, shell)
                else:
                    started = await self._tasks.start(spec.model_copy(update={"chat": chat}), shell, task_id)
            return await stored.get(started.id)

    async def send(
        self, spec: TaskSpec, shell: Shell | None, shown: str | None, channel: Channel = "chat"
    ) -> TaskResult:
        """`shown` is the approval that the person had seen when they wrote this."""
        assert spec.chat
        before = await self.last_task(spec.chat)
        last = before and await self._at_its_stop(before)
        if last and (result := await self._answer(last, spec.request, shell, shown, channel)):
            return result
        news = await self._news_of_payment(before) if before else []
        if channel != "telegram":
            await self._switch_on(spec.hand, shell)
        result = await (await self._tasks.start(spec, shell)).wait()
        return result.model_copy(update={"warnings": [*news, *result.warnings]})

    async def _switch_on(self, hand: str, shell: Shell | None) -> None:
        """Opening a chat with a hand by its name asks for it. A message from a phone or the dashboard does not."""
        config = self._tasks.services.config(shell, hand)
        if config.hand.choices.active is False:
            config.hand.require(config.shell.environ)
            await asyncio.to_thread(update_hand, config.home, hand, active=True)

    async def _at_its_stop(self, task: Task) -> Task:
        """Wait for the task to stop. A yes from elsewhere may be paying on the page that a new task would take."""
        if task.result.approval:
            await self._approvals.wait_for(task.result.approval.id)
        await self._tasks.wait_for_payment(task)
        if running := self._tasks.running.get(task.id):
            await running.wait()
        return await self._store.tasks.get(task.id)

    async def _news_of_payment(self, task: Task) -> list[TaskWarning]:
        """What became of a payment that had not ended when the person wrote their message."""
        if task.result.status not in ("running", "needs_human") or not (asked := task.result.approval):
            return []
        approval = await self._store.approvals.get(asked.id)
        if approval.kind != "payment" or approval.state not in (*MAY_HAVE_PAID, "failed"):
            return []
        return [
            TaskWarning(code="earlier_payment", message=f"The payment before this message: {end_on(approval).answer}")
        ]

    async def _answer(
        self, last: Task, text: str, shell: Shell | None, shown: str | None, channel: Channel
    ) -> TaskResult | None:
        result, asked = last.result, last.result.approval
        if result.status != "needs_human":
            was_answered_elsewhere = asked is not None and asked.id == shown and asked.channel != channel
            if was_answered_elsewhere and is_answer_to_approval(text):
                return result
            resumes = can_go_on(result) and is_go_on(text)
            return await (await self._tasks.resume(last.id, shell)).wait() if resumes else None
        if result.need_human == "payment" and asked:
            return await self._answer_approval(last, asked, text, shell, shown, channel)
        if result.need_human == "question" and text.lower() != "cancel":
            return await (await self._tasks.resume(last.id, shell, text)).wait()
        if is_go_on(text) or is_yes(text):
            return await (await self._tasks.resume(last.id, shell)).wait()
        if result.need_human == "login" and _may_sign_in(text):
            return await (await self._tasks.resume(last.id, shell, text)).wait()
        cancelled = await self._tasks.cancel(last.id, channel=channel)
        return cancelled if is_no(text) else None

    async def _answer_approval(
        self, last: Task, approval: Approval, text: str, shell: Shell | None, shown: str | None, channel: Channel
    ) -> TaskResult | None:
        if (state := (await self._store.approvals.get(approval.id)).state) != "pending":
            await self._tasks.wait_for_payment(last)
            await self._tasks.end_if_waiting(
                last.id, TaskEnd("error", f"That approval is {state}, so it was not answered.")
            )
            ended = await self._tasks.next_stop(last.id)
            return ended if is_answer_to_approval(text) else None
        not_a_payment = is_not_a_payment(text)
        if not is_yes(text) and not not_a_payment:  # anything but a clear yes is a no
            rejected = await self._approvals.reject(approval.id, channel)
            return rejected.result if is_no(text) else None
        if channel == "telegram":  # where only a button is a yes
            return last.result
        if shown != approval.id and (approval.kind != "checkout" or not_a_payment):
            command = f"openfang approvals approve {approval.id}{' --not-a-payment' if not_a_payment else ''}"
            message = (
                "That yes was written before this question was shown, so it does not count. "
                f"Send it again, or run `{command}`."
            )
            return last.result.model_copy(update={"warnings": [TaskWarning(code="early_yes", message=message)]})
        return (await self._approvals.approve(approval.id, channel, shell, not_a_payment=not_a_payment)).result
