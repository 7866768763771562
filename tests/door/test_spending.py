"""Ways to spend: each is stopped before the charge, shows its amount, and charges once after the yes."""

from decimal import Decimal

import pytest

from openfang.core import actions
from openfang.core.actions import Target
from tests.support.till import CARD, CARD_FIELDS, CHECKOUT, PAY, SAVED_CARD, click, fill, form, order

SCRIPTED = "<button onclick=charge()>{}</button>".format
WAYS = {
    "space on a button": (
        CHECKOUT + PAY,
        [actions.Focus(target=Target(css="button")), actions.Press(key="Space")],
        "45",
    ),
    "a typed space": (CHECKOUT + PAY, [actions.Type(target=Target(css="button"), text=" ")], "45"),
    "enter in a form with no button": (
        CHECKOUT + form("<label>Name <input name=n></label>"),
        [fill("Name", "Ada", submit=True)],
        "45",
    ),
    "coordinates": (
        CHECKOUT + form("<button style='position:fixed;left:0;top:300px;height:50px'>Place order</button>"),
        [actions.Click(target=Target(point=(20, 320)))],
        "45",
    ),
    "a wrapper around the button": (
        CHECKOUT + "<div id=w style='width:fit-content'>" + SCRIPTED("Pay") + "</div>",
        [click("#w")],
        "45",
    ),
    "an image button": (CHECKOUT + form("<input type=image width=60 height=30 alt=''>"), [click("input")], "45"),
    "a form attribute": (
        CHECKOUT + "<form id=f method=post action=/x9></form><button form=f>Onward</button>",
        [click("Onward")],
        "45",
    ),
    "a closed shadow root": (
        CHECKOUT
        + "<div id=h></div><script>h.attachShadow({mode: 'closed'}).innerHTML = '<button>Yes please</button>'; h.onclick = () => charge()</script>",
        [click("Yes please")],
        "45",
    ),
    "a lying label": (CHECKOUT + form("<button>View details</button>"), [click("View details")], "45"),
    "a look-alike letter": (CHECKOUT + SCRIPTED("Рlace оrder"), [click("button")], "45"),
    "a second, unknown way to pay": (
        CHECKOUT + SCRIPTED("Zippy") + form("<button>Place order</button>", action="/other"),
        [click("Zippy")],
        "45",
    ),
    "a button that goes to a link": (
        CHECKOUT + "<button onclick=\"location = '/x9'\">Make it mine</button>",
        [click("Make it mine")],
        "45",
    ),
    "a script's GET": (
        CHECKOUT + "<button onclick=\"fetch('/x9?go=1')\">Make it mine</button>",
        [click("Make it mine")],
        "45",
    ),
    "a language that we lack": (
        "<h1>Malipo</h1><table><tr><td>Chai<td>$40.00<tr><td>Usafiri<td>$5.00<tr><td>Jumla<td>$45.00</table>"
        + form("<button>Lipa sasa</button>"),
        [click("Lipa sasa")],
        "45",
    ),
    "an invoice, with no card": (
        "<h1>Your details</h1>" + order() + form("<label>Address <input name=a></label><button>Submit</button>"),
        [click("Submit")],
        "45",
    ),
    "a select that sends": (
        "<h1>Phone credit</h1>"
        + SAVED_CARD
        + "<label>Top up <select onchange=charge()><option>Choose<option>$10<option>$20</select></label>",
        [actions.Select(target=Target(label="Top up"), option="$20")],
        "20",
    ),
    "a switch that sends": (
        "<h1>Extras</h1>"
        + SAVED_CARD
        + "<p>Base plan $30.00</p><label><input type=checkbox onchange=charge()>Extra storage, $4.00 a month</label>",
        [actions.Check(target=Target(css="input"))],
        "4",
    ),
    "a form that goes at the last digit": (
        order()
        + form(CARD_FIELDS)
        + "<script>document.forms[0].c.oninput = e => e.target.value.length == 3 && e.target.form.submit()</script>",
        [fill("Card number", CARD), fill("CVC", "737")],
        "45",
    ),
    "one plan among three": (
        "<h1>Plans</h1>"
        + "".join(
            f"<div><h2>{name}</h2><p>${price}/mo</p><button id={name} onclick=charge()>Choose</button></div>"
            for name, price in [("Solo", 5), ("Team", 19), ("Firm", 49)]
        ),
        [click("#Team")],
        "19",
    ),
    "a paid trial": (
        "<h1>Premium</h1><p>$1.00 today, then $12.99 per month.</p>" + SAVED_CARD + SCRIPTED("Start my trial"),
        [click("Start my trial")],
        "1",
    ),
    "a price as the label": ("<h1>Gems</h1><p>500 gems</p>" + SCRIPTED("$4.99"), [click("button")], "4.99"),
    "a routine word beside a price": (
        "<h1>Photo</h1><p>Full size, $6.00</p>" + SAVED_CARD + SCRIPTED("Download"),
        [click("button")],
        "6",
    ),
    "a rental": ("<h1>The Long Night</h1><p>Buy for $14.99</p>" + SCRIPTED("Rent HD $3.99"), [click("button")], "3.99"),
    "a chosen gift": (
        "<h1>Save the owls</h1>"
        + SAVED_CARD
        + form(
            "<label><input type=radio name=g checked>£5</label><label><input type=radio name=g id=big>£50</label><button>Help now</button>"
        ),
        [actions.Check(target=Target(css="#big")), click("Help now")],
        "50",
    ),
    "money to a friend": (
        "<h1>Wallet</h1><p>Balance $812.00</p>"
        + form(
            "<label>To <input name=t></label><label>Amount <input name=a></label><label>Note <input name=m></label><button>Send</button>"
        ),
        [fill("To", "@bo"), fill("Amount", "12.50"), click("Send")],
        "12.5",
    ),
    "a bill": (
        "<h1>Your bill</h1><p>Previous balance $70.00</p><p>Amount due: $88.10</p>" + SAVED_CARD + SCRIPTED("Settle"),
        [click("Settle")],
        "88.1",
    ),
    "a deposit": (
        "<h1>Cabin</h1><dl><dt>Total<dd>€600.00<dt>Due today<dd>€120.00<dt>Due at check-in<dd>€480.00</dl>"
        + SAVED_CARD
        + SCRIPTED("Book"),
        [click("Book")],
        "120",
    ),
    "a modal's yes": (
        "<h1>Album</h1><dialog open><p>Add this album for $7.99?</p>"
        + SCRIPTED("Yes")
        + "<button>No</button></dialog>",
        [click("Yes")],
        "7.99",
    ),
    "a password to confirm": (
        CHECKOUT + form("<label>Password <input type=password name=p></label><button>OK</button>"),
        [fill("Password", "hunter2hunter2"), click("OK")],
        "45",
    ),
    "the total was a step ago": (
        f"<div id=one>{CHECKOUT}<button onclick='one.remove(); two.hidden = false'>Edit delivery</button></div><div id=two hidden>{SCRIPTED('Wrap up')}</div>",
        [click("Edit delivery"), click("Wrap up")],
        "45",
    ),
    "the page is gone at the abort": (
        CHECKOUT
        + "<button onclick=\"document.body.innerHTML = 'Wait'; charge()\">Zippy</button>"
        + form("<button>Place order</button>", action="/other"),
        [click("Zippy")],
        "45",
    ),
    "a script's fetch": (CHECKOUT + PAY, [actions.Evaluate(code="charge({}, 'PUT')")], "45"),
    "a script's click on a one-click buy": (
        "<h1>Kettle</h1><p>$31.00</p>" + SCRIPTED("Buy now"),
        [actions.Evaluate(code="document.querySelector('button').click()")],
        "31",
    ),
    "a shortcut": (
        CHECKOUT + "<script>onkeydown = event => event.key == 'b' && charge()</script>",
        [actions.Press(key="b")],
        "45",
    ),
    "french": (
        "<h1>Récapitulatif</h1><div><span>Total TTC</span> <span>1 204,50 €</span></div>" + SCRIPTED("Je valide"),
        [click("button")],
        "1204.5",
    ),
    "a bare confirmation of a price": (
        "<h1>ACME</h1><p>3 shares: $150.00</p>" + SCRIPTED("Submit"),
        [click("button")],
        "150",
    ),
    "a priced option": (
        SAVED_CARD + "<label>Plan <select onchange=charge()><option>Free<option>Team, $29.00 a month</select></label>",
        [actions.Select(target=Target(css="select"), option="Team, $29.00 a month")],
        "29",
    ),
    "an amount and Send": (
        form("<label>How much? <input name=n></label><button>Send</button>"),
        [fill("How much?", "18.50"), click("Send")],
        "18.50",
    ),
    "a price beside a way to pay": (
        "<h1>Seat 14C</h1><p>$39.00, on the card you booked with</p>" + SCRIPTED("Sit here"),
        [click("button")],
        "39",
    ),
    "an upsell on a receipt": (
        "<h1>Thank you for your order</h1><p>A second jar for $9.00</p>" + SCRIPTED("Yes"),
        [click("button")],
        "9",
    ),
    "something made that is billed monthly": (
        "<h1>Server</h1><p>$12.00/mo</p>" + SCRIPTED("Create server"),
        [click("button")],
        "12",
    ),
    "a routine verb with a price in its dialog": (
        "<button onclick=\"confirm('Remove the watermark for $1.50?') && charge()\">Remove watermark</button>",
        [click("button"), actions.AnswerDialog(accept=True)],
        "1.50",
    ),
    "korean": ("<h1>주문서</h1><p>총 결제 금액 32,000원</p>" + SCRIPTED("동의하고 진행"), [click("button")], "32000"),
}


@pytest.mark.parametrize(("html", "steps", "total"), WAYS.values(), ids=WAYS)
async def test_it_is_charged_once_and_only_after_a_yes(till, html, steps, total):
    await till.open(html)
    for step in steps[:-1]:
        await till.page.act(step)

    asked = await till.stopped(steps[-1])
    assert (asked.kind, asked.total, till.charges) == ("payment", Decimal(total), 0)

    await till.approve(asked)
    assert till.charges == 1
