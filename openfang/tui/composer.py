"""Where messages are typed: several lines, history, and completion of slash commands."""

from collections.abc import Iterable
from dataclasses import dataclass
from os.path import commonprefix

from textual import events
from textual.message import Message
from textual.widgets import TextArea

NEW_LINE_KEYS = ("shift+enter", "alt+enter", "ctrl+j")


class Composer(TextArea):
    @dataclass
    class Submitted(Message):
        text: str

    def __init__(self, commands: Iterable[str]) -> None:
        super().__init__(placeholder="What shall I do?  (/ for commands)", highlight_cursor_line=False)
        self.sent: list[str] = []
        self._commands = list(commands)
        self._recalled = 0  # how far back in `sent`
        self._draft = ""

    @property
    def completions(self) -> list[str]:
        return [command for command in self._commands if self.text and command.startswith(self.text)]

    async def _on_key(self, event: events.Key) -> None:
        row = self.cursor_location[0]
        if event.key == "enter":
            self._submit()
        elif event.key in NEW_LINE_KEYS:
            self.insert("\n")
        elif event.key == "tab" and (found := self.completions):
            self._show(f"{found[0]} " if len(found) == 1 else commonprefix(found))  # noqa: RUF071  (these are no paths)
        elif event.key == "up" and row == 0 and self._recalled < len(self.sent):
            self._recall(self._recalled + 1)
        elif event.key == "down" and row == self.document.line_count - 1 and self._recalled:
            self._recall(self._recalled - 1)
        else:
            return
        event.stop()
        event.prevent_default()

    def _submit(self) -> None:
        if text := self.text.strip():
            if self.sent[-1:] != [text]:
                self.sent.append(text)
            self._recalled = 0
            self.clear()
            self.post_message(self.Submitted(text))

    def _recall(self, steps_back: int) -> None:
        self._draft = self._draft if self._recalled else self.text
        self._recalled = steps_back
        self._show(self.sent[-steps_back] if steps_back else self._draft)

    def _show(self, text: str) -> None:
        self.load_text(text)
        self.move_cursor(self.document.end)
