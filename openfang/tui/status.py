"""The two lines under the transcript: the five phases, and where the task stands."""

import time
from typing import Any

from textual.content import Content
from textual.widgets import Static

from openfang.core.text import one_line

PHASES = ("understand", "navigate", "interact", "approve", "report")
SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"


class StatusLines(Static):
    def __init__(self) -> None:
        super().__init__()
        self.model = ""
        self.phase: str | None = None
        self._page = ""
        self._pages = self._max_pages = 0
        self._usage: dict[str, Any] = {}
        self._seconds = 0.0
        self._started: float | None = None
        self._task_id = ""

    def on_mount(self) -> None:
        self._ticker = self.set_interval(0.1, self.refresh, pause=True)

    def follow(self, event: dict[str, Any]) -> None:
        match event["type"]:
            case "task_started":
                if event["task_id"] != self._task_id:
                    self._task_id, self._pages, self._usage, self._seconds = event["task_id"], 0, {}, 0
                self.model, self._max_pages = event["model"], event["max_pages"]
                self._started = time.monotonic() - self._seconds
                self._ticker.resume()
            case "phase":
                self.phase = event["phase"]
            case "page":
                self._page, self._pages = event["url"].partition("://")[2], self._pages + 1
            case "usage":
                self._usage = event["usage"]
            case "result" | "disconnected":
                result = event.get("result", {})
                self._seconds, self._started = result.get("seconds", self._seconds), None
                self.phase = "approve" if result.get("status") == "needs_human" else None
                self._ticker.pause()
        self.refresh()

    def render(self) -> Content:
        return Content("\n").join([self._phases(), self._figures()])

    def _phases(self) -> Content:
        """The current one has a mark as well as a style, for terminals with no colour."""
        mark = SPINNER[int(time.monotonic() * 10) % len(SPINNER)] if self._started else "●"
        names = [
            Content.styled(f"{mark} {phase}", "bold $primary") if phase == self.phase else Content.styled(phase, "dim")
            for phase in PHASES
        ]
        line = Content.styled(" › ", "dim").join(names)
        hint = "Esc stops" if self._started else "/help"
        return Content.assemble(line, (hint.rjust(self.size.width - line.cell_length), "dim"))

    def _figures(self) -> Content:
        figures = [one_line(self.model.rpartition("/")[2], 22)]
        if self._task_id:
            tokens = self._usage.get("input_tokens", 0) + self._usage.get("output_tokens", 0)
            cost = self._usage.get("cost_usd", 0)
            seconds = time.monotonic() - self._started if self._started else self._seconds
            figures = [
                f"{self._pages}/{self._max_pages} pages",
                *figures,
                f"{tokens / 1000:.1f}k tok" if tokens else "0 tok",
                "$?" if cost is None else f"${cost:.3f}",
                f"{seconds:.0f}s",
            ]
        right = " · ".join(figures)
        room = max(self.size.width - len(right) - 2, 2)
        return Content.styled(f"{one_line(self._page or 'no page open', room):<{room}}  {right}", "dim")
