import httpx
import pytest
from playwright.async_api import expect

from tests.support.cli import Cli
from tests.support.dashboard import DESK, remember_customer, say, sign_in, viewers_browser
from tests.support.till import CHECKOUT, PAY, THANKS

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def daemon(tmp_path_factory):
    """Its own, because it takes a yes from the dashboard alone."""
    with Cli(tmp_path_factory.mktemp("dashboard")) as cli:
        cli("config", "set", "approvals.channels", "dashboard")
        cli("hand", "config", "browser", "--set", "approval_mode=false")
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
def waiting(client, site, request):
    """A chat, named after the test, that has stopped before a payment. Any request to /x9 is a charge."""
    site.add("/x9", THANKS)
    result = say(client, f"Open {site.add('/', CHECKOUT + PAY)} and click Place order", request.node.name[:60])
    assert result["approval"]["kind"] == "payment", result["answer"]
    return result


@pytest.fixture
def http(daemon):
    with httpx.Client(base_url=daemon.url, trust_env=False) as http:
        yield http


@pytest.fixture(scope="package")
async def viewer():
    async with viewers_browser() as browser:
        yield browser


@pytest.fixture
async def stranger(viewer):
    """A page that has not signed in. A script error, or a breach of the CSP, fails the test."""
    page, problems = await viewer.new_page(viewport=DESK, reduced_motion="reduce"), []
    page.on("pageerror", lambda error: problems.append(error.stack))
    page.on(
        "console",
        lambda message: (
            "Content Security Policy" in message.text
            and "frame-ancestors" not in message.text
            and problems.append(message.text)
        ),
    )
    yield page
    await page.close()
    assert problems == []


@pytest.fixture
async def page(stranger, client):
    await sign_in(stranger, client)
    return stranger
