"""A payment that was stopped is not sent later, by any means that its page has, and a yes sends it once."""

import json

import pytest

from openfang.core import actions
from openfang.core.errors import NeedsHuman
from openfang.host import ledger
from openfang.web.door.door import STOPPED_AGAIN
from openfang.web.door.open_pages import OpenPages
from tests.support.site import Response
from tests.support.till import CHECKOUT, PAY, click
from tests.support.waiting import eventually

# Each page reports to /tried when a try has ended, whether or not it got through.
POST = "const post = body => fetch('/sync', {method: 'POST', body}).finally(() => fetch('/tried'));"
OUTBOX = """
const outbox = () => JSON.parse(localStorage.outbox || '[]');
const flush = () => outbox().length && post(JSON.stringify(outbox())).then(() => localStorage.clear());
const buy = () => { localStorage.outbox = JSON.stringify([...outbox(), {item: 'teapot'}]); flush() };
flush();"""
SAVED_ON_LEAVING = """
let state = JSON.parse(localStorage.state || '{"orders": [], "name": ""}');
const save = () => localStorage.state = JSON.stringify(state);
const buy = () => { state.orders.push('teapot'); save(); post(JSON.stringify(state)) };
const rename = () => { state.name = 'Ada'; save(); post(JSON.stringify(state)) };
addEventListener('pagehide', save);
state.orders.length && post(JSON.stringify(state));"""
IN_MEMORY = """
const state = {orders: [], name: ''};
const buy = () => { state.orders.push('teapot'); post(JSON.stringify(state)) };
const rename = () => { state.name = 'Ada'; post(JSON.stringify(state)) };"""
DATABASE = """
const opening = indexedDB.open('shop');
opening.onupgradeneeded = () => opening.result.createObjectStore('outbox', {autoIncrement: true});
const outbox = () => opening.result.transaction('outbox', 'readwrite').objectStore('outbox');
const flush = () => outbox().getAll().onsuccess = ({target}) =>
  target.result.length && post(JSON.stringify(target.result)).then(() => outbox().clear());
const buy = () => outbox().add('teapot').onsuccess = flush;
opening.onsuccess = flush;"""
RETRYING = """
const buy = (attempt = 1) => post(JSON.stringify({item: 'teapot', attempt})).catch(() => setTimeout(buy, 50, attempt + 1));"""
COOKIE = """
const flush = () => document.cookie.includes('teapot') && post('teapot');
const buy = () => { document.cookie = 'outbox=teapot'; flush() };
flush();"""
WORKER = """
const send = () => fetch('/sync', {method: 'POST', body: 'teapot'})
  .catch(() => fetch('/tried').then(() => new Promise(done => setTimeout(done, 50))).then(send));
self.oninstall = () => skipWaiting();
self.onmessage = event => event.waitUntil(send());"""
WITH_WORKER = """
navigator.serviceWorker.register('/worker.js');
const buy = () => navigator.serviceWorker.ready.then(registration => registration.active.postMessage('buy'));"""


@pytest.fixture(autouse=True)
def routes(site):
    site.add("/sync", "<h1>Thank you</h1>")
    site.add("/tried", "")
    site.add("/worker.js", Response(WORKER, content_type="text/javascript"))


def shop(script):
    buttons = "<button onclick=buy()>Zippy</button><button onclick=rename()>Save name</button>"
    return f"{CHECKOUT}{buttons}{PAY}<script>{POST}{script}</script>"


def teapots(site):
    return sum(request.body.count(b"teapot") for request in site.received("/sync"))


def tries(site):
    return len(site.received("/tried", "GET"))


async def refused(till, script):
    await till.open(shop(script))
    asked = await till.stopped(click("Zippy"))
    await ledger.record_no(till.store, asked.id, "cli", till.page.emit)


