"""One click for one yes, and only for what was shown."""

import asyncio
import subprocess
import sys
from decimal import Decimal

import pytest

from openfang.core import actions
from openfang.core.errors import ActionError, OpenFangError, UserError
from openfang.core.money import Money
from openfang.host import ledger
from tests.support.site import Response
from tests.support.till import CARD, CARD_FIELDS, CHECKOUT, PAY, SAVED_CARD, THANKS, click, fill, form, order
from tests.support.waiting import eventually


@pytest.fixture
async def asked(till):
    await till.open(CHECKOUT + PAY)
    return await till.stopped(click("Place order"))


async def test_two_yeses_at_once_are_one_click(till, asked):
    answers = await asyncio.gather(till.approve(asked), till.approve(asked, "dashboard"), return_exceptions=True)

    (done,) = [answer for answer in answers if not isinstance(answer, OpenFangError)]
    assert (done.state, done.order_number, till.charges) == ("confirmed", "Z-4471", 1)


async def test_asking_twice_is_one_question_and_a_no_ends_it(till, asked):
    assert (await till.stopped(click("Place order"))).id == asked.id
    assert (await ledger.record_no(till.store, asked.id, "chat", print)).state == "rejected"
    with pytest.raises(OpenFangError, match="is rejected"):
        await till.approve(asked)
    assert till.charges == 0


async def test_a_total_that_changed_in_the_page_asks_again(till, asked, store):
    await till.page.act(actions.Evaluate(code="total.textContent = '$60.00'"))

    answer = await till.approve(asked)

    assert (answer.state, till.charges) == ("stale", 0)
    again = await store.approvals.get(answer.replaced_by)
    assert again.total == Decimal(60)
    assert (await till.approve(again)).state == "confirmed"


async def test_a_price_that_changed_at_the_shop_asks_again(till, asked, site):
    site.add("/page", "<h1>Checkout</h1>" + order("$52.00") + SAVED_CARD + PAY)
    assert ((await till.approve(asked)).state, till.charges) == ("stale", 0)


async def test_a_request_that_the_page_sends_twice_goes_once(till):
    twice = (
        "<button onclick='charge({cart: 1, key: Math.random()}); charge({cart: 1, key: Math.random()})'>Pay</button>"
    )
    await till.open(CHECKOUT + twice)
    await till.approve(await till.stopped(click("Pay")))
    assert till.charges == 1


async def test_reloading_the_receipt_does_not_pay_again(till, asked):
    await till.approve(asked)
    with pytest.raises(ActionError, match="payment again"):
        await till.page.act(actions.History(move="reload"))
    assert till.charges == 1


async def test_a_lost_answer_is_unknown_and_the_next_try_warns(till, asked, site):
    site.add("/x9", Response("<h1>Oops</h1>", 500))
    answer = await till.approve(asked)
    assert (answer.state, till.charges) == ("unknown", 1)
    assert "may have been placed" in answer.outcome

    await till.open(CHECKOUT + PAY)
    assert "may have been placed already" in " ".join((await till.stopped(click("Place order"))).warnings)


@pytest.mark.parametrize(
    ("page", "answer"),
    [(PAY, "<p>Your card was declined.</p>"), (form("<input required><button>Place order</button>"), THANKS)],
)
async def test_a_declined_card_or_an_unsent_form_has_failed(till, site, page, answer):
    site.add("/x9", answer)
    await till.open(CHECKOUT + page)
    assert (await till.approve(await till.stopped(click("Place order")))).state == "failed"


async def test_a_late_request_is_stopped_and_asked_about(till, store):
    worker = "new Worker(window.URL.createObjectURL(new Blob([`setTimeout(() => fetch('${origin}/x9', {method: 'POST'}), 300)`])))"
    await till.open(
        CHECKOUT + f'<button onclick="{worker}">Zippy</button>' + form("<button>Pay</button>", action="/other")
    )
    await asyncio.gather(till.page.act(click("Zippy")), return_exceptions=True)

    (asked,) = await eventually(lambda: store.approvals.list(pending_only=True))
    assert (asked.total, till.charges) == (Decimal(45), 0)


