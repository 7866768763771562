"""The settings and limits that a task works under."""

import asyncio
import threading

import pytest

from openfang.core import actions
from openfang.core.errors import ActionError
from openfang.core.policy import Policy
from tests.support.site import Response
from tests.support.till import CHECKOUT, PAY, click, fill, form, order

CART = "<h1>Cart</h1>" + order() + "<a href=/checkout>Proceed to checkout</a>"


async def test_approval_mode_asks_at_the_checkout_once_and_again_to_pay(till, site):
    till.as_task()
    site.add("/checkout", CHECKOUT + PAY)
    await till.open(CART, "/cart")
    asked = await till.stopped(click("Proceed to checkout"))
    assert (asked.kind, asked.items[0].title, site.received("/checkout", "GET")) == ("checkout", "Teapot", [])

    assert (await till.approve(asked)).state == "confirmed"
    await till.open(CART, "/cart")
    await till.page.act(click("Proceed to checkout"))
    assert (await till.stopped(click("Place order"))).kind == "payment"


async def test_without_approval_mode_only_paying_asks(till, site):
    till.as_task(approval_mode=False)
    site.add("/checkout", CHECKOUT + PAY)
    await till.open(CART, "/cart")
    await till.page.act(click("Proceed to checkout"))
    assert ((await till.stopped(click("Place order"))).kind, till.charges) == ("payment", 0)


async def test_a_shortcut_to_the_checkout_asks_with_the_carts_items(till, site):
    till.as_task()
    site.add("/cart", CART)
    await till.open(
        "<a href=/cart>View cart</a> <a href=/checkout>Checkout now</a><p><a href=/p>Lamp</a> $9.00<p><a href=/q>Rug</a> $7.00"
    )
    assert [item.title for item in (await till.stopped(click("Checkout now"))).items] == ["Teapot"]


async def test_the_page_limit_holds_for_addresses_and_links(till):
    till.as_task(max_pages=2)
    await till.open("<a href=/two>Two</a>", "/one")
    await till.open("<a href=/one>One</a>", "/two")
    for action in (click("One"), actions.Navigate(url=till.site.url)):
        with pytest.raises(ActionError, match="limit of 2 pages") as error:
            await till.page.act(action)
        assert error.value.kind == "limit"


async def test_a_fixed_wait_and_a_screenshot_follow_clicks_and_loads_only(till, monkeypatch):
    pauses, sleep = [], asyncio.sleep
    monkeypatch.setattr(
        asyncio, "sleep", lambda seconds: sleep(pauses.append(seconds) or 0) if seconds == 3 else sleep(seconds)
    )
    till.under(wait_seconds=3, screenshot_on_action=True)
    await till.open("<label>Name <input></label><button>More</button>")
    await till.page.act(fill("Name", "Ada"))
    await till.page.act(click("More"))
    assert (len(pauses), len(till.page.screenshots)) == (2, 2)


async def test_typing_can_be_turned_off(till):
    till.as_task(allow_typing=False)
    await till.open("<label>Name <input></label>")
    with pytest.raises(ActionError, match="Typing is turned off"):
        await till.page.act(fill("Name", "Ada"))


async def test_ask_before_submits(till, site):
    till.as_task(ask_before="submits")
    site.add("/mail", "Sent")
    await till.open(form("<textarea name=t></textarea><button>Send</button>", action="/mail"))
    asked = await till.stopped(click("Send"))
    assert (asked.kind, site.received("/mail")) == ("submit", [])
    assert (await till.approve(asked)).state == "confirmed"
    assert len(site.received("/mail")) == 1


async def test_a_slow_page_is_tried_again_but_a_slow_form_is_not(till, site):
    answer = threading.Event()
    page = form("<button>Send</button>", action="/mail")
    site.add("/slow", lambda _: page if len(site.received("/slow", "GET")) > 1 or answer.wait(20) else "")
    site.add("/mail", lambda _: answer.wait(20) and "Sent")
    await till.page.tab()
    till.as_task(timeout_seconds=2)
    try:
        await till.page.act(actions.Navigate(url=site.url + "/slow"))
        with pytest.raises(ActionError, match="within 2 seconds"):
            await till.page.act(click("Send"))
        assert "sent before" in (await till.stopped(click("Send"))).warnings[0]
    finally:
        answer.set()
    assert len(site.received("/mail")) == 1


async def test_one_task_holds_a_profiles_cart_until_its_payment_is_answered(open_pages, site, browser_options):
    url = site.add("/page", CHECKOUT + PAY)
    stops = []
    for task in ("first", "second"):
        guarded_page = open_pages.open(
            f"task:{task}", "shared", Policy(actor="task", task_id=task, browser=browser_options), print
        )
        await guarded_page.act(actions.Navigate(url=url))
        stops += await asyncio.gather(guarded_page.act(click("Place order")), return_exceptions=True)
    assert f"approvals approve {stops[0].approval.id}" in str(stops[1])


async def test_a_denied_host_is_not_reached_by_redirect_frame_pop_up_or_fetch(till, site):
    till.under(deny=("localhost",))
    target = site.other_origin + "/secret"
    hop = site.add("/hop", Response(status=302, headers={"Location": target}))
    await till.open(f"<iframe src={target}></iframe><a href={target} target=_blank>Pop</a>")
    for attempt in (
        till.page.act(click("Pop")),
        till.page.act(actions.Navigate(url=hop)),
        till.page.fetch(hop),
    ):
        with pytest.raises(ActionError, match="deny list"):
            await attempt
    assert site.received("/secret", "GET") == []


async def test_the_allow_list_admits_its_host_and_our_own_port_is_shut(till, site):
    till.under(allow=(site.url,))
    await till.open("<h1>Allowed</h1>")
    with pytest.raises(ActionError, match="not on the allow list"):
        await till.page.act(actions.Navigate(url=site.other_origin))
    till.under(allow=(), own_ports=(site.server_port,))
    with pytest.raises(ActionError, match="own control port"):
        await till.page.fetch(site.url)


async def test_a_link_that_buys_is_not_fetched(till, site):
    url = site.add("/offer", "<p>We charge your Visa ending in 1881.</p><a href=/x9>Buy again for $9.00</a>")
    assert "Buy again" in (await till.page.fetch(url)).text
    with pytest.raises(ActionError, match="buy again"):
        await till.page.fetch(site.url + "/x9")
    assert (await till.stopped(actions.Navigate(url=site.url + "/x9"))).total == 9
    assert till.charges == 0
