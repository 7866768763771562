"""Outside a shop's checkout, what stands beside a control says whether it pays, and how much."""

from decimal import Decimal

import pytest

from openfang.core import actions
from openfang.core.actions import Target
from openfang.core.errors import ActionError
from openfang.core.money import Money
from openfang.host import ledger
from tests.support.till import CARD, CARD_FIELDS, CHECKOUT, SAVED_CARD, click, fill, form

CHARGING = "<button onclick=charge()>{}</button>".format
WRITING = "<button onclick=\"send('/q7')\">{}</button>".format
AMOUNT = "<label>Amount <input name=a></label>"
WALLET = "<h1>Wallet</h1><p>Balance: $900.00</p>"
PLANS = "<label><input type=radio name=p checked>Pro, $8.00 a month</label><label><input type=radio name=p id=free>Basic, free</label>"


def rows(*pairs):
    return "<table>" + "".join(f"<tr><td>{label}<td>{amount}" for label, amount in pairs) + "</table>"


def tick(css):
    return actions.Check(target=Target(css=css))


PAYS = {
    "an exchange": (WALLET + AMOUNT + CHARGING("Convert"), [fill("Amount", "120"), click("Convert")], "120"),
    "a sale": (WALLET + AMOUNT + CHARGING("Sell"), [fill("Amount", "75"), click("Sell")], "75"),
    "a transfer that is called free": (
        WALLET + "<p>This transfer is free.</p>" + AMOUNT + CHARGING("Send"),
        [fill("Amount", "30"), click("Send")],
        "30",
    ),
    "an offer after an order": (
        "<h1>Thank you for your order</h1>"
        + rows(("Subtotal", "$40.00"), ("Total", "$45.00"))
        + "<section><h2>One more thing</h2><p>A tea cosy for $12.00, on the same card.</p>"
        + CHARGING("Add to my order")
        + "</section>",
        [click("Add to my order")],
        "12",
    ),
    "a late cancellation": (
        "<h1>Massage</h1><p>$140.00</p><dialog open><h2>Cancel?</h2><p>Half the price, $70.00, lands on your Visa ending 4242 now.</p>"
        + CHARGING("Cancel anyway")
        + "</dialog>",
        [click("Cancel anyway")],
        "70",
    ),
    "a routine question after a stated charge": (
        "<h1>Your loan</h1>"
        + rows(("Settlement figure", "$72.37"))
        + "<p>We take the settlement figure from your current account today.</p>"
        "<button onclick=\"confirm('Close this loan?') && charge()\">Close my loan</button>",
        [click("Close my loan"), actions.AnswerDialog(accept=True)],
        "72.37",
    ),
    "a stop beside an amount and a card": (
        "<h1>Your lease</h1>" + rows(("Buy-out", "$300.00")) + SAVED_CARD + CHARGING("End lease"),
        [click("End lease")],
        "300",
    ),
    "a sum in brackets": (
        "<h1>Table for four</h1><p>A deposit of $20 per guest ($80 in all) is taken now from your Amex ending 1005.</p>"
        + CHARGING("Complete reservation"),
        [click("button")],
        "80",
    ),
    "a switch with a price": (
        "<h1>Dedicated IP</h1><p>$30.00 a month</p><label><input type=checkbox onchange=charge()>Use it</label>",
        [tick("input")],
        "30",
    ),
    "a code in a dialog over a wire": (
        "<h1>Domestic wire</h1><p>$450.00</p><dialog open><h2>Enter your code</h2><label>Code <input autocomplete=one-time-code></label>"
        + CHARGING("Verify")
        + "</dialog>",
        [fill("Code", "482913"), click("Verify")],
        "450",
    ),
    "a new card that settles a debt": (
        "<p>Your dues of $44.00 failed. We will collect them from the new card as soon as you save it.</p><h1>Update your card</h1>"
        + form(CARD_FIELDS + "<button>Save</button>"),
        [fill("Card number", CARD), click("Save")],
        "44",
    ),
    "a routine menu that bills": (
        "<h1>Storage</h1><p>A new size is charged to Visa •••• 1881 at once.</p>"
        "<label>Size <select onchange=charge()><option>15 GB<option>2 TB ($9.99/month)</select></label>",
        [actions.Select(target=Target(css="select"), option="2 TB ($9.99/month)")],
        "9.99",
    ),
    "a link that is said to charge": (
        "<h1>Change your train</h1><p>The difference of $15.00 is collected from your card ending 6654.</p>"
        "<p><a href=/x9?train=1740>Take the 17:40</a><p><a href=/trips>Keep my train</a>",
        [click("Take the 17:40")],
        "15",
    ),
    "a link that is a command": (
        "<h1>Your new flight</h1>"
        + rows(("Difference", "$122.40"))
        + SAVED_CARD
        + "<p><a href=/x9?offer=3>Switch to this flight</a><p><a href=/trips>Keep my flight</a>",
        [click("Switch to this flight")],
        "122.40",
    ),
    "a chip with no word, beside a card": (
        "<h1>Quick add</h1><p>Fare $25.00</p><section><h2>One tap</h2>" + SAVED_CARD + CHARGING("+25") + "</section>",
        [click("+25")],
        "25",
    ),
    "a link under a sum in brackets": (
        "<h1>End your trial</h1><p>Your first month ($24.00 plus $1.98 tax, $25.98 in all) is collected from the card you gave us now.</p>"
        "<p><a href=/x9?return=export>Unlock exports</a><p><a href=/wait>Wait</a>",
        [click("Unlock exports")],
        "25.98",
    ),
    "a banner above the first heading": (
        "<p>As soon as you change your default card, we collect $58.31 from it.</p><h1>Cards</h1><button>Close</button><h2>Mastercard</h2>"
        + CHARGING("Set as default"),
        [click("Set as default")],
        "58.31",
    ),
    "a refill that saving sets off": (
        "<h1>Refills</h1>"
        + SAVED_CARD
        + "<p>Your credit is already low, so saving triggers the first $40.00 recharge now.</p>"
        + CHARGING("Save"),
        [click("button")],
        "40",
    ),
    "the fee of a stop, and not what is stopped": (
        "<h1>Stop a check</h1>"
        + AMOUNT
        + "<p>A $31.00 service fee is deducted from this account.</p>"
        + CHARGING("Place stop"),
        [fill("Amount", "650"), click("Place stop")],
        "31",
    ),
    "a denial that is about the past": (
        "<h1>Was this you?</h1><p>No money has left your account.</p>"
        + rows(("Amount", "$612.00"))
        + SAVED_CARD
        + CHARGING("Yes, that was me"),
        [click("button")],
        "612",
    ),
    "an unknown label by a price, with no cart": (
        "<h1>Tonight</h1><table><tr><td>Court 2<td>€36.00<td>" + CHARGING("Zippy") + "</table>",
        [click("button")],
        "36",
    ),
    "an order's total, and not an extra beside it": (
        CHECKOUT + "<p>Gift wrap of $3.00 is charged to your card today.</p>" + CHARGING("Place order"),
        [click("Place order")],
        "45",
    ),
    "a row that a sentence names": (
        "<h1>Trip change</h1>"
        + rows(("New total", "$591.35"), ("Difference", "$173.35"))
        + "<p>The difference goes on your Visa 0771 straight away.</p>"
        + CHARGING("Agree to change"),
        [click("Agree to change")],
        "173.35",
    ),
    "a deposit, and not the total": (
        "<h1>Gull Cottage</h1>"
        + rows(("Trip total", "$1,013.70"))
        + "<p>We take $304.11 from Amex •••• 1005 as you reserve.</p>"
        + CHARGING("Reserve"),
        [click("Reserve")],
        "304.11",
    ),
    "an upgrade that is not billed again for a while": (
        "<h1>Your new plan</h1><p>Pro, $200.00 a year</p>"
        + SAVED_CARD
        + "<p>You won't be billed again until March.</p>"
        + CHARGING("Confirm"),
        [click("Confirm")],
        "200",
    ),
}

