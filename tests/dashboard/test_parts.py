from playwright.async_api import expect

from tests.support.dashboard import open_view

# Each press is counted, and ends when the test says so. `draw` puts new controls in the place of the old.
CONTROLS = """async () => {
    const {action, form, input} = await import("/static/js/parts.js");
    const {h, fill} = await import("/static/js/dom.js");
    Object.assign(window, {done: [], ended: Promise.resolve()});
    const work = name => () => { done.push(name); return ended; };
    window.draw = () => fill(
        document.getElementById("main"),
        action("Press", work("button"), {"data-key": "press"}),
        form("inline", work("form"), input("text", "Text", {value: "x"}), h("button.button", "Send")),
    );
    draw();
}"""


async def test_a_double_click_does_a_thing_once_however_long_it_takes(page):
    await page.evaluate(CONTROLS)
    press, text = page.get_by_role("button", name="Press"), page.get_by_label("Text")

    await press.dblclick()
    await page.get_by_role("button", name="Send").dblclick()
    assert await page.evaluate("done.splice(0)") == ["button", "form"]

    await page.evaluate("void (ended = new Promise(end => window.end = end))")
    await text.press("Enter")
    await text.press("Enter")
    await press.click()
    await page.evaluate("draw()")
    await press.click()
    assert await page.evaluate("done") == ["form", "button"]
    await page.evaluate("end()")
    await expect(press).not_to_have_attribute("aria-busy", "true")


async def test_times_name_the_zone_that_is_set(daemon, page, site, waiting):
    await open_view(page, "settings")
    await page.get_by_label("Time zone").select_option("Asia/Tokyo")
    await expect(page.locator(".toast")).to_have_text("Saved: Time zone.")
    assert 'timezone = "Asia/Tokyo"' in daemon.home.config_file.read_text()

    await open_view(page, "tasks")
    await page.reload()
    assert (await page.locator("main time").first.get_attribute("title")).endswith("GMT+9")
    assert not daemon.client.request("PUT", "/api/timezone", {"timezone": ""})["is_set"]
