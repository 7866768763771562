"""What the owner's messages and presses do. Only a press answers an approval with a yes."""

import asyncio
import contextlib
import logging
import os
from collections.abc import Coroutine
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from openfang.core.answers import is_no, is_one_time_code
from openfang.core.data import Json, describe_invalid, now
from openfang.core.errors import OpenFangError, UserError
from openfang.core.results import TaskResult
from openfang.core.secret_answers import secrets_in_answer
from openfang.core.tasks import Task, TaskSpec
from openfang.core.text import markdown_text
from openfang.host.config import Shell
from openfang.host.resuming import question_of
from openfang.host.runtime import Runtime
from openfang.telegram.outbox import APPROVE, NOT_A_PAYMENT, REJECT, Outbox, stop_of
from openfang.telegram.seam import Messenger, Pressed, Said
from openfang.telegram.state import StateFile

COMMANDS = {
    "stop": "Stop what is running or waiting",
    "new": "Begin a new conversation",
    "watches": "List the schedules and watches",
    "help": "What I can do",
}
HELP = (
    "Tell me what to do in the browser, such as:\n\n"
    "- Find the cheapest USB-C cable on shop.example\n"
    "- Tell me when the studio headphones drop below $200\n\n"
    "I ask with buttons before I pay. /stop stops a task, /new begins a new conversation, "
    "and /watches lists what I watch."
)
USE_THE_BUTTONS = "An approval is waiting, and only its buttons answer it. Press one, or send /stop to drop it."

log = logging.getLogger(__name__)


