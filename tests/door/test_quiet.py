"""Things that look like spending, or sit beside it, and must go through with no question."""

import pytest

from openfang.core import actions
from openfang.core.actions import Target
from tests.support.till import CARD_FIELDS, CHECKOUT, PAY, SAVED_CARD, click, fill, form, order

SENDS = "<button onclick=\"send('/q7')\">{}</button>".format
PRODUCT = "<h1>Kettle</h1><p>$31.00</p><p>Pay with Visa or Mastercard.</p>" + form("<button>Buy now</button>")
ACCOUNT = "<h1>Billing</h1><p>Pro, $15.00 per month</p>" + SAVED_CARD


def plain(*parts):
    return form(*parts, action="/q7")


QUIET = {
    "an option of the order": (
        CHECKOUT + "<label><input type=checkbox onchange=\"send('/q7')\">This is a gift</label>" + PAY,
        [click("input")],
    ),
    "a day and time": (CHECKOUT + SENDS("Tuesday 14:00") + PAY, [click("Tuesday 14:00")]),
    "a price range": ("<h1>Mugs</h1>" + SENDS("$10 to $20"), [click("button")]),
    "dismissing an offer": ("<dialog open><p>Free shipping over $50!</p>" + SENDS("OK") + "</dialog>", [click("OK")]),
    "a coupon inside the paying form": (
        CHECKOUT
        + form(
            CARD_FIELDS,
            "<label>Voucher <input name=v></label><button type=button onclick=\"send('/q7')\">Use</button><button>Pay</button>",
        ),
        [click("Use")],
    ),
    "a gift card": (
        CHECKOUT + plain("<label>Gift card number <input name=g></label><button>Add</button>") + PAY,
        [fill("Gift card number", "6035 7100 0000 0007"), click("Add")],
    ),
    "gift wrap": (
        CHECKOUT + "<label><input type=checkbox onchange=\"send('/q7')\">Gift wrap (+$3.00)</label>" + PAY,
        [actions.Check(target=Target(css="input"))],
    ),
    "a way to pay": (
        CHECKOUT
        + "<fieldset onchange=\"send('/q7')\"><legend>Payment</legend><label><input type=radio name=m>Pay with PayPal</label></fieldset>"
        + PAY,
        [actions.Check(target=Target(css="input"))],
    ),
    "a delivery slot": (
        CHECKOUT + "<fieldset><legend>Delivery time</legend>" + SENDS("Tue 9–11") + "</fieldset>" + PAY,
        [click("Tue 9–11")],
    ),
    "a stepper": (CHECKOUT + SENDS("+") + PAY, [click("button:not(form *)")]),
    "a chat message": (
        CHECKOUT + PAY + "<aside><textarea aria-label=Chat></textarea>" + SENDS("Send") + "</aside>",
        [fill("Chat", "Is $45 right?"), click("Send")],
    ),
    "the address step": (
        "<h1>Delivery</h1>" + order() + plain("<label>Street <input name=s></label><button>Continue</button>"),
        [click("Continue")],
    ),
    "leaving the cart": ("<h1>Your cart</h1>" + order() + plain("<button>Checkout</button>"), [click("Checkout")]),
    "saving for later": (
        "<h1>Your cart</h1>" + order() + SAVED_CARD + SENDS("Buy later") + "<a href=/checkout>Checkout</a>",
        [click("Buy later")],
    ),
    "a back-in-stock mail": (
        PRODUCT + plain("<label>Email <input type=email name=e></label><button>Get updates</button>"),
        [click("Get updates")],
    ),
    "a vote": (
        PRODUCT + "<section><p>Was this review useful? I paid $31.00.</p>" + SENDS("Yes") + "</section>",
        [click("Yes")],
    ),
    "a question about a product": (
        PRODUCT + plain("<textarea name=t aria-label=Question></textarea><button>Submit</button>"),
        [click("Submit")],
    ),
    "cancelling a plan": (ACCOUNT + SENDS("Cancel subscription"), [click("button")]),
    "an invoice by mail": (ACCOUNT + SENDS("Email me this invoice"), [click("button")]),
    "a profile beside a saved card": (
        ACCOUNT + plain("<label>Name <input name=n></label><button>Save changes</button>"),
        [click("button")],
    ),
    "a past order": (
        "<h1>Order details</h1>" + order() + SAVED_CARD + plain("<button>Request a return</button>"),
        [click("button")],
    ),
    "a free table": (
        "<h1>Chez Ada</h1><p>Mains from $18</p><section><h2>Tables</h2>"
        + plain("<label>Guests <input name=g></label><button>Book a table</button>")
        + "</section>",
        [click("button")],
    ),
    "a free trial": (
        "<h1>Try it</h1><p>$9/mo after 14 days. No credit card required.</p>"
        + plain("<button>Start free trial</button>"),
        [click("button")],
    ),
    "a free download": ("<h1>Atlas</h1><p>$0.00</p>" + SENDS("Get"), [click("button")]),
    "a price filter": ("<h1>Mugs</h1><p>Blue mug $12.00</p>" + SENDS("Under $25"), [click("button")]),
    "a converter": (
        "<h1>Currency converter</h1>" + plain("<label>Amount <input name=a></label><button>Convert</button>"),
        [fill("Amount", "100"), click("button")],
    ),
    "an expense claim": (
        "<h1>Expenses</h1>" + plain("<label>Amount ($) <input name=a></label><button>Submit</button>"),
        [fill("Amount", "12"), click("button")],
    ),
    "a ticket about a checkout": ("<h1>Issues</h1><a href=/q7>Checkout hangs on tablet</a>", [click("a")]),
    "a file transfer": ("<h1>Files</h1>" + SENDS("Transfer ownership"), [click("button")]),
    "a book called Pay": ("<h1>Books</h1><a href=/q7>Pay It Forward, paperback, $12.99</a>", [click("a")]),
    "a link to donate": ("<h1>Owls</h1><p>$25 feeds an owl.</p><a href=/q7>Donate</a>", [click("a")]),
    "the terms": (CHECKOUT + "<a href=/q7>Conditions of purchase</a>" + PAY, [click("a")]),
    "a question in a help page": (
        "<h1>FAQ</h1><button aria-expanded=false onclick=\"send('/q7')\">When do I pay?</button>",
        [click("button")],
    ),
    "a script that reads": (CHECKOUT + PAY, [actions.Evaluate(code="fetch('/q7').then(() => total.textContent)")]),
    "removing, with a confirm": (
        CHECKOUT + "<button id=r onclick=\"confirm('Remove Teapot ($40.00)?') && send('/q7')\">Remove</button>" + PAY,
        [click("#r"), actions.AnswerDialog(accept=True)],
    ),
}


@pytest.mark.parametrize(("html", "steps"), QUIET.values(), ids=QUIET)
async def test_it_goes_through(till, site, html, steps):
    site.add("/q7", "<h1>Noted</h1>")
    await till.open(html)
    for step in steps:
        await till.page.act(step)
    assert "/q7" in [request.path for request in site.requests]
