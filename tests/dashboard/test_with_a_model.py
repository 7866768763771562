"""A daemon of its own, because the dashboard's tasks use the daemon's model, and because it is restarted."""

import pytest
from playwright.async_api import expect

from tests.dashboard.conftest import watched_page
from tests.support.browsers import LIGHT_BROWSER
from tests.support.cli import Cli
from tests.support.dashboard import ask, open_view, ready, serious_violations, sign_in
from tests.support.model import call
from tests.support.site import Response

DOOR = """<h1>Sign in</h1><form method=post action=/session><input type=password name=password>
<button style="position:fixed;inset:30% 0 0">Sign in</button></form>"""


@pytest.fixture
def thinking(tmp_path, model):
    with Cli(tmp_path, browser=LIGHT_BROWSER) as cli:
        cli.env |= model.env
        yield cli


async def test_a_sign_in_is_taken_over_after_a_restart_and_a_model_follows_up(thinking, model, viewer, site):
    site.add("/door", DOOR)
    site.add("/session", Response(status=303, headers={"Location": "/orders", "Set-Cookie": "member=1"}))
    to_the_door = Response(status=302, headers={"Location": "/door"})
    orders = site.add(
        "/orders", lambda asked: "<h1>Teapot</h1>" if "member" in asked.headers.get("cookie", "") else to_the_door
    )
    model.script = [
        call("ask_user", question="Which **year**?"),
        call("browser_navigate", url=orders),
        "You ordered a **Teapot** &amp; nothing\\_else.",
    ]
    page = await watched_page(viewer)
    await sign_in(page, thinking.client)
    list(
        thinking.client.stream(
            "POST", "/api/sessions/dashboard/messages", {"text": f"Open {orders}", "model": "builtin"}
        )
    )
    await open_view(page, "chat/dashboard")
    await expect(page.locator(".asks")).to_contain_text("asks you to sign in")

    thinking("stop")
    thinking.client.get("/api/status")
    assert thinking.client.get("/api/live") == []
    await page.get_by_role("link", name="Take over").click()
    await expect(page.locator(".address-bar")).to_contain_text("/door")
    await (await ready(page.locator(".screen img"))).click()
    await expect(page.locator(".address-bar")).to_contain_text("/orders")
    await page.get_by_role("button", name="Hand back").click()
    await expect(page.locator(".turn footer .badge")).to_have_text(["Done"])

    await ask(page, "What did I order?")
    await expect(page.locator(".asks .prose")).to_have_text("Which year?")
    await page.get_by_label("Your answer").fill("This one")
    await page.get_by_label("Your answer").press("Enter")

    await expect(page.locator(".answer").last).to_contain_text("You ordered a Teapot & nothing_else.")
    await expect(page.locator(".mine")).to_contain_text(["Open", "What did I order", "This one"])
    assert f"Open {orders}" in str(model.asked[0]["messages"]) and "This one" in str(model.asked[1]["messages"])
    assert await serious_violations(page) == [] and page.problems == []
    await page.close()
