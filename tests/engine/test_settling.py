"""What must not hold an action is left unanswered for ever, so these tests need no stopwatch."""

import threading
import time

import pytest

from openfang.core.actions import History, Navigate, Wait
from openfang.core.errors import ActionError

PAGE = """<button id=b>Check</button><p id=out>Unknown</p><p id=clock></p><script>
const get = (path, options) => fetch(path, options).then(r => r.text());
const sleep = (ms) => new Promise(done => setTimeout(done, ms));
%s; b.onclick = async () => { %s; out.textContent = "Result" }</script>"""


@pytest.fixture
def endpoints(site):
    released = threading.Event()
    site.add("/slow", lambda _: time.sleep(0.3) or "ok")
    site.add("/quick", "ok")
    site.add("/never", lambda _: released.wait() and "ok")
    yield
    released.set()


@pytest.mark.parametrize(
    "work",
    [
        "await get('/slow')",
        "await sleep(800)",
        "await get('/quick'); await sleep(400); await get('/slow')",
        "b.textContent = 'Asked'; await get('/quick'); clock.textContent = 'Half'; await get('/slow')",
        "await new Promise(done => { const x = new XMLHttpRequest; x.onload = done; x.open('GET', '/slow'); x.send() })",
        "for (const body of 'abcd') await get('/slow', {method: 'POST', body})",
        "out.textContent = 'Loading…'; await sleep(1200)",
        "const saved = get('/slow', {method: 'POST'}); await get('/quick'); clock.textContent = 'Half'; await saved",
    ],
)
async def test_the_result_of_a_click_is_waited_for(page, endpoints, work):
    await page.open(PAGE % ("", work))

    assert "Result" in (await page.click("Check")).changes


@pytest.mark.parametrize(
    ("background", "work"),
    [
        (
            "",
            "get('/never').finally(() => clock.textContent = 'Late'); setTimeout(() => clock.textContent = 'Late', 2000); await get('/quick')",
        ),
        ("setInterval(() => { clock.textContent = Date.now() }, 10)", "await get('/slow')"),
        ("(function draw() { b.style.marginTop = Math.random() + 'px'; requestAnimationFrame(draw) })()", ""),
        ("", "(function tick() { b.title = Date.now(); setTimeout(tick, 50) })()"),
        ("let armed; setInterval(() => armed && get('/never', {method: 'POST'}, armed = false), 5)", "armed = true"),
        ("", "fetch('/never', {method: 'POST', keepalive: true})"),
    ],
)
async def test_polls_toasts_beacons_and_animations_hold_nothing(page, endpoints, background, work):
    await page.open(PAGE % (background, work))

    outcome = await page.click("Check")

    assert "Result" in outcome.changes
    assert "Late" not in outcome.changes
    assert outcome.warnings == []


async def test_a_page_that_draws_itself_after_loading_is_waited_for(page, endpoints):
    outcome = await page.open("<div id=app></div><script>fetch('/slow').then(() => app.textContent = 'Drawn')</script>")

    assert "Drawn" in outcome.changes


async def test_a_navigation_that_a_script_starts_later_is_followed(page, site, endpoints):
    site.add("/done", lambda _: time.sleep(0.2) or "<h1>Done</h1>")
    await page.open(PAGE % ("", "await get('/quick', {method: 'POST'}); location = '/done'"))

    outcome = await page.click("Check")

    assert (outcome.changes, outcome.navigated, outcome.submitted) == ('- heading "Done"', True, True)


async def test_waiting_ends_when_the_thing_comes_and_says_what_did_not(page):
    await page.open(PAGE % ("setTimeout(() => { clock.innerHTML = '<b>Ready</b>'; location.hash = 'end' }, 1200)", ""))

    for until, value in [("text", "ready"), ("selector", "#clock b"), ("url", "/*#end"), ("load", ""), ("network", "")]:
        await page.do(Wait(until=until, value=value))
    with pytest.raises(ActionError, match='"#none" did not appear'):
        await page.do(Wait(until="selector", value="#none", seconds=0.1))


async def test_a_new_address_within_an_application_is_waited_for(page, site, endpoints):
    await page.open(
        PAGE % ("onhashchange = () => get('/slow').then(() => out.textContent = `At ${location.hash}.`)", "")
    )

    assert "At #/list." in (await page.do(Navigate(url=f"{site.url}/#/list"))).changes
    assert "At ." in (await page.do(History(move="back"))).changes
