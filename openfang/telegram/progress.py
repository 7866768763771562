"""One message for each running task, which is edited as the task goes on."""

import contextlib
from dataclasses import dataclass, field

from openfang.core.data import Json
from openfang.core.results import TaskResult
from openfang.core.text import markdown_text
from openfang.telegram.seam import Messenger, Refused, Unreachable

LINES = 4
_ENDINGS = {"needs_human": "Waiting for you.", "cancelled": "Stopped."}


@dataclass
class _ProgressMessage:
    lines: list[str] = field(default_factory=list)
    message: str | None = None
    text: str = ""


class ProgressMessages:
    """Progress is only a courtesy, so a message that fails is let go."""

    def __init__(self, messenger: Messenger, chat: str) -> None:
        self._messenger, self._chat = messenger, chat
        self._shown: dict[str, _ProgressMessage] = {}

    def note(self, event: Json) -> None:
        if event["type"] == "task_started":
            self._shown.setdefault(event["task_id"], _ProgressMessage())
        line = event["text"] if event["type"] == "progress" else event["type"] == "page" and event["title"]
        if line and (shown := self._shown.get(event["task_id"])) and line not in shown.lines[-1:]:
            shown.lines = [*shown.lines, line][-LINES:]

    async def show(self) -> None:
        for shown in list(self._shown.values()):
            await self._write(
                shown, "\n".join(["**Working…**\n", *(f"- {markdown_text(x, 120)}" for x in shown.lines)])
            )

    async def end(self, result: TaskResult) -> None:
        if (shown := self._shown.pop(result.id, None)) and shown.message:
            ending = "Done." if result.ok and not _was_declined(result) else _ENDINGS.get(result.status, "Not done.")
            await self._write(shown, f"*{ending}*")

    async def _write(self, shown: _ProgressMessage, text: str) -> None:
        if text == shown.text:
            return
        with contextlib.suppress(Refused, Unreachable):
            if shown.message:
                await self._messenger.edit(self._chat, shown.message, text)
            else:
                shown.message = await self._messenger.send(self._chat, text)
            shown.text = text


def _was_declined(result: TaskResult) -> bool:
    return result.approval is not None and result.approval.state == "rejected"
