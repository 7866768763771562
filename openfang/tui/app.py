"""The chat screen. It shows whatever the daemon's event stream says of its conversation, whoever caused that."""

from __future__ import annotations

import contextlib
from collections.abc import Awaitable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from openfang.client import Client, Failed, Json, quote
from openfang.core.text import markdown_text, printable
from openfang.tui import commands
from openfang.tui.composer import Composer
from openfang.tui.daemon_link import DaemonLink
from openfang.tui.status import StatusLines

if TYPE_CHECKING:  # Markdown takes a third of Textual's own start to import, so it waits until the screen is up
    from openfang.tui.task_view import TaskView

NOTICES = 50
RESTORED_MESSAGES = 10
WELCOME = """# Browser Hand

Tell me what to do on the web. I never pay without your yes.

- Search shop.example for USB-C cables under $20 and show me the top 3
- Compare the price of AirPods Pro on Amazon and Best Buy
- Every morning, check it and tell me when it drops below $200
"""
NO_MODEL = """**No model is set up.** The built-in planner can open, read, search, compare, fill forms, shop, remember \
and schedule. For anything else, set a key such as `ANTHROPIC_API_KEY` or start Ollama, and open the chat again."""


@dataclass
class FromDaemon(Message):
    event: Json


class ChatApp(App[None]):
    CSS_PATH = "chat.tcss"
    TITLE = "Browser Hand"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = "Composer"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape", "stop"),
        ("ctrl+c", "interrupt"),
        ("ctrl+o", "unfold"),
        Binding("pageup", "scroll(-1)", priority=True),
        Binding("pagedown", "scroll(1)", priority=True),
    ]

    def __init__(
        self,
        client: Client,
        session: str = "default",
        hand: str = "browser",
        profile: str = "default",
        model: str | None = None,
    ) -> None:
        super().__init__(ansi_color=True)  # without it, NO_COLOR paints black on black
        self.theme = "ansi-dark"  # the terminal's own colours, so that it suits a light one too
        self.session, self.hand, self.profile, self.model = session, hand, profile, model
        self.link = DaemonLink(client, lambda event: self.post_message(FromDaemon(event)))
        self.transcript = VerticalScroll(id="transcript", can_focus=False)
        self.composer = Composer(commands.COMMANDS)
        self.status = StatusLines()
        self.running: str | None = None  # a task's id
        self.last_done: commands.FinishedTask | None = None
        self._request = ""
        self._view: TaskView | None = None
        self._asking: str | None = None  # the approval whose dialog is open

    def compose(self) -> Iterator[Widget]:
        yield self.transcript
        yield Static(id="completions")
        yield self.composer
        yield self.status

    def on_ready(self) -> None:
        self.transcript.anchor()
        self._opening = self.run_worker(self._reporting(self.open_session(self.session)))

    async def open_session(self, name: str) -> None:
        if self.running:
            raise Failed("A task is running. Press Esc to stop it first.")
        opening = await self.link.request("GET", f"/api/sessions/{quote(name)}", hand=self.hand)
        await self.link.listen(name)
        self.session, self.status.model, self.last_done = name, self.model or opening["model"], None
        self.status.refresh()
        self.composer.sent = [exchange["request"] for exchange in opening["history"]]
        await self.transcript.remove_children()
        if not opening["history"]:
            await self.show(WELCOME)
        if len(opening["history"]) > RESTORED_MESSAGES:
            await self.show(f"The last {RESTORED_MESSAGES} messages follow. `openfang tasks` has the others.", "note")
        for exchange in opening["history"][-RESTORED_MESSAGES:]:
            await self._show_line(exchange["request"], "mine")
            await self.show(exchange["answer"])
        if self.status.model == "builtin":
            await self.show(NO_MODEL, "note")
        await self._show_inbox()
        if opening["waiting"]:
            self._ask_if_needed(opening["waiting"])

    async def show(self, markdown: str, classes: str = "") -> None:
        from openfang.tui.prose import Prose

        await self.transcript.mount(Prose(markdown, classes=classes))

    def send(self, text: str, *, shown: str | None = None, model: str | None = None) -> None:
        body = {"text": text, "hand": self.hand, "profile": self.profile, "model": model or self.model, "shown": shown}

        async def deliver() -> None:
            await self.link.listen(self.session)
            await self.link.send(f"/api/sessions/{quote(self.session)}/messages", body)

        self.run_worker(self._reporting(deliver()))

    def on_composer_submitted(self, message: Composer.Submitted) -> None:
        self.run_worker(self._reporting(self._handle(message.text)))

    def on_text_area_changed(self) -> None:
        lines = [f"{commands.usage(name):<22} {commands.summary(name)}" for name in self.composer.completions]
        hints = self.screen_stack[0].query_one("#completions", Static)
        hints.update(Content("\n".join(lines)))
        hints.display = bool(lines)

    async def on_from_daemon(self, message: FromDaemon) -> None:
        from openfang.tui.task_view import TaskView

        event = message.event
        self.status.follow(event)
        if (
            event["type"] == "approval"
            and event["approval"]["id"] == self._asking
            and event["approval"]["state"] != "pending"
        ):
            self.screen.dismiss(None)  # it was answered somewhere else
        if event["type"] == "disconnected":
            self.running = self._view = None
            return
        if event["type"] == "task_started":
            self.running, self._request = event["task_id"], event["request"]
        if self._view is None and event["type"] in ("task_started", "result"):
            self._view = TaskView()
            await self.transcript.mount(self._view)
        if self._view:
            await self._view.follow(event)
        if result := event.get("result"):
            self.running = self._view = None
            if result["ok"]:
                self.last_done = commands.FinishedTask(result["id"], self._request)
            self._ask_if_needed(result)

    def action_stop(self) -> None:
        if self.running:
            self.run_worker(self._cancel())

    async def action_interrupt(self) -> None:
        if self.running:
            self.action_stop()
        elif self.composer.text:
            self.composer.clear()
        else:
            await self.action_quit()

    async def action_quit(self) -> None:
        if self.running:
            await self._cancel()
        self.exit()

    def action_unfold(self) -> None:
        from textual.widgets import Collapsible

        for fold in list(self.transcript.query(Collapsible))[-1:]:
            fold.collapsed = not fold.collapsed

    def action_scroll(self, pages: int) -> None:
        (self.transcript.scroll_page_up if pages < 0 else self.transcript.scroll_page_down)(animate=False)

    async def _handle(self, text: str) -> None:
        await self._opening.wait()
        self.transcript.anchor()
        await self._show_line(text, "mine")
        name, _, argument = text.partition(" ")
        if name in commands.COMMANDS:
            if markdown := await commands.COMMANDS[name](self, argument.strip()):
                await self.show(markdown)
        elif name.startswith("/") and name[1:].isalpha():
            raise Failed(f"There is no command {name}. See /help.")
        elif self.running:
            await self.link.request("POST", f"/api/tasks/{self.running}/steer", {"text": text})
            if self._view:  # its answer belongs below what steered it
                self.transcript.move_child(self._view, after=-1)
        else:
            self.send(text)

    def _ask_if_needed(self, result: Json) -> None:
        from openfang.tui.approval import ApprovalDialog

        if result.get("needHuman") != "payment":
            return
        self._asking = approval_id = result["approval"]["id"]

        async def answer(words: str | None) -> None:
            self._asking = None
            if words is not None:
                await self._show_line(words, "mine")
                self.send(words, shown=approval_id)

        self.push_screen(ApprovalDialog(result["approval"]), answer)

    async def _cancel(self) -> None:
        with contextlib.suppress(Failed):  # it has just ended
            await self.link.request("POST", f"/api/tasks/{self.running}/cancel", channel="chat")

    async def _show_inbox(self) -> None:
        notices: list[dict[str, Any]] = await self.link.request("GET", "/api/inbox", unread=True, limit=NOTICES + 1)
        if len(notices) > NOTICES:
            notices.pop()
            await self.show("Older notices wait too: see `openfang inbox --unread`.", "note")
        for notice in reversed(notices):
            body = "  \n".join(markdown_text(line, 400) for line in notice["body"].splitlines() if line.strip())
            await self.show(f"**{markdown_text(notice['title'])}**  \n{body}", "note")
        if notices:
            await self.link.request("POST", "/api/inbox/read", [notice["id"] for notice in notices])

    async def _show_line(self, text: str, classes: str) -> None:
        await self.transcript.mount(Static(Content(printable(text)), classes=classes))

    async def _reporting(self, work: Awaitable[None]) -> None:
        try:
            await work
        except Failed as failed:
            await self._show_line(f"Error: {failed}", "error")