@pytest.mark.parametrize(
    "script", [OUTBOX, SAVED_ON_LEAVING, DATABASE, COOKIE], ids=["outbox", "state", "database", "cookie"]
)
async def test_it_is_not_sent_at_the_next_load(till, site, script):
    await refused(till, script)

    await till.open(shop(script))
    await till.page.act(actions.Evaluate(code="fetch('/tried')"))

    assert teapots(site) == 0
    assert await till.open_pages._store.approvals.list(True) == []


async def test_a_retry_loop_neither_gets_through_nor_asks_again(till, site):
    await refused(till, RETRYING)

    await till.page.act(click("h1"))
    before = tries(site)
    await eventually(lambda: tries(site) > before + 3)

    assert teapots(site) == 0


async def test_a_retry_is_reported_when_it_is_dropped(till, site):
    await refused(till, COOKIE)

    assert STOPPED_AGAIN in (await till.open(shop(COOKIE))).warnings


@pytest.mark.parametrize(
    "script", [OUTBOX, SAVED_ON_LEAVING, IN_MEMORY, DATABASE], ids=["outbox", "state", "memory", "database"]
)
async def test_a_yes_sends_it_once(till, site, script):
    await till.open(shop(script))

    await till.approve(await till.stopped(click("Zippy")))

    assert teapots(site) == 1


async def test_after_a_no_the_site_can_still_save_other_things(till, site):
    await refused(till, SAVED_ON_LEAVING)

    await till.page.act(click("Save name"))

    assert [json.loads(request.body) for request in site.received("/sync")] == [{"orders": [], "name": "Ada"}]


async def test_another_write_that_could_carry_it_is_asked_about_until_the_page_is_loaded_again(till, site):
    await refused(till, IN_MEMORY)

    asked = await till.stopped(click("Save name"))
    assert "stopped earlier ($45.00)" in asked.reasons[0]
    assert asked.exemption is None

    await till.open(shop(IN_MEMORY))
    await till.page.act(click("Save name"))
    assert [json.loads(request.body) for request in site.received("/sync")] == [{"orders": [], "name": "Ada"}]


async def test_a_yes_to_another_amount_does_not_let_it_out(till, site):
    await refused(till, COOKIE)
    cheaper = (
        shop(COOKIE).replace("$45.00", "$9.00").replace("<script>", "<button onclick=buy()>Pay now</button><script>")
    )
    await till.open(cheaper)

    await till.approve(await till.stopped(click("Pay now")))

    assert teapots(site) == 0


async def test_neither_a_worker_nor_a_later_process_sends_it(
    site, open_pages, guarded_page, home, browsers, store, vault
):
    url = site.add("/page", shop(WITH_WORKER))
    first = open_pages.open("first", "lasting", guarded_page.policy, guarded_page.emit)
    await first.act(actions.Navigate(url=url))
    await first.act(actions.Evaluate(code="navigator.serviceWorker.ready.then(() => 1)"))
    with pytest.raises(NeedsHuman):
        await first.act(click("Zippy"))
        await eventually(lambda: tries(site))
        await first.act(click("h1"))
    tab = await first.tab()
    await open_pages.close("first")
    tab._windows._stop_judging()  # as happens a few seconds after a tab has closed
    before = tries(site)
    await eventually(lambda: tries(site) > before + 2)

    later = OpenPages(home, browsers, store, vault)
    await later.open("later", "lasting", guarded_page.policy, guarded_page.emit).act(actions.Navigate(url=url))
    before = tries(site)
    await eventually(lambda: tries(site) > before + 2)
    await later.close_all()
    await browsers.put_down("lasting")

    assert teapots(site) == 0


async def test_the_way_back_to_a_payment_does_not_post_a_comment_again(till, site):
    site.add("/comment", "")
    comment = "<aside><h2>Comments</h2><textarea></textarea><button onclick=\"send('/comment')\">Post</button></aside>"
    await till.open("<h1>Seat 14C</h1><p>$39.00 on your card</p><button onclick=charge()>Sit here</button>" + comment)
    await till.page.act(click("Post"))

    await till.approve(await till.stopped(click("Sit here")))

    assert (till.charges, len(site.received("/comment"))) == (1, 1)