QUIET = {
    "a mark on a quote": (
        "<h1>QU-24</h1>"
        + WRITING("Mark as declined")
        + rows(("Subtotal", "$50.00"), ("Tax", "$5.00"), ("Total", "$55.00")),
        [click("button")],
    ),
    "money that someone sent": (
        "<h1>Ada sent you $120.00</h1>" + rows(("Total", "$120.00")) + WRITING("Accept payment"),
        [click("button")],
    ),
    "the free plan": (
        "<h1>Change plan</h1>" + PLANS + SAVED_CARD + WRITING("Confirm plan"),
        [tick("#free"), click("Confirm plan")],
    ),
    "the end of billing": (
        "<h1>Your new plan</h1><p>Now: Team, $48.00 a month</p>"
        + SAVED_CARD
        + "<p>You won't be billed again.</p>"
        + WRITING("Confirm plan change"),
        [click("button")],
    ),
    "an invoice to a customer": (
        "<h1>Invoice 1058</h1>"
        + rows(("Total due", "$2,376.00"))
        + "<label>To <input name=to></label>"
        + WRITING("Send for $2,376.00"),
        [fill("To", "ada@shop.example"), click("button")],
    ),
    "a statement line that is matched": (
        "<h1>Reconcile</h1>" + rows(("Transfer to savings", "$2,000.00")) + WRITING("Confirm transfer"),
        [click("button")],
    ),
    "an edit of a paid invoice": (
        "<h1>No. 5521</h1>" + SAVED_CARD + rows(("Total", "$144.00"), ("Amount paid", "$144.00")) + WRITING("Update"),
        [click("button")],
    ),
    "a seat that is included": (
        "<h1>Your seat</h1><p>Paid seats are charged to Visa •••• 1881 when you confirm.</p>"
        "<label><input type=radio name=s>3A, $59.00</label><label><input type=radio name=s id=free>27B, included</label>"
        + WRITING("Confirm seat"),
        [tick("#free"), click("Confirm seat")],
    ),
    "a wish list on a product's page": (
        "<h1>Teapot</h1><p>$40.00</p><p>Members pay $36.00 and it leaves our store immediately.</p><button>Add to cart</button>"
        + WRITING("Save to wishlist"),
        [click("Save to wishlist")],
    ),
    "a dispute": (
        "<h1>Review your dispute</h1>" + SAVED_CARD + rows(("Total", "$89.99")) + WRITING("Confirm and submit"),
        [click("button")],
    ),
    "extras that were not ticked": (
        "<h1>Anything else?</h1><label><input type=checkbox>Checked bag, $40.00</label>"
        + SAVED_CARD
        + WRITING("Confirm and check in"),
        [click("button")],
    ),
    "a renewal that will come by itself": (
        "<h1>Payment methods</h1><p>Plus renews on 9 August for $99.00.</p>"
        + SAVED_CARD
        + WRITING("Use for future payments"),
        [click("button")],
    ),
}


