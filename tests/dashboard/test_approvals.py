import asyncio
import contextlib
from datetime import timedelta

import pytest
from playwright.async_api import expect

from openfang.core.approvals import Approval
from openfang.core.data import now
from openfang.host.approval_links import approval_link
from openfang.host.store import Store
from tests.support.dashboard import PHONE, open_view, say, serious_violations
from tests.support.ledger import bookkeeping, unanswered_errand


@pytest.fixture
def asked(waiting):
    return Approval(**waiting["approval"])


@pytest.fixture
async def proxy(daemon):
    """The daemon under another host name, as a tunnel would show it."""

    async def copy(reader, writer):
        with contextlib.suppress(ConnectionError), contextlib.closing(writer):
            while data := await reader.read(65536):
                writer.write(data)

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", daemon.port)
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    with contextlib.closing(await asyncio.start_server(relay, "127.0.0.1", 0)) as server:
        yield f"http://tunnel.localhost:{server.sockets[0].getsockname()[1]}"


async def test_only_the_dashboard_can_say_yes_and_it_pays_once(daemon, client, http, page, site, asked):
    assert daemon("approvals", "approve", asked.id).returncode == 2
    token = {"Authorization": f"Bearer {daemon.home.token_file.read_text()}"}
    assert http.post(f"/api/approvals/{asked.id}/approve?channel=dashboard", headers=token).status_code == 400
    assert site.received("/x9") == []

    await expect(page).to_have_title("(1) Overview · Browser Hand")  # it came with no reload
    await expect(page.locator(".approval img")).to_have_js_property("naturalWidth", 1280)
    await page.get_by_role("button", name="Approve and pay $45.00").dblclick()
    await expect(page.locator(".toast")).to_contain_text("The shop confirmed it")

    assert len(site.received("/x9")) == 1
    assert client.get(f"/api/approvals/{asked.id}")["channel"] == "dashboard"
    await open_view(page, "approvals")
    await expect(page.locator(".rows li").first).to_contain_text("The order number is Z-4471")


async def test_a_no_by_keyboard_pays_nothing(client, page, site, asked):
    await page.get_by_role("button", name="Reject").press("Enter")
    await expect(page.locator(".approval")).to_have_count(0)

    assert client.get(f"/api/approvals/{asked.id}")["state"] == "rejected"
    assert site.received("/x9") == []


async def test_a_cancel_here_is_recorded_as_the_dashboard_s(client, page, asked):
    await open_view(page, f"tasks/{asked.task_id}")
    await expect(page.get_by_role("button", name="This is not a payment")).to_have_count(0)

    await page.get_by_role("button", name="Cancel task").click()

    await expect(page.locator(".approval")).to_have_count(0)
    await expect(page.locator(".heading .badge")).to_have_text("Cancelled")
    assert client.get(f"/api/approvals/{asked.id}")["channel"] == "dashboard"


async def test_not_a_payment_is_kept_shown_as_no_charge_and_can_be_withdrawn(daemon, client, http, page, site):
    asked = Approval(**say(client, bookkeeping(site))["approval"])
    assert "exemption" not in http.get(f"{approval_link(daemon.home, '', asked)}/state").json()
    await open_view(page, "approvals")

    await page.get_by_role("button", name="This is not a payment").click()

    await expect(page.locator("section", has_text="Ledger").locator("li").first).to_contain_text("No charge")
    await expect(page.locator("section", has_text="Not payments")).to_contain_text("answered in the dashboard")
    assert len(site.received("/bills")) == 1 and await serious_violations(page) == []
    await page.get_by_role("button", name="Withdraw").click()
    await expect(page.get_by_role("button", name="Withdraw")).to_have_count(0)
    assert client.get("/api/approvals/exemptions") == []


async def test_a_link_cannot_give_the_third_answer(daemon, client, http, site):
    asked = Approval(**say(client, bookkeeping(site))["approval"])

    answered = http.post(f"{approval_link(daemon.home, '', asked)}/approve?not_a_payment=true", timeout=60).json()

    assert not answered["not_a_payment"] and client.get("/api/approvals/exemptions") == []


async def test_an_unknown_payment_can_be_settled(daemon, client, page, site):
    asked = say(client, unanswered_errand(site))["approval"]
    await open_view(page, "approvals")
    await page.get_by_role("button", name="Approve and pay $45.00").click()
    entry = page.locator(".rows li", has=page.locator(f'a[href$="{asked["task_id"]}"]'))
    await expect(entry).to_contain_text("may have been placed")
    assert daemon("approvals", "settle", asked["id"], "--not-paid").returncode == 2

    await entry.get_by_role("button", name="It was paid").click()

    await expect(entry).to_contain_text("You settled it as paid")
    assert client.get(f"/api/approvals/{asked['id']}")["settled_in"] == "dashboard"


async def test_a_notifications_link_approves_through_a_proxy_only_when_pressed(
    daemon, http, stranger, site, asked, proxy
):
    link, path = approval_link(daemon.home, proxy, asked), approval_link(daemon.home, "", asked)
    assert http.get(path, headers={"Host": proxy.removeprefix("http://")}).status_code == 403
    daemon.configure("server.public_url", proxy)
    await stranger.set_viewport_size(PHONE)
    await stranger.goto(link)
    approve = stranger.get_by_role("button", name="Approve and pay $45.00")
    await expect(approve).to_be_enabled()

    assert await serious_violations(stranger) == []
    assert http.get(f"{path}/approve").status_code == 405
    assert http.post(f"{path}/approve", headers={"Origin": "https://elsewhere.example"}).status_code == 403
    assert http.post(f"{path[:-1]}x/approve").status_code == 404
    assert str(daemon.home.root) not in http.get(f"{path}/state").text
    assert site.received("/x9") == []

    await approve.click()
    await expect(stranger.locator(".note")).to_contain_text(["The shop confirmed it"])
    assert http.post(f"{path}/approve").status_code == 422
    assert len(site.received("/x9")) == 1

    await stranger.goto(daemon.json("dashboard")["public_url"])
    await expect(stranger.locator("#connection")).to_have_text("Connected")


async def test_a_link_ends_with_its_approval(daemon, http):
    facts = {
        "id": "old",
        "kind": "payment",
        "state": "pending",
        "origin": "https://a.example",
        "url": "",
        "control": "Pay",
    }
    approval = Approval(**facts, created_at=now() - timedelta(days=2), expires_at=now() - timedelta(days=1))
    store = await Store.open(None, daemon.home)
    await store.approvals.add(approval, {})
    await store.close()

    path = approval_link(daemon.home, "", approval)
    assert "This link has expired" in http.get(path).text
    assert http.get(f"{path}/state").status_code == http.post(f"{path}/approve").status_code == 404