class OwnerChat:
    def __init__(self, runtime: Runtime, messenger: Messenger, file: StateFile, outbox: Outbox) -> None:
        self._runtime, self._messenger, self._outbox = runtime, messenger, outbox
        self._file, self._state = file, file.state
        self._shell = Shell(dict(os.environ), Path.home())
        self._jobs: set[asyncio.Task[None]] = set()

    @property
    def _chat_name(self) -> str:
        number = self._state.conversation
        return f"{self._messenger.channel}-{number}" if number > 1 else self._messenger.channel

    async def close(self) -> None:
        """Tasks and payments go on; only the waiting for them ends."""
        for job in self._jobs:
            job.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)

    async def hear(self, said: Said) -> None:
        last = await self._runtime.chats.last_task(self._chat_name)
        asked = self._state.questions.get(said.replies_to or "")
        meant = await self._task(asked.task) if asked else last
        await self._delete_if_secret(said, meant.result if meant else None, is_reply=asked is not None)
        command, _, rest = said.text.partition(" ")
        if not said.text:
            await self._outbox.say("I read only text.")
        elif asked and not (meant and stop_of(meant.result) == asked.stop):
            await self._outbox.say("That question is no longer open, so I did nothing with your answer.")
        elif (name := command.removeprefix("/").partition("@")[0].lower()) in (*COMMANDS, "start") and command[
            0
        ] == "/":
            await self._command(name, rest.strip())
        elif asked:
            self._start(self._answer(asked.task, said.text))
        elif last and last.result.status == "running" and last.id in self._runtime.tasks.running:
            self._start(self._steer(last.id, said.text))
        else:
            self._start(self._request(said.text))

    async def press(self, press: Pressed) -> None:
        answer, _, approval_id = press.data.partition(":")
        is_asked = (
            answer in (APPROVE, REJECT, NOT_A_PAYMENT) and self._state.approvals.get(approval_id) == press.message
        )
        approval = await self._runtime.approvals.get(approval_id) if is_asked else None
        if not approval or approval.state != "pending" or approval.expires_at <= now():
            told = "That question is no longer open."
        else:
            told = "Rejected." if answer == REJECT else "Approved. Going ahead…"
            self._outbox.being_answered.add(approval_id)
            del self._state.approvals[approval_id]
            self._file.save()
            if approval.task_id:
                self._outbox.follow(approval.task_id)
            self._start(self._carry_out(approval_id, answer))
        with contextlib.suppress(OpenFangError):  # a press that waited through a restart is too old for that
            await self._messenger.acknowledge(press, told)
        with contextlib.suppress(OpenFangError):
            await self._messenger.remove_buttons(press.chat, press.message)

    async def _carry_out(self, approval_id: str, answer: str) -> None:
        approvals, channel = self._runtime.approvals, self._messenger.channel
        try:
            if answer == REJECT:
                answered = await approvals.reject(approval_id, channel)
            else:
                answered = await approvals.approve(
                    approval_id, channel, self._shell, not_a_payment=answer == NOT_A_PAYMENT
                )
        finally:
            self._outbox.being_answered.discard(approval_id)
        if not answered.result or answered.approval.replaced_by:  # or else its task tells
            await self._outbox.say(markdown_text(answered.approval.outcome or f"It is {answered.approval.state}.", 600))

    async def _delete_if_secret(self, said: Said, waiting: TaskResult | None, *, is_reply: bool) -> None:
        open_question = question_of(waiting) if waiting else ""
        question = said.quoted if is_reply else open_question
        is_a_code = bool(waiting and waiting.need_human == "login" and is_one_time_code(said.text))
        if is_a_code or secrets_in_answer(question, said.text):
            try:
                await self._messenger.delete(said.chat, said.message)
            except OpenFangError:
                await self._outbox.say("Your message holds a secret, and I could not delete it. Please do.")
            else:
                await self._outbox.say("I deleted your message, because it held a secret. No model sees that.")

    async def _request(self, text: str) -> None:
        chats, channel, name = self._runtime.chats, self._messenger.channel, self._chat_name
        spec = TaskSpec(request=text, mode="chat", chat=name)
        async with chats.turn(name):
            last = await chats.last_task(name)
            asked = last.result.approval if last and last.result.need_human == "payment" else None
            if asked and not is_no(text) and (await self._runtime.approvals.get(asked.id)).state == "pending":
                raise UserError(USE_THE_BUTTONS)
            self._outbox.follow((await chats.send(spec, self._shell, None, channel)).id)

    async def _answer(self, task_id: str, text: str) -> None:
        if text.lower() == "cancel":
            await self._runtime.tasks.cancel(task_id, channel=self._messenger.channel)
        else:
            await self._runtime.tasks.resume(task_id, self._shell, text)

    async def _steer(self, task_id: str, text: str) -> None:
        await self._runtime.tasks.steer(task_id, text)
        await self._outbox.say("I added that to the running task. For another task, wait or send /stop.")

    async def _command(self, name: str, rest: str) -> None:
        if name == "stop":
            self._start(self._stop())
        elif name == "new":
            self._state.conversation += 1
            self._file.save()
            await self._outbox.say("This is a new conversation.")
            if rest:
                self._start(self._request(rest))
        elif name == "watches":
            lines = [_schedule_line(each) for each in await self._runtime.services.schedules.list()]
            await self._outbox.say("\n\n".join(lines) or "I watch nothing yet. Ask me to tell you when a price drops.")
        else:
            await self._outbox.say(HELP)

    async def _stop(self) -> None:
        followed = [await self._task(task_id) for task_id in self._state.following]
        under_way = [task for task in followed if task and task.result.status in ("running", "needs_human")]
        for task in under_way:
            await self._runtime.tasks.cancel(task.id, channel=self._messenger.channel)
        if not under_way:
            await self._outbox.say("Nothing is running.")

    async def _task(self, task_id: str) -> Task | None:
        tasks = self._runtime.store.tasks
        return await tasks.get(task_id) if await tasks.exists(task_id) else None

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        """Start the work in the background, so that /stop is heard meanwhile."""

        async def told_if_it_fails() -> None:
            try:
                await work
            except (OpenFangError, ValidationError) as error:
                why = f"{describe_invalid(error)}." if isinstance(error, ValidationError) else str(error)
                await self._outbox.say(markdown_text(why, 1000))
            except Exception:
                log.exception("a message from %s failed", self._messenger.channel)
                await self._outbox.say("Something broke inside OpenFang. See `openfang logs`.")

        job = asyncio.create_task(told_if_it_fails())
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)


def _schedule_line(schedule: Json) -> str:
    due = schedule["next_run"] and f"{datetime.fromisoformat(schedule['next_run']):%a %d %b %H:%M}"
    facts = [
        schedule["when"] and f"Alert: {schedule['when']}",
        schedule["reads"] and f"Now: {schedule['reads']}",
        f"Next: {due} ({schedule['timezone']})" if schedule["enabled"] and due else "Paused",
        schedule["failed_runs"] and "Its last run failed.",
    ]
    return "\n".join(
        [f"**{markdown_text(schedule['prompt'])}**", *(markdown_text(fact, 300) for fact in facts if fact)]
    )
