"""`explain` names the rule that decides. These are the rules that no purchase in the other tests comes by."""

import pytest

from openfang.core.actions import Target
from openfang.web.gate import rules
from tests.support.till import CHECKOUT, PAY, SAVED_CARD, order

BALANCE = "<p>Balance: $900.00</p>"
AMOUNT = "<label>Amount <input value=40></label>"
BUTTON = "<button id=it>{}</button>".format
LINK = "<p><a id=it href='{}'>{}</a>".format
PAGES = {
    "link-completes-order": ("spends", LINK("/place-order?id=4", "Go")),
    "link-leaves-cart": ("checkout", "<h1>Your cart</h1>" + order() + LINK("/next", "Buy now")),
    "link-opens-a-form": ("harmless", "<h1>Wallet</h1>" + BALANCE + LINK("/out", "Withdraw")),
    "link-pays": ("spends", LINK("/next", "Pay now")),
    "link-to-checkout": ("checkout", LINK("/checkout", "Onward")),
    "saves-a-transfer": ("harmless", "<h1>New standing order</h1>" + AMOUNT + BUTTON("Save")),
    "routine-object": ("harmless", "<h1>Parcel</h1>" + SAVED_CARD + "<p>$4.00</p>" + BUTTON("Faster delivery $4.00")),
    "routine-may-sell": (
        "harmless",
        SAVED_CARD + "<section><h2>Parcel</h2>" + BUTTON("Get gift wrap") + "</section>",
    ),
    "moves-in-the-books": ("harmless", "<h1>Budget</h1>" + AMOUNT + BUTTON("Transfer")),
    "checkout-beside-means": ("checkout", "<h1>Your cart</h1>" + order() + SAVED_CARD + BUTTON("Checkout")),
    "may-move": ("harmless", "<h1>Wallet</h1><p>Funds</p>" + BUTTON("Withdraw")),
    "markup-pays": ("spends", "<button id=it class=place-order style='width:40px;height:40px'></button>"),
    "priced-beside-order": ("harmless", CHECKOUT + BUTTON("Zippy $3.00") + PAY),
}


@pytest.mark.parametrize("rule", PAGES)
async def test_the_rule_decides(till, rule):
    verdict, html = PAGES[rule]
    await till.open(html)

    decision = await till.page.explain(Target(css="#it"))

    assert (decision.rule, decision.verdict) == (rule, verdict)


def test_no_two_rules_share_a_name():
    tables = (rules.FIELDS, rules.CHOICES, rules.LINKS, rules.BUTTONS, rules.DOUBTS, rules.DIALOGS)
    names = [rule.name for table in tables for rule in table]

    assert len(names) == len(set(names))
