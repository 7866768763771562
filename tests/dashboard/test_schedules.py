import pytest
from playwright.async_api import expect

from tests.support.dashboard import open_view
from tests.support.layouts import SIZES, assert_presentable, use_size
from tests.support.site import Response

NEVER = "0 3 29 2 *"


@pytest.mark.parametrize("size", SIZES)
async def test_a_schedule_is_made_edited_with_its_history_kept_paused_and_deleted(client, page, site, size):
    await use_size(page, size)
    url = site.add("/seats", "<p>Seats left: 12</p>")
    await open_view(page, "schedules")
    await page.get_by_role("button", name="New schedule").click()
    await page.get_by_label("Task", exact=True).fill(f"Read {url}")
    await page.get_by_label("When", exact=True).fill("whenever")
    await page.get_by_label("Tell me only if").fill("below 5")
    await page.get_by_role("button", name="Schedule it").click()
    await expect(page.locator(".note.bad, .toast.bad")).to_contain_text(["whenever"])
    await assert_presentable(page)
    await page.get_by_label("When", exact=True).fill(NEVER)
    await page.get_by_role("button", name="Schedule it").dblclick()
    await page.get_by_role("button", name="Run now").dblclick()
    await expect(page.locator(".schedule .badge.good")).to_have_text("Done")

    (made,) = client.get("/api/schedules")
    await page.get_by_role("button", name="Edit").click()
    await page.get_by_label("Tell me only if").fill("below 8")
    await page.get_by_role("button", name="Save").click()
    await expect(page.locator(".schedule")).to_contain_text("below 8")
    await expect(page.locator(".schedule")).to_contain_text("3:00 AM UTC")
    await page.get_by_role("link", name="History").click()
    await expect(page.locator(".history li")).to_contain_text(["Seats left is 12"])
    await expect(page.locator(".history li")).to_have_count(1)
    await assert_presentable(page)

    await page.get_by_role("button", name="Pause").click()
    await expect(page.locator(".schedule")).to_contain_text("Paused")
    assert [(each["id"], each["enabled"]) for each in client.get("/api/schedules")] == [(made["id"], False)]
    await page.get_by_role("button", name="Delete").click()
    await page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    await expect(page.locator(".empty")).to_contain_text("Nothing is scheduled")


async def test_a_check_that_could_not_judge_is_not_green_and_is_told_once(client, page, site):
    url = site.add("/seats", "<p>Seats left: 12</p>")
    watch = client.post("/api/schedules", {"spec": NEVER, "prompt": f"Read {url}", "when": "Seats left below 5"})
    site.add("/seats", "<p>Visitors: 3</p>")
    for _ in range(2):
        client.post(f"/api/schedules/{watch['id']}/run")
    await open_view(page, f"schedules/{watch['id']}")
    await page.get_by_role("button", name="Run now").click()

    await expect(page.locator(".history li")).to_contain_text(["3 runs in a row"])
    await expect(page.locator(".toast.wait")).to_be_visible()
    await expect(page.locator(".schedule .badge")).to_have_text(["Could not judge"])
    await expect(page.locator(".schedule")).to_contain_text("Last good reading")
    await expect(page.locator("main .good, .toast.good")).to_have_count(0)
    await assert_presentable(page)

    await page.locator(".history a").click()
    await expect(page.locator(".heading .badge")).to_have_text("Could not judge")
    await open_view(page, "tasks")
    await expect(page.locator("main .row .badge").first).to_have_text("Could not judge")


async def test_schedules_say_that_the_hand_is_off(client, page):
    client.post("/api/schedules", {"spec": NEVER, "prompt": "Read http://127.0.0.1/"})
    client.post("/api/hands/browser/deactivate")
    try:
        await open_view(page, "schedules")
        await expect(page.locator(".schedule .badge")).to_have_text("Hand is off")
        await expect(page.get_by_role("button", name="Run now")).to_be_disabled()
        await assert_presentable(page)
        await page.get_by_role("button", name="Switch on").click()
        await expect(page.get_by_role("button", name="Run now")).to_be_enabled()
    finally:
        client.post("/api/hands/browser/activate")


async def test_the_inbox_counts_what_is_unread_and_says_what_was_not_delivered(daemon, client, page, site):
    client.post("/api/inbox/read-all", {"up_to": 10**9})
    site.add("/hook", Response("", 503))
    url = site.add("/status", "<p>Queue: 1</p>")
    watch = client.post("/api/schedules", {"spec": NEVER, "prompt": f"Read {url}", "when": "Queue rises"})
    daemon.configure("notify.urls", f"json://127.0.0.1:{site.server_port}/hook")
    try:
        for length in (2, 3):
            site.add("/status", f"<p>Queue: {length}</p>")
            client.post(f"/api/schedules/{watch['id']}/run")
        await open_view(page, "inbox")
        await page.get_by_role("button", name="Unread").click()
        await expect(page.locator(".notice h2")).to_contain_text(["Queue rose from 2 to 3", "Queue rose from 1 to 2"])
        await expect(page.locator(".undelivered .badge")).to_have_text(["Not delivered to json://"] * 2)
        await expect(page.locator("main .note.bad")).to_have_count(1)
        await expect(page.locator("main .note.bad")).to_contain_text("503")
        for size in SIZES:
            await use_size(page, size)
            await assert_presentable(page)
    finally:
        daemon.configure("notify.urls", "")

    await expect(page.locator("#nav .unread")).to_have_text("2 unread")
    await page.get_by_role("link", name="Open the schedule").first.click()
    await expect(page.locator(".schedule")).to_contain_text("Queue rises")
    await expect(page.locator("#nav .unread")).to_have_text("1 unread")
    await open_view(page, "inbox")
    await page.get_by_role("button", name="Mark all as read").click()
    await expect(page.locator("#nav .unread")).to_have_count(0)


async def test_a_notice_shows_no_markdown_or_id_and_hides_no_links_address(page):
    text = (
        "Paid <b>2*3</b> [here](https://shop.example/a)\n\n| Shop | Price |\n|---|---|\n| a | $1 |\n\n"
        "Go on with `openfang tasks answer 0123abcd4567 TEXT` or `openfang tasks resume 0123abcd4567`."
    )
    script = "async text => (await import('/static/js/notice_text.js')).asParagraphs(text).innerHTML"

    drawn = await page.evaluate(script, text)

    assert "Paid &lt;b&gt;2*3&lt;/b&gt; here " in drawn and ">shop.example/a</a>" in drawn
    assert "<th>Shop</th>" in drawn and "<td>$1</td>" in drawn
    assert "---" not in drawn and "0123abcd" not in drawn and "Go on" not in drawn
