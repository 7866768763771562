import time

import pytest
from playwright.async_api import expect

from openfang.client import Failed
from tests.support.dashboard import PHONE, open_view, say, serious_violations, sign_in
from tests.support.site import Response
from tests.support.waiting import eventually

PASSWORD = "correct horse é"
# Each control fills a band of the view, a fifth of its height.
BANDS = "<style>.band{position:fixed;left:0;width:100%;height:20%;border:0}</style>"
DOOR = f"""{BANDS}<h1>Sign in</h1><form method=post action=/session>
<input class=band style="top:20%" type=email name=email><input class=band style="top:40%" type=password name=password>
<button class=band style="top:60%">Sign in</button></form>"""


def band(number, x=0.5, ms=0):
    return {"x": x, "y": number / 5 + 0.1, "ms": ms}


def send(client, chat, **gesture):
    return client.post("/api/live/input", gesture, session=f"chat:{chat}")


def click(client, chat, number):
    return send(client, chat, kind="stroke", path=[band(number)])


@pytest.fixture
def members(site):
    """The address of a page that sends strangers to sign in."""

    def orders(request):
        is_member = f"member={site.server_port}" in request.headers.get("cookie", "")
        return (
            "<title>Orders</title><h1>Your orders</h1>"
            if is_member
            else Response(status=302, headers={"Location": "/door"})
        )

    site.add("/door", DOOR)
    site.add(
        "/session", Response(status=303, headers={"Location": "/orders", "Set-Cookie": f"member={site.server_port}"})
    )
    return site.add("/orders", orders)


async def test_a_person_signs_in_through_the_live_view_and_hands_back(daemon, client, page, site, members):
    waiting = say(client, f"Open {members}", "member")
    assert waiting["needHuman"] == "login"
    await page.get_by_role("link", name="Take over").click()
    view = page.locator(".screen img")
    await expect(view).to_have_js_property("naturalWidth", 1280)
    assert await serious_violations(page) == []

    box = await view.bounding_box()
    await view.click(position={"x": box["width"] / 2, "y": box["height"] * band(1)["y"]})
    await page.keyboard.type("wrong")
    await page.keyboard.press("Control+a")
    await page.keyboard.type("me@example.comm")
    await page.keyboard.press("Backspace")
    await page.keyboard.press("Tab")
    await page.keyboard.type(PASSWORD)
    await page.keyboard.press("Enter")
    await expect(page.locator(".address-bar")).to_contain_text("/orders")
    assert site.received("/session")[0].form == {"email": "me@example.com", "password": PASSWORD}

    await page.get_by_role("button", name="Hand back").click()
    await expect(page.locator(".heading .badge")).to_have_text("Done")

    assert client.get(f"/api/tasks/{waiting['id']}")["title"] == "Orders"
    kept = [*daemon.home.data.glob("hand.db*"), daemon.home.log_file]
    assert not any(b"correct horse" in path.read_bytes() for path in kept)
    with pytest.raises(Failed, match="only while its task waits"):
        click(client, "member", 1)


async def test_on_a_phone_the_page_is_laid_out_for_it_a_swipe_scrolls_and_the_task_gets_its_size_back(
    client, viewer, site, members
):
    tell = "onscroll = () => fetch(`/scrolled`); onresize = () => fetch(`/wide/${innerWidth}`)"
    site.add("/door", f"{DOOR}<div style='height:4000px'></div><script>{tell}</script>")
    waiting = say(client, f"Open {members}", "phone")
    phone = await viewer.new_page(viewport=PHONE, is_mobile=True, has_touch=True)
    await sign_in(phone, client)
    await phone.get_by_role("link", name="Take over").tap()
    view = phone.locator(".screen img")
    await expect(view).to_have_js_property("naturalWidth", 360)
    await view.scroll_into_view_if_needed()
    box = await view.bounding_box()
    assert box["width"] == 360 and await serious_violations(phone) == []

    finger = await phone.context.new_cdp_session(phone)
    start = time.time()
    for kind, heights in (("touchStart", [300]), ("touchMove", [200]), ("touchMove", [100]), ("touchEnd", [])):
        points = [{"x": 200, "y": box["y"] + y} for y in heights]
        await finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": start})
    await eventually(lambda: site.received("/scrolled", "GET"))
    assert site.received("/session") == []

    await phone.close()
    client.post(f"/api/tasks/{waiting['id']}/resume")
    await eventually(lambda: site.received("/wide/1280", "GET"))


async def test_a_drag_reaches_a_challenge_in_a_frame(client, site):
    site.add(
        "/recaptcha/api2/anchor",
        """<script>let from; onmousedown = e => from = e.clientX;
        onmouseup = e => fetch("/slid", {method: "POST", body: Math.round((e.clientX - from) / innerWidth * 10)})</script>""",
    )
    frame = f"<iframe class=band style='top:20%' src={site.other_origin}/recaptcha/api2/anchor></iframe>"
    wall = site.add("/wall", f"{BANDS}<p>Please verify you are human.</p>{frame}")
    assert say(client, f"Open {wall}", "robot")["needHuman"] == "captcha"

    send(client, "robot", kind="stroke", path=[band(1, 0.2), band(1, 0.5, 20), band(1, 0.8, 40)])

    assert (await eventually(lambda: site.received("/slid")))[0].body == b"6"


async def test_a_request_that_pays_is_stopped_whatever_the_person_pressed(client, site, members):
    script = "fetch('/pay', {method: 'POST', body: 'card=4111111111111111&cvc=123'})"
    site.add("/door", DOOR + f"<button class=band style='top:80%' onclick=\"{script}\">Help</button>")
    say(client, f"Open {members}", "watched")

    click(client, "watched", 4)

    (asked,) = await eventually(lambda: client.get("/api/approvals"))
    assert "a whole card number" in asked["reasons"][0]
    assert site.received("/pay") == []
    client.post(f"/api/approvals/{asked['id']}/reject")


async def test_a_page_that_waits_for_a_payment_can_be_watched_but_not_used(client, page, waiting):
    await open_view(page, f"live/{waiting['id']}")

    await expect(page.locator(".screen img")).to_have_js_property("naturalWidth", 1280)
    await expect(page.locator(".keyboard")).to_have_count(0)
    with pytest.raises(Failed, match="only while its task waits"):
        send(client, "main", kind="key", key="Enter")
