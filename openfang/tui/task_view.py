"""One stretch of a task in the transcript: its steps, which fold, and its answer, which streams."""

from collections.abc import Iterator

from textual.containers import VerticalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Collapsible, Static

from openfang.client import Json
from openfang.core.text import one_line, printable
from openfang.tui.prose import Prose


class TaskView(VerticalGroup):
    def __init__(self) -> None:
        super().__init__()
        self._lines: list[Content] = []
        self._log = Static()
        self._fold = Collapsible(self._log, title="Thinking…", collapsed_symbol="▸", expanded_symbol="▾")
        self._answer = Prose()
        self._streamed = ""
        self._turn_is_over = False
        self._steps = 0

    def compose(self) -> Iterator[Widget]:
        yield self._fold
        yield self._answer

    async def follow(self, event: Json) -> None:
        match event["type"]:
            case "usage":
                self._turn_is_over = True
            case "text":
                if self._turn_is_over:
                    await self._set_words_aside()
                self._streamed += (text := printable(event["text"]))
                await self._answer.append(text)
            case "progress":
                self._title(event["text"])
                self._add(Content.styled(f"  {one_line(event['text'])}", "dim"))
            case "step":
                await self._add_step(event["step"])
            case "warning":
                await self.mount(
                    Static(Content(f"! {one_line(event['message'], 400)}"), classes="warning"), before=self._answer
                )
            case "result":
                await self._finish(event["result"])

    async def _add_step(self, step: Json) -> None:
        await self._set_words_aside()
        self._steps += 1
        arguments = one_line(", ".join(map(str, step["arguments"].values())), 60)
        mark = ("✓", "$success") if step["ok"] else ("✗", "$warning")
        self._add(Content.assemble(mark, f" {step['tool']} ", (f"{arguments}  {step['ms']} ms", "dim")))
        if step["error"]:
            self._add(Content.styled(f"  {one_line(step['error'])}", "dim"))

    async def _set_words_aside(self) -> None:
        """Words that the model went on after were a note, and no answer."""
        self._turn_is_over = False
        if self._streamed:
            self._add(Content.styled(f"  {one_line(self._streamed, 300)}", "italic dim"))
            self._streamed = ""
            await self._answer.update("")

    async def _finish(self, result: Json) -> None:
        if result["answer"] != self._streamed:
            await self._answer.update(printable(result["answer"]))
        self._fold.display = bool(self._lines)
        state = "waiting for you" if result["status"] == "needs_human" else result["status"]
        ending = "" if result["ok"] else f" · {state}"
        steps = "1 step" if self._steps == 1 else f"{self._steps} steps"
        self._title(f"{steps} · {result['seconds']:.1f}s{ending}")
        self.set_class(bool(result["error"]), "failed")

    def _add(self, line: Content) -> None:
        self._lines.append(line)
        self._log.update(Content("\n").join(self._lines))

    def _title(self, text: str) -> None:
        self._fold.title = Content(one_line(text, 70)).markup