async def test_the_bank_gets_its_code_within_the_same_yes(till, asked, site):
    site.add(
        "/x9",
        "<h1>3-D Secure</h1>"
        + form("<label>Verification code <input name=otp></label><button>Confirm</button>", action="/bank"),
    )
    site.add("/bank", THANKS)
    assert (await till.approve(asked)).state == "dispatched"

    assert await till.page.enter_code("481516")

    assert (await till.page.bank_outcome()).state == "confirmed"
    assert (site.received("/bank")[0].form, till.charges) == ({"otp": "481516"}, 1)


async def test_a_buy_button_that_only_opens_the_checkout_is_no_payment(till, site, store):
    site.add("/begin", CHECKOUT + PAY)
    await till.open("<h1>Teapot</h1><p>$40.00</p>" + form("<button>Buy now</button>", action="/begin"))
    answer = await till.approve(await till.stopped(click("Buy now")))
    assert (answer.kind, answer.state, await store.approvals.spent_today()) == ("checkout", "confirmed", [])
    assert (await till.stopped(click("Place order"))).total == 45


async def test_caps_refuse_before_asking(till, asked, store):
    await till.approve(asked)
    for cap in (
        {"max_per_purchase": Money(Decimal(44))},
        {"max_per_purchase": None, "max_per_day": Money(Decimal(80))},
    ):
        till.under(**cap)
        await till.open(CHECKOUT + PAY)
        with pytest.raises(ActionError, match=r"over approvals\.max_per"):
            await till.page.act(click("Place order"))
    assert await store.approvals.list(pending_only=True) == []


async def test_a_yes_needs_an_allowed_channel_and_an_open_question(till, asked, store):
    with pytest.raises(UserError, match="not accepted from the mcp"):
        await till.approve(asked, "mcp")
    await ledger.record_no(till.store, asked.id, "cli", print)
    till.under(expire_hours=0)
    expired = await till.stopped(click("Place order"))
    with pytest.raises(OpenFangError, match="is expired"):
        await till.approve(expired)
    assert till.charges == 0


@pytest.mark.parametrize(("clicked", "state"), [(False, "pending"), (True, "unknown")])
async def test_what_a_dead_process_left_is_settled_and_never_clicked(till, asked, store, clicked, state):
    name = "from openfang.system.processes import this_process; print(this_process())"
    dead = subprocess.run([sys.executable, "-c", name], capture_output=True, text=True, check=True).stdout.strip()
    await store.approvals.move(asked.id, "approved", owner=dead)
    if clicked:
        await store.approvals.dispatch(asked.id, lambda spent: None)

    await ledger.abandon_orphans(till.store)

    assert ((await store.approvals.get(asked.id)).state, till.charges) == (state, 0)


async def test_a_closed_tab_is_rebuilt_with_what_was_typed(till, site, store):
    await till.open(order() + form(CARD_FIELDS, "<button>Pay</button>"))
    for step in (fill("Card number", CARD), fill("CVC", "737")):
        await till.page.act(step)
    asked = await till.stopped(click("Pay"))
    await till.page.close()

    assert (await till.approve(asked)).state == "confirmed"
    assert [request.form for request in site.received("/x9")] == [{"n": CARD, "c": "737"}]
    assert CARD not in str(await store.approvals.held(asked.id))


async def test_a_lost_cart_and_checkout_are_rebuilt_without_resending_other_forms(till, shop):
    guarded_page = till.page
    await guarded_page.act(actions.Navigate(url=shop.url + "/contact"))
    for field in ("[name=name]", "[name=email]", "[name=subject]", "[name=message]"):
        await guarded_page.act(fill(field, "ada@shop.example"))
    await guarded_page.act(click("main form button"))
    for step in (
        actions.Navigate(url=shop.url + "/product/blue-mug"),
        click("Add to Cart"),
        actions.Navigate(url=shop.url + "/cart"),
        click("Proceed to checkout"),
    ):
        await guarded_page.act(step)
    for name in ("email", "name", "address", "city", "postcode"):
        await guarded_page.act(fill(f"[name={name}]", "ada@shop.example" if name == "email" else "10001"))
    await guarded_page.act(click("Continue"))
    asked = await till.stopped(click("Place order"))
    await till.open_pages.close(guarded_page.key)  # a throwaway profile: the cart's cookie goes with it

    assert (await till.approve(asked)).state == "confirmed"
    assert ([order.total for order in shop.orders], len(shop.messages)) == ([asked.total], 1)
