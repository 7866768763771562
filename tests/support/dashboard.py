"""A person's own browser, for looking at the dashboard."""

import contextlib
import os
from importlib.resources import files

from playwright.async_api import async_playwright, expect

from openfang.web.engine.chromium import FLAGS
from openfang.web.engine.locate import find_browser
from tests.support.offline import LOOPBACK_ONLY

VIEWS = (
    "overview",
    "chat/new",
    "approvals",
    "tasks",
    "live",
    "inbox",
    "workflows",
    "schedules",
    "prices",
    "graph",
    "memory",
    "settings",
)
DESK = {"width": 1280, "height": 860}
PHONE = {"width": 390, "height": 800}
CUSTOMER = {"name": "Demo Customer", "email": "demo@example.com", "address": "1 Quay Street, Springfield, 62701"}
_SERIOUS_RULES = """async () => {
    const lesser = axe._audit.rules.filter(rule => ["minor", "moderate"].includes(rule.impact));
    const rules = Object.fromEntries(lesser.map(rule => [rule.id, {enabled: false}]));
    return (await axe.run({rules, resultTypes: ["violations"], preload: false})).violations;
}"""


@contextlib.asynccontextmanager
async def viewers_browser(executable=None):
    async with async_playwright() as playwright:
        executable = executable or find_browser(os.environ.get("OPENFANG_BROWSER"))
        browser = await playwright.chromium.launch(executable_path=executable, args=[*FLAGS, LOOPBACK_ONLY])
        yield browser
        await browser.close()


async def sign_in(page, client):
    await page.goto(client.post("/api/dashboard/links")["url"])
    await loaded(page)


async def open_view(page, address):
    """Waits until the view has been replaced, and its regions are drawn."""
    await page.evaluate(
        """address => location.hash === address || new Promise(done => {
            addEventListener("hashchange", done, {once: true});
            location.hash = address;
        })""",
        f"#/{address}",
    )
    await loaded(page)


async def loaded(page):
    await page.locator("#nav a").first.wait_for()
    await page.locator("body:not(:has(.region[aria-busy]))").wait_for()


async def ask(page, text):
    """Sends a new task from the box on the page."""
    box = page.locator("form:not([aria-busy])").get_by_label("A new task")
    await box.fill(text)
    await box.press("Enter")


async def ready(picture):
    await expect(picture).not_to_have_js_property("naturalWidth", 0)
    return picture


async def serious_violations(page):
    """What axe-core finds."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(files("openfang.web.engine").joinpath("vendor/axe-core/axe.min.js").read_text("utf-8"))
    found = await page.evaluate(_SERIOUS_RULES)
    return [(one["id"], node["html"], node["failureSummary"]) for one in found for node in one["nodes"]]


def say(client, text, chat="main"):
    """A chat message's result."""
    *_, last = client.stream("POST", f"/api/sessions/{chat}/messages", {"text": text})
    return last["result"]


def remember_customer(client):
    for key, value in CUSTOMER.items():
        client.request("PUT", f"/api/memory/browser/{key}", {"value": value})
