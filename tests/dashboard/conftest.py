import httpx
import pytest
from playwright.async_api import expect

from tests.support.browsers import LIGHT_BROWSER
from tests.support.cli import Cli
from tests.support.dashboard import DESK, remember_customer, say, sign_in, viewers_browser
from tests.support.till import errand

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def daemon(tmp_path_factory):
    """Its own, because it takes a yes from the dashboard alone."""
    with Cli(tmp_path_factory.mktemp("dashboard"), browser=LIGHT_BROWSER) as cli:
        cli.configure("approvals.channels", "dashboard")
        cli.json("hand", "config", "browser", "--set", "approval_mode=false")
        remember_customer(cli.client)
        yield cli


@pytest.fixture
def client(daemon):
    yield daemon.client
    for task in daemon.client.get("/api/tasks"):
        if task["status"] == "needs_human":
            daemon.client.post(f"/api/tasks/{task['id']}/cancel")
    for schedule in daemon.client.get("/api/schedules"):
        daemon.client.request("DELETE", f"/api/schedules/{schedule['id']}")


@pytest.fixture
def waiting(client, site):
    """The main chat, stopped before a payment. Any request to /x9 is a charge."""
    result = say(client, errand(site))
    assert result["approval"]["kind"] == "payment", result["answer"]
    return result


@pytest.fixture
def http(daemon):
    with httpx.Client(base_url=daemon.url, trust_env=False) as http:
        yield http


@pytest.fixture(scope="package")
async def viewer():
    async with viewers_browser(LIGHT_BROWSER) as browser:
        yield browser


async def watched_page(viewer):
    """Its `problems` are its script errors and its breaches of the CSP."""

    def on_console(message):
        if "Content Security Policy" in message.text and "frame-ancestors" not in message.text:
            page.problems.append(message.text)

    page = await viewer.new_page(viewport=DESK, reduced_motion="reduce")
    page.problems = []
    page.on("pageerror", lambda error: page.problems.append(error.stack))
    page.on("console", on_console)
    return page


@pytest.fixture
async def stranger(viewer):
    """A page that has not signed in."""
    page = await watched_page(viewer)
    yield page
    await page.close()
    assert page.problems == []


@pytest.fixture(scope="package")
async def shared_page(viewer):
    return await watched_page(viewer)


@pytest.fixture
async def page(shared_page, client):
    shared_page.problems.clear()
    await sign_in(shared_page, client)
    yield shared_page
    await shared_page.goto("about:blank")
    await shared_page.set_viewport_size(DESK)
    await shared_page.emulate_media(color_scheme="light")
    assert shared_page.problems == []
