"""What the owner is told: waiting approvals, notices, and how their tasks stop.

Each round compares the database with what was told before. So a restart, a network that was down and a task of another
process are all the same case.
"""

import asyncio
import contextlib
import hashlib
import logging
import time
from pathlib import Path

from openfang.core.approval_text import describe_approval
from openfang.core.approvals import Approval
from openfang.core.data import Json
from openfang.core.errors import OpenFangError
from openfang.core.money import format_amount
from openfang.core.results import TaskResult
from openfang.core.schedules import Notice
from openfang.core.tasks import Task
from openfang.core.text import markdown_text
from openfang.host.lifecycle import can_go_on
from openfang.host.runtime import Runtime
from openfang.host.schedule.notices.delivery import for_outside
from openfang.telegram.progress import ProgressMessages
from openfang.telegram.seam import Button, Messenger, Refused
from openfang.telegram.state import Owner, Question, StateFile

ROUND_SECONDS = 1.0  # Telegram takes about one message a second in a chat
IDLE_SECONDS = 3.0  # for what another process wrote
MOST_FILES = 10
MOST_NOTICES = 30  # that piled up while the messenger was out of reach
APPROVE, REJECT, NOT_A_PAYMENT = "approve", "reject", "exempt"
_HOW_TO_GO_ON = {
    "question": "Reply to this message.",
    "login": 'Reply with the code or the password, and I delete your message. Or sign in yourself, and reply "done".',
    "captcha": 'Solve it in the dashboard\'s live view, and reply "done".',
}

log = logging.getLogger(__name__)


def stop_of(result: TaskResult) -> str:
    """Tells one stop of a task from its others."""
    facts = [result.status, result.need_human, result.approval and result.approval.id, len(result.trace), result.answer]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


