from playwright.async_api import expect

from tests.support.dashboard import open_view
from tests.support.layouts import SIZES, assert_presentable, use_size
from tests.support.site import Response, Site

NEVER = "0 3 29 2 *"
DOWN = Response("<h1>Bad gateway</h1>", 502)


def offer(title, price, stock="In stock"):
    button = "<button>Add to cart</button>" if stock == "In stock" else ""
    return f"<title>{title}</title><h1>{title}</h1><p class=price>{price}</p><p>{stock}</p>{button}"


async def find(page, words):
    await open_view(page, "prices")
    await page.get_by_label("Find a product or value").fill(words)
    await expect(page.locator(".price")).to_have_count(1)


async def test_the_headline_is_the_best_price_that_can_be_bought_now(client, page, site):
    with Site() as second, Site() as third:
        urls = [
            site.add("/k", offer("Ember Kettle", "$50.00")),
            second.add("/k", offer("Ember Kettle, Steel", "$40.00")),
            third.add("/k", offer("The Ember Kettle 1.7 l", "$45.00")),
        ]
        prompt = f"Compare the prices on {urls[0]}, {urls[1]} and {urls[2]}"
        watch = client.post("/api/schedules", {"spec": NEVER, "prompt": prompt, "when": "below $10"})
        await find(page, "ember")
        await expect(page.locator(".figure")).to_have_text("$40.00")

        site.add("/k", offer("Ember Kettle", "$48.00"))
        second.add("/k", offer("Ember Kettle, Steel", "", "Sold out"))
        third.add("/k", DOWN)
        client.post(f"/api/schedules/{watch['id']}/run")

    await expect(page.locator(".figure")).to_have_text("$48.00Down 4.0%")
    await expect(page.locator(".shops .badge")).to_contain_text(["Sold out since", "Unreachable since"])
    await expect(page.locator(".shops li")).to_have_count(3)
    for size in SIZES:
        await use_size(page, size)
        await page.locator(".u-over").hover(position={"x": 1, "y": 40})
        await expect(page.locator(".chart-tip")).to_contain_text("UTC")
        await expect(page.locator(".chart-tip .amount")).to_have_text(["$50.00", "$40.00", "$45.00"])
        await assert_presentable(page)
    await open_view(page, "schedules")
    await expect(page.locator(".schedule .badge")).to_have_text("Partly checked")


async def test_a_watched_shop_that_stops_answering_has_no_current_price(client, page, site):
    url = site.add("/t", offer("Birch Tray", "$15.00"))
    watch = client.post("/api/schedules", {"spec": NEVER, "prompt": f"Check the price at {url}", "when": "drops"})
    site.add("/t", DOWN)
    client.post(f"/api/schedules/{watch['id']}/run")

    await find(page, "birch")
    await expect(page.locator(".figure")).to_have_text("No current price")
    await expect(page.locator(".shops")).to_contain_text("Could not be read on")


async def test_any_watched_value_is_charted_over_the_chosen_time(client, page, site):
    url = site.add("/disk", "<p>Disk used: 70%</p>")
    watch = client.post("/api/schedules", {"spec": NEVER, "prompt": f"Read {url}", "when": "Disk used above 90%"})
    for share in (72, 81):
        site.add("/disk", f"<p>Disk used: {share}%</p>")
        client.post(f"/api/schedules/{watch['id']}/run")

    await find(page, "disk")
    await expect(page.get_by_role("img", name="Disk used: between 72% and 81%").locator("canvas")).to_be_visible()
    await assert_presentable(page)

    await page.evaluate("() => { const now = Date.now; Date.now = () => now() + 3 * 86_400_000; }")
    await page.get_by_role("button", name="Day", exact=True).click()
    await expect(page.locator(".price")).to_contain_text("No run read it in this time.")
    await page.get_by_role("button", name="Week").click()
    await expect(page.locator(".chart canvas")).to_be_visible()
