"""The full-screen chat at 80x24, against a real daemon."""

import contextlib
import threading
import uuid

import pytest
from textual import events
from textual.widgets import Collapsible

from openfang.client import Client
from openfang.tui.app import ChatApp
from openfang.tui.approval import ApprovalDialog
from tests.support.ledger import bookkeeping
from tests.support.model import call
from tests.support.till import errand
from tests.support.waiting import eventually


class Screen:
    def __init__(self, pilot):
        self.app, self.press = pilot.app, pilot.press

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def shows(self, words):
        with contextlib.suppress(AssertionError):
            await eventually(lambda: words in self.text, 60)
        assert words in self.text, self.text

    async def say(self, text):
        self.app.composer.insert(text)
        await self.press("enter")

    async def dialog(self):
        await eventually(lambda: isinstance(self.app.screen, ApprovalDialog), 90)
        return self.app.screen


@pytest.fixture
def chat(cli):
    @contextlib.asynccontextmanager
    async def chat(session=None, env=None):
        app = ChatApp(Client(cli.env | (env or {})), session or uuid.uuid4().hex)
        async with app.run_test(size=(80, 24)) as pilot:
            yield Screen(pilot)

    return chat


async def test_the_first_screen_commands_history_and_several_lines(chat):
    async with chat() as screen:
        await screen.shows("No model is set up")
        await screen.press("/", "s", "e")
        assert "/sessions [NAME]" in screen.text and "/settings" in screen.text
        await screen.press("t", "tab", "enter")
        await screen.shows("max_pages_per_task")
        await screen.say("/settings headless=maybe")
        await screen.shows("must be true or")

        await screen.press("up", "up")
        assert screen.app.composer.text == "/settings"
        await screen.press("down", "down", "a", "ctrl+j", "b")
        screen.app.post_message(events.Paste("c\nd"))
        await eventually(lambda: screen.app.composer.text == "a\nbc\nd")


async def test_typing_cannot_answer_the_dialog_and_no_is_the_default(chat, site):
    async with chat() as screen:
        await screen.say(errand(site, from_cart=True))
        dialog = await screen.dialog()
        for key in ("y", "enter", "right", "enter", "y"):
            screen.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await eventually(lambda: dialog.is_armed and screen.app.focused)
        await screen.press("x")
        assert screen.app.screen is dialog and "Not a payment" not in screen.text
        assert all(part in screen.text for part in ("1 × Teapot", "45.00 USD", site.url))

        await screen.press("enter")
        await screen.shows("You can resume this cart")
    assert not site.received("/checkout", "GET")


async def test_a_waiting_chat_resumes_and_an_answer_from_elsewhere_closes_its_dialog(chat, cli, site):
    cli("chat", "browser", "--session", "resumed", "-m", errand(site, from_cart=True))
    async with chat("resumed") as screen:
        checkout = await screen.dialog()
        await eventually(lambda: checkout.is_armed)
        await screen.press("y")
        await screen.shows("Pay for this order?")
        assert "45.00 USD" in screen.text

        await screen.app.link.request("POST", f"/api/approvals/{screen.app.screen.approval['id']}/approve")
        await screen.shows("The order number is")
        assert len(site.received("/x9")) == 1
        await screen.say("/save teapot")
        await screen.shows("workflow run teapot")


async def test_the_dialog_offers_the_third_answer_where_it_is_allowed(chat, cli, site):
    (asked,) = cli.json("chat", "browser", "--session", "books", "-m", bookkeeping(site), code=3)
    async with chat("books") as screen:
        dialog = await screen.dialog()
        await eventually(lambda: dialog.is_armed)
        await screen.shows("Not a payment (x)")

        await screen.press("x")

        await eventually(lambda: screen.app.last_done)
    assert cli.client.get(f"/api/approvals/{asked['approval']['id']}")["not_a_payment"]


async def test_an_answer_streams_as_text_a_message_steers_and_escape_stops(chat, model, site):
    asked, release = threading.Event(), threading.Event()

    def slowly(_request):
        asked.set()
        return release.wait(60) and "Red."

    page = site.add("/", "<title>[b]Mugs</title>")
    table = "| Mug | Price |\n|---|---|\n| [@click=app.quit]Blue\x1b[31m | $9 |"
    model.script = [call("browser_navigate", url=page), slowly, table, slowly]
    async with chat(env=model.env) as screen:
        await screen.say(f"Find mugs on {page}")
        await eventually(asked.is_set, 90)
        await screen.shows("1/20 pages · stand-in · 0.7k tok")
        await screen.say("only blue")
        await eventually(lambda: len(screen.app.workers) == 1)  # only the first message is still under way
        release.set()
        await screen.shows("[@click=app.quit]Blue[31m")
        assert "only blue" in str(model.asked[-1]) and "|---" not in screen.text

        await eventually(lambda: not screen.app.running)
        assert "browser_navigate" not in screen.text
        await screen.press("ctrl+o")
        assert not screen.app.query(Collapsible).last().collapsed
        await screen.shows("✓ browser_navigate")

        release.clear()
        await screen.say("Think for ever")
        await eventually(lambda: screen.app.running)
        await screen.press("escape")
        await screen.shows("Stopped.")
    release.set()


async def test_without_colour_a_table_is_legible_and_keeps_its_prices(chat, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with chat() as screen:
        await screen.shows("No model is set up")  # opening clears the screen
        address = "https://shop.example/" + "long-" * 30
        await screen.app.show(
            f"| Product | Price | Link |\n|---|---|---|\n| Quiet Headphones | $1,179.00 | {address} |"
        )

        await screen.shows("$1,179.00")
        assert "Quiet Headphones" in screen.text
        styles = {
            segment.style for line in screen.app.transcript.render_lines(screen.app.size.region) for segment in line
        }
        assert all(style.bgcolor is None or style.bgcolor.is_default for style in styles if style)