class Outbox:
    def __init__(self, runtime: Runtime, messenger: Messenger, file: StateFile, owner: Owner) -> None:
        self._runtime, self._store, self._messenger = runtime, runtime.store, messenger
        self._file, self._state, self._chat = file, file.state, owner.chat
        self._progress = ProgressMessages(messenger, owner.chat)
        self._has_news = asyncio.Event()
        self.being_answered: set[str] = set()  # approvals whose button was pressed, and that may still be pending

    async def say(self, text: str) -> None:
        with contextlib.suppress(OpenFangError):
            await self._messenger.send(self._chat, text)

    def follow(self, task_id: str) -> None:
        if task_id not in self._state.following:
            self._state.following.append(task_id)
            self._file.save()

    def note(self, event: Json) -> None:
        if event["type"] == "task_started":
            self._state.told.pop(event["task_id"], None)  # it may stop just as it did before
            if event["session"].startswith(f"chat:{self._messenger.channel}"):
                self.follow(event["task_id"])
        if event["task_id"] in self._state.following:
            self._progress.note(event)
        if event["task_id"] in self._state.following or event["type"] in ("approval", "result"):
            self._has_news.set()

    async def keep_telling(self) -> None:
        pause = ROUND_SECONDS
        while True:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._has_news.wait(), IDLE_SECONDS)
            self._has_news.clear()
            began = time.monotonic()
            try:
                await self._round()
                pause = ROUND_SECONDS
            except Exception as error:  # whatever it is, the next approval must still arrive
                log.warning("telling %s failed: %s", self._messenger.channel, error)
                pause = min(2 * pause, 60)
            await asyncio.sleep(max(0, began + pause - time.monotonic()))

    async def _round(self) -> None:
        await self._progress.show()
        pending = await self._store.approvals.list(pending_only=True)
        for answered in self._state.approvals.keys() - {approval.id for approval in pending}:
            await self._withdraw(answered)
        for task_id in list(self._state.following):
            await self._tell_of_task(task_id)
        for approval in reversed(pending):
            is_new = approval.id not in self._state.approvals and approval.id not in self.being_answered
            if is_new and approval.task_id not in self._runtime.tasks.running:  # which is still storing its pause
                await self._ask(approval)
        await self._tell_notices()

    # Approvals

    async def _ask(self, approval: Approval) -> None:
        may_approve = self._messenger.channel in self._runtime.services.config().file.approvals.channels
        parts = [describe_approval(approval, has_buttons=True)]
        if approval.task_id and approval.task_id not in self._state.following:
            parts.insert(0, _about(await self._store.tasks.get(approval.task_id)))
        if not may_approve:
            parts.append("A yes is not accepted here; see `approvals.channels`.")
        if approval.screenshot:
            await self._send_file(Path(approval.screenshot), as_picture=True)
        message = None
        with contextlib.suppress(Refused):  # the owner has blocked the bot
            message = await self._messenger.send(self._chat, "\n\n".join(parts), _buttons(approval, may_approve))
        self._state.approvals[approval.id] = message
        self._file.save()

    async def _withdraw(self, approval_id: str) -> None:
        if message := self._state.approvals.get(approval_id):
            with contextlib.suppress(Refused):
                await self._messenger.remove_buttons(self._chat, message)
        self._state.approvals.pop(approval_id, None)
        self._file.save()

    # Tasks

    async def _tell_of_task(self, task_id: str) -> None:
        task = await self._store.tasks.get(task_id) if await self._store.tasks.exists(task_id) else None
        if task and (task.result.status == "running" or task_id in self._runtime.tasks.running):
            return
        if task and self._state.told.get(task_id) != (stop := stop_of(task.result)):
            await self._progress.end(task.result)
            with contextlib.suppress(Refused):
                await self._tell_stop(task, stop)
            self._state.told[task_id] = stop
            self._file.save()
        if (not task or task.result.status != "needs_human") and task_id not in self._runtime.tasks.running:
            self._state.following.remove(task_id)
            self._file.save()

    async def _tell_stop(self, task: Task, stop: str) -> None:
        result = task.result
        if result.need_human == "payment":  # the approval is the question
            return
        is_own = (task.spec.chat or "").startswith(self._messenger.channel)
        parts = [] if is_own else [_about(task)]
        parts += [*(f"⚠ {markdown_text(warning.message, 400)}" for warning in result.warnings), result.answer]
        if result.need_human:
            text = "\n\n".join([*parts, _HOW_TO_GO_ON[result.need_human]])
            message = await self._messenger.send(self._chat, text, asks=True)
            self._state.questions[message] = Question(task=task.id, stop=stop)
            return
        if is_own and can_go_on(result) and "continue" not in result.answer:
            parts.append('Say "continue" to go on.')
        await self._messenger.send(self._chat, "\n\n".join(parts))
        files = _files_of(task)
        for path, as_picture in files[:MOST_FILES]:
            await self._send_file(path, as_picture=as_picture)
        if len(files) > MOST_FILES:
            await self.say(f"{len(files) - MOST_FILES} more files are on the computer.")

    async def _send_file(self, path: Path, *, as_picture: bool) -> None:
        """Send a file without raising, or what was sent before it would be sent again."""
        try:
            await self._messenger.send_file(self._chat, path, as_picture=as_picture)
        except (OpenFangError, OSError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            await self.say(markdown_text(f"I could not send {path}: {why}", 600))

    # Notices

    async def _tell_notices(self) -> None:
        latest = await self._store.inbox.recent(limit=MOST_NOTICES + 1)
        fresh = [notice for notice in reversed(latest) if (notice.id or 0) > self._state.last_notice]
        if len(fresh) > MOST_NOTICES:
            await self._messenger.send(self._chat, "Earlier notices are in the inbox.")
        for notice in fresh:
            if not await self._is_a_question(notice):
                shown = await for_outside(self._store, notice)
                lines = "\\\n".join(_literal(line) for line in shown.body.splitlines() if line.strip())
                with contextlib.suppress(Refused):
                    await self._messenger.send(self._chat, f"**{markdown_text(shown.title)}**\n\n{lines}")
            self._state.last_notice = notice.id or 0
            self._file.save()

    async def _is_a_question(self, notice: Notice) -> bool:
        """Then its approval has been sent, or its task is followed so that a reply can answer it."""
        if notice.kind != "waiting" or not notice.task_id or not await self._store.tasks.exists(notice.task_id):
            return False
        if (await self._store.tasks.get(notice.task_id)).result.need_human not in (None, "payment"):
            self.follow(notice.task_id)
            self._has_news.set()
        return True


def _about(task: Task) -> str:
    return f"*{markdown_text(task.spec.request)}*"


def _literal(line: str) -> str:
    return "".join(
        f"\\{sign}" if sign.isascii() and not sign.isalnum() and sign > " " else sign for sign in line.strip()
    )


def _buttons(approval: Approval, may_approve: bool) -> list[Button]:
    has_sure_total = approval.kind == "payment" and approval.total is not None and approval.adds_up is not False
    what = format_amount(approval.total, approval.currency) if has_sure_total and approval.total else ""
    labels = {APPROVE: f"Approve {'checkout' if approval.kind == 'checkout' else what}".strip()} if may_approve else {}
    labels[REJECT] = "Reject"
    if may_approve and approval.exemption:
        labels[NOT_A_PAYMENT] = "Not a payment: allow it from now on"
    return [Button(label, f"{answer}:{approval.id}") for answer, label in labels.items()]


def _files_of(task: Task) -> list[tuple[Path, bool]]:
    """Each with whether it is a picture: what it downloaded or wrote, and its screenshots but those of approvals."""
    written = [
        str(result.facts["path"]) for result in task.conversation.results if result.ok and "path" in result.facts
    ]
    pictures = task.result.screenshots
    if approval := task.result.approval:
        pictures = pictures[pictures.index(approval.screenshot) + 1 :] if approval.screenshot in pictures else pictures
    documents = [
        path for path in dict.fromkeys([*task.journal.downloads, *written]) if path not in task.result.screenshots
    ]
    return [*((Path(path), False) for path in documents), *((Path(path), True) for path in pictures)]
