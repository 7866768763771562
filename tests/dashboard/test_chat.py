import asyncio
import threading

import pytest
from playwright.async_api import expect

from openfang.client import Failed
from tests.support.dashboard import DESK, PHONE, VIEWS, ask, open_view, say, serious_violations
from tests.support.ledger import SlowShop
from tests.support.till import errand

CONTACT = """<h1>Contact</h1><form method=post action=/sent><label>Subject <input name=subject required></label>
<button>Send</button></form>"""


def last_turn(page):
    return page.locator(".turn").last


async def test_a_new_task_is_no_answer_and_the_question_is_called_out_on_every_view(client, page, site):
    site.add("/sent", "<h1>Thank you</h1><p>Your message has been sent.</p>")
    await open_view(page, "chat/new")
    await ask(page, f"Fill out the form at {site.add('/contact', CONTACT)} and submit it")
    await expect(page.locator(".asks")).to_contain_text("Subject")
    assert await serious_violations(page) == []

    await ask(page, f"Open {site.add('/news', '<title>News</title><h1>News</h1>')}")
    await expect(page.locator(".turn footer .badge")).to_have_text(["Done"])
    await ask(page, "Take a screenshot")  # of the page that the conversation is on
    await expect(page.locator(".turn footer .badge")).to_have_text(["Done", "Done"])
    assert client.get(f"/api/tasks/{client.get('/api/tasks')[0]['id']}")["title"] == "News"
    await expect(last_turn(page).locator("img")).to_have_js_property("naturalWidth", 1280)
    assert site.received("/sent") == []

    for view in VIEWS:
        await open_view(page, view)
        await expect(page.locator(".callout", has_text="A task has a question for you")).to_be_in_viewport()
    await page.get_by_role("link", name="Answer it").click()
    await page.get_by_label("Your answer").fill("Opening hours")
    await page.get_by_role("button", name="Answer", exact=True).dblclick()

    await expect(page.locator(".turn footer .badge")).to_have_text("Done")
    await expect(page.locator(".mine").last).to_have_text("You: Opening hours")
    assert [sent.form for sent in site.received("/sent")] == [{"subject": "Opening hours"}]


async def test_a_payment_outlasts_a_new_task_and_a_typed_yes_and_its_no_is_not_done(client, page, site):
    await page.get_by_label("A new task").fill(errand(site))
    await page.get_by_role("button", name="Go").dblclick()
    await expect(page.locator(".turn .approval")).to_contain_text("$45.00")
    (asked,) = client.get("/api/approvals")

    await ask(page, "yes")
    await expect(page.locator(".toast.bad")).to_contain_text("this box only starts tasks")
    await ask(page, "Remember that my tea is oolong")
    await expect(page.locator(".turn footer .badge")).to_have_text(["Done"])
    assert client.get("/api/approvals") == [asked]

    await page.get_by_role("link", name="A payment of $45.00 needs your yes").click()
    await page.get_by_role("button", name="Reject").click()
    await expect(last_turn(page).locator("footer .badge.plain")).to_have_text("Rejected")
    await open_view(page, "tasks")
    await expect(page.locator(".row", has_text=site.url).locator(".badge.plain")).to_have_text(["Rejected"])
    await open_view(page, f"tasks/{asked['task_id']}")
    await expect(page.locator(".heading .badge.plain")).to_have_text("Rejected")
    assert site.received("/x9") == []


@pytest.mark.parametrize("size", [DESK, PHONE], ids=["desk", "phone"])
async def test_a_slow_payment_says_so_and_outlasts_a_cancel_and_a_new_message(daemon, client, page, site, size):
    shop = SlowShop(site)
    await page.set_viewport_size(size)
    await open_view(page, "chat/new")
    await ask(page, shop.request)
    await page.get_by_role("button", name="Approve and pay $45.00").dblclick()
    await shop.has_the_order()
    paying, conversation = client.get("/api/tasks")[0], page.url.partition("#/")[2]

    for view in ("approvals", f"tasks/{paying['id']}", conversation):
        await open_view(page, view)
        await expect(page.locator(".approval")).to_contain_text("The payment is under way")
        await expect(page.locator("main").get_by_role("button", name="Cancel")).to_have_count(0)
        await expect(page.locator(".approval .button")).to_have_count(0)
    await expect(page.locator(".turn footer .badge")).to_have_text("Paying")
    assert await serious_violations(page) == []

    client.request("PUT", "/api/hands/browser/settings", {"headless": False})
    try:
        with pytest.raises(Failed, match="restarts the browser, and a payment is under way"):
            client.post("/api/conversations", {"text": f"Open {site.url}"})
    finally:
        client.request("PUT", "/api/hands/browser/settings", {"headless": ""})

    cancel = asyncio.create_task(asyncio.to_thread(daemon.client.post, f"/api/tasks/{paying['id']}/cancel"))
    await ask(page, f"Remember that my screen is {size['width']} wide")
    await expect(page.locator(".turn footer .badge")).to_have_text(["Done"])
    await page.get_by_role("link", name="A payment of $45.00 is under way").click()
    assert not cancel.done()
    shop.answer()

    await expect(page.locator(".turn .answer")).to_contain_text("Z-4471")
    assert (await cancel)["approval"]["state"] == "confirmed"
    assert len(site.received("/x9")) == 1
    assert [task["id"] for task in client.get("/api/tasks")][1] == paying["id"]  # the message ran once


async def test_while_a_task_runs_a_message_is_added_to_it_or_starts_beside_it_at_once(client, page, site):
    released = threading.Event()
    await open_view(page, "chat/new")
    await ask(page, f"Open {site.add('/slow', lambda _: released.wait(60) and '<h1>At last</h1>')}")
    await expect(page.locator(".working")).to_contain_text("Navigating to")
    await page.get_by_label("A new task").fill("Take a screenshot")
    await page.get_by_role("button", name="Add to this task").click()
    await expect(page.locator(".mine").last).to_have_text("You: Take a screenshot")

    await ask(page, "Remember that my patience is short")
    await expect(page.locator(".turn footer .badge")).to_have_text(["Done"])
    beside, slow, *_ = client.get("/api/tasks")
    assert slow["status"] == "running" and beside["chat"] != slow["chat"]

    await page.get_by_label("Conversation", exact=True).select_option(slow["chat"])
    await page.get_by_role("button", name="Cancel task").click()
    await expect(page.locator(".turn footer .badge")).to_have_text(["Cancelled"])
    released.set()


async def test_a_request_whose_reply_was_lost_runs_once(client, page):
    async def lose_the_reply(route):
        if route.request.method == "GET":
            return await route.continue_()
        await route.fetch()
        return await route.abort()

    await open_view(page, "chat/new")
    await page.route("**/api/conversations", lose_the_reply)
    await ask(page, "Remember that my lost word is echo")
    await expect(page.locator(".toast.bad")).to_contain_text("does not answer")
    await page.unroute("**/api/conversations")
    await page.get_by_role("button", name="Send").click()

    await expect(page.locator(".turn footer .badge")).to_have_text(["Done"])
    assert len([task for task in client.get("/api/tasks") if "echo" in task["request"]]) == 1


def test_only_the_dashboards_own_conversations_are_reached(client):
    say(client, "Remember that my desk is oak", "terminal")

    assert all(chat["name"].startswith("dashboard") for chat in client.get("/api/conversations"))
    with pytest.raises(Failed, match="name"):
        client.get("/api/conversations/terminal")
    with pytest.raises(Failed, match="follows"):
        client.post("/api/conversations", {"text": "Hello", "follows": "terminal"})