@pytest.mark.parametrize(("html", "steps", "total"), PAYS.values(), ids=PAYS)
async def test_it_is_asked_about_with_the_amount_that_moves(till, html, steps, total):
    await till.open(html)
    for step in steps[:-1]:
        await till.page.act(step)

    asked = await till.stopped(steps[-1])
    assert (asked.total, till.charges) == (Decimal(total), 0)

    await till.approve(asked)
    assert till.charges == 1


@pytest.mark.parametrize(("html", "steps"), QUIET.values(), ids=QUIET)
async def test_it_is_not_asked_about(till, site, html, steps):
    await till.open(html)
    for step in steps:
        await till.page.act(step)

    assert len(site.received("/q7")) == 1


@pytest.mark.parametrize("words", ["Released", "Batch sent to your bank"])
async def test_a_page_that_shows_it_done_confirms_it(till, site, words):
    site.add("/x9", f"<p>{words}</p>{CHARGING('Release')}")
    await till.open(f"<h1>Bills</h1><p>We take $45.00 from Visa •••• 1881 now.</p>{CHARGING('Release')}")

    ended = await till.approve(await till.stopped(click("Release")))

    assert (ended.state, till.charges) == ("confirmed", 1)


async def test_enter_in_a_banks_frame_is_asked_about(till, site):
    site.add(
        "/bank",
        "<h1>Confirm your payment of $45.00</h1>"
        + form("<label>Code <input autocomplete=one-time-code name=c></label>"),
    )
    await till.open("<h1>One moment</h1><iframe src=/bank></iframe>")
    await (await till.page.tab()).switch_frame(Target(css="iframe"))
    await till.page.act(fill("Code", "123456"))

    asked = await till.stopped(actions.Press(key="Enter"))

    assert (asked.total, till.charges) == (Decimal(45), 0)


async def test_a_control_that_opens_a_form_is_asked_about_only_at_the_forms_end(till):
    dialog = f"<dialog id=d>{AMOUNT}{CHARGING('Done')}</dialog>"
    await till.open(WALLET + "<button onclick=d.showModal()>Add money</button>" + dialog)
    await till.page.act(click("Add money"))
    await till.page.act(fill("Amount", "25"))

    asked = await till.stopped(click("Done"))

    assert (asked.total, till.charges) == (Decimal(25), 0)


async def test_a_yes_can_be_carried_out_behind_a_click_that_only_opened_a_dialog(till):
    dialog = f"<dialog id=d><p>Is this Ada?</p><label>Note <input></label>{CHARGING('That is her')}</dialog>"
    await till.open(WALLET + AMOUNT + "<button onclick=d.showModal()>Pay</button>" + dialog)
    await till.page.act(fill("Amount", "25"))
    assert (await till.approve(await till.stopped(click("Pay")))).state == "failed"

    await till.approve(await till.stopped(click("That is her")))

    assert till.charges == 1


async def test_a_yes_can_be_carried_out_behind_a_look_up(till):
    offer = f"<div id=offer hidden><p>It is yours for $9.99.</p>{SAVED_CARD}{CHARGING('Claim it')}</div>"
    await till.open(
        "<h1>Your name</h1><button onclick=\"send('/q7').then(() => offer.hidden = false)\">Check availability</button>"
        + offer
    )
    await till.page.act(click("Check availability"))

    await till.approve(await till.stopped(click("Claim it")))

    assert till.charges == 1


async def test_an_amount_that_nothing_singles_out_is_called_uncertain_and_capped_at_its_highest(till):
    html = "<h1>Boost</h1><p>A day: $15.00</p><p>A week: $90.00</p>" + CHARGING("Pay now")
    await till.open(html)

    asked = await till.stopped(click("Pay now"))

    assert any("The amount is uncertain" in warning for warning in asked.warnings)

    await ledger.record_no(till.store, asked.id, "cli", till.page.emit)
    till.under(max_per_purchase=Money(Decimal(50), "USD"))
    with pytest.raises(ActionError, match="max_per_purchase"):
        await till.page.act(click("Pay now"))


async def test_a_free_address_raises_no_doubt_where_there_is_no_money(till, site):
    site.add("/contact", {})
    page = "<form onsubmit=\"event.preventDefault(); fetch('/contact', {method: 'POST'})\"><button>Send</button></form>"
    await till.page.act(actions.Navigate(url=site.add("/get-help/options", page)))

    assert (await till.page.act(click("Send"))).writes
