import time

import pytest
from playwright.async_api import expect

from openfang.server import sign_in
from tests.support.dashboard import loaded, say


def trade(http, link):
    return http.post("/api/dashboard/sign-in", json={"ticket": link.partition("#ticket=")[2]})


async def test_a_stranger_sees_the_counters_and_how_to_sign_in(daemon, stranger):
    await stranger.goto(daemon.url)

    await expect(stranger.locator("dt")).to_have_text(["Pages Visited", "Tasks Completed", "Screenshots"])
    await expect(stranger.locator("code")).to_have_text("openfang dashboard")
    await expect(stranger.locator("#nav a")).to_have_count(0)


async def test_the_commands_link_signs_in_once_with_no_cookie_and_no_token(daemon, http, stranger):
    link = daemon.json("dashboard")["url"]
    await stranger.goto(link)
    await loaded(stranger)
    await stranger.reload()
    await loaded(stranger)

    token = daemon.home.token_file.read_text()
    assert token not in link + await stranger.evaluate("JSON.stringify(localStorage)")
    assert "ticket" not in stranger.url
    assert await stranger.context.cookies() == []
    assert trade(http, link).status_code == 401


def test_a_dashboards_key_reaches_only_what_the_dashboard_shows(client, http):
    key = {"Authorization": f"Bearer {trade(http, client.post('/api/dashboard/links')['url']).json()['key']}"}

    assert http.get("/api/tasks", headers=key).status_code == 200
    for path in ("/api/vault", "/api/browse/js", "/api/shutdown", "/api/dashboard/links", "/api/tasks"):
        assert http.post(path, headers=key).status_code == 403
    assert http.get("/api/status", headers=key | {"X-OpenFang-Shell": "{}"}).status_code == 403
    assert http.put("/api/hands/browser/settings", headers=key, json={"executable_path": "x"}).status_code == 400


@pytest.mark.parametrize("key", ["", ".", "9999999999.", "abc.def", "é"])
def test_a_made_up_key_is_refused(key, tmp_path):
    assert not sign_in.DashboardKeys("token", tmp_path / "out").accepts(key)


def test_tickets_and_keys_end(monkeypatch, tmp_path):
    door = sign_in.DashboardKeys("token", tmp_path / "out")
    key, unused = door.trade(door.new_ticket()), door.new_ticket()
    assert sign_in.DashboardKeys("token", tmp_path / "out").accepts(key)
    assert not sign_in.DashboardKeys("a new token", tmp_path / "out").accepts(key)

    later = time.time() + sign_in.KEY_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert not door.accepts(key)
    assert door.trade(unused) is None


async def test_signing_out_ends_the_key_and_its_open_stream(client, http, stranger):
    await stranger.goto(client.post("/api/dashboard/links")["url"])
    await loaded(stranger)
    copied = {"Authorization": f"Bearer {await stranger.evaluate('localStorage[`openfang.key`]')}"}

    with http.stream("GET", "/api/events", headers=copied, timeout=30) as stream:
        await stranger.get_by_role("link", name="Settings").click()
        await stranger.get_by_role("button", name="Sign out").click()
        await expect(stranger.locator("code")).to_have_text("openfang dashboard")
        say(client, "Remember that my colour is teal")
        assert b"teal" not in stream.read()
    assert http.get("/api/tasks", headers=copied).status_code == 401


def test_a_key_stays_signed_out_after_a_restart_and_others_stay_in(tmp_path):
    door = sign_in.DashboardKeys("token", tmp_path / "out")
    phone, laptop = door.trade(door.new_ticket()), door.trade(door.new_ticket())
    door.sign_out(phone)
    restarted = sign_in.DashboardKeys("token", tmp_path / "out")
    assert (restarted.accepts(phone), restarted.accepts(laptop)) == (False, True)


def test_only_the_dashboards_own_files_are_served(http):
    assert http.get("/static/js/main.js").headers["content-type"].startswith("text/javascript")
    assert http.get("/static/%2e%2e/pyproject.toml").status_code == 404


async def test_a_page_on_another_port_can_neither_read_nor_frame_it(daemon, page, site):
    ours = f"http://localhost:{daemon.port}"
    site.add("/", f"<iframe src={ours}/hands/browser></iframe>")
    await page.goto(site.other_origin)

    assert await page.evaluate("localStorage.length") == 0
    assert (
        await page.evaluate("url => fetch(url).then(() => 'read', () => 'refused')", f"{ours}/api/health") == "refused"
    )
    assert await page.frames[1].locator(".counter").count() == 0
