"""A payment is confirmed by evidence, and never by a word on the page."""

import pytest

from openfang.web.scene.receipts import read_testimony
from tests.support.site import Response
from tests.support.till import CHECKOUT, PAY, click

MENU = "<header><a href=/cart>Cart</a> <a href=/orders>My orders</a></header>"
PLACED = "<h1>Your order has been placed</h1>"


async def outcome_of(till, html, answer):
    till.site.add("/x9", answer)
    await till.open(html)
    return await till.approve(await till.stopped(click("Place order")))


async def test_a_success_banner_beside_the_order_button_confirms_nothing(till):
    button = """<p id=m></p><button onclick="send('/x9').then(() => m.textContent = 'Success: order 4471 has a new shipping method')">Place order</button>"""

    assert (await outcome_of(till, CHECKOUT + button, {})).state == "unknown"


async def test_thanks_with_no_number_need_an_emptied_cart_or_a_new_entry_in_the_history(till, site):
    site.add("/cart", "<h1>Cart</h1><p>Teapot $40.00</p>")
    site.add("/orders", "<p>May 3: $45.00</p>")
    unproven = await outcome_of(till, MENU + CHECKOUT + PAY, PLACED)
    assert unproven.state == "unknown"
    assert "no order number or other proof" in unproven.outcome

    def takes_order(path, page):
        return lambda _: site.add(path, page) and PLACED

    in_history = takes_order("/orders", "<p>May 3: $45.00</p><p>June 9: $45.00</p>")
    assert (await outcome_of(till, MENU + CHECKOUT + PAY, in_history)).state == "confirmed"
    emptied = takes_order("/cart", "<h1>Cart</h1><p>Your cart is empty.</p>")
    assert (await outcome_of(till, MENU + CHECKOUT + PAY, emptied)).state == "confirmed"


async def test_a_page_that_thanks_after_a_refused_request_confirms_nothing(till):
    button = """<button onclick="send('/x9').then(() => document.body.innerHTML = '<h1>Thank you</h1>Order number 4471')">Place order</button>"""

    assert (await outcome_of(till, CHECKOUT + button, Response("", 502))).state == "unknown"


async def test_a_code_is_the_banks_only_if_the_page_has_a_box_for_it(till):
    repeated = await outcome_of(till, CHECKOUT + PAY, "<h1>Your details</h1><p>Security code: on file</p>")
    asked = await outcome_of(till, CHECKOUT + PAY, "<h1>One more step</h1><label>Security code <input></label>")

    assert (repeated.state, asked.state) == ("unknown", "dispatched")


async def test_a_continue_that_brings_up_the_real_order_button_was_a_step(till):
    till.site.add("/x9", "<h1>Order confirmation</h1><p>Total: $45.00</p>" + PAY)
    await till.open(CHECKOUT + "<form method=post action=/x9><button>Continue</button></form>")

    step = await till.approve(await till.stopped(click("Continue")))

    assert (step.kind, step.state) == ("checkout", "stale")


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Order number: 37\nDate: December 29, 2026", "37"),
        ("Order #:\n7\nDate:\nDecember 29, 2026", "7"),
        ("Your Order Number is: 5", "5"),
        ("Order 100001: confirmation", "100001"),
        ("Order placed on December 29, 2026", None),
        ("Order received\n29/12/2026", None),
        ("Your order of 2 items is on its way", None),
        ("Order paid with the card ending in 1881", None),
    ],
)
def test_an_order_number_has_any_length_and_is_no_date_or_count(text, number):
    assert read_testimony("", text, []).order_number == number
