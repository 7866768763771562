"""An order is read by where it is drawn, and its figures are checked against each other."""

from decimal import Decimal

import pytest

from openfang.core.approval_text import describe_approval
from openfang.core.errors import ActionError
from openfang.core.money import Money
from openfang.host import ledger
from openfang.web.scene.addresses import is_same_address, other_region_in
from tests.support.till import PAY, click

LINES = "<table><tr><th>Qty<th>Item<th>Total<tr><td>1<td>Mouse<td>$40.00<tr><td>2<td>Film<td>$70.00</table>"
WOOCOMMERCE = (
    '<link rel="https://api.w.org/" href="/wp-json/"><script>document.body.className = "woocommerce-checkout"</script>'
)


def floated(*rows):
    return "".join(f'<div><div style="float:right">{amount}</div><div>{label}:</div></div>' for label, amount in rows)


def review(*parts):
    return f'<main style="width:400px"><h1>Review your order</h1>{"".join(parts)}{PAY}</main>'


async def question_on(till, html):
    await till.open(html)
    return await till.stopped(click("Place order"))


async def test_a_label_belongs_to_the_amount_on_its_line(till):
    side = '<div style="position:absolute;top:90px;left:1000px"><b>Basket</b><div>$40.00</div></div>'
    asked = await question_on(
        till, review(LINES, floated(("Sub-Total", "$110.00"), ("Flat rate", "$5.00"), ("Total", "$115.00"))) + side
    )

    assert (asked.subtotal, asked.shipping, asked.total, asked.adds_up) == (110, 5, 115, True)
    assert [(item.title, item.quantity, item.price) for item in asked.items] == [("Mouse", 1, 40), ("Film", 2, 35)]


async def test_fees_discounts_and_taxes_are_told_apart_and_a_fee_is_a_warning(till):
    rows = ("Subtotal", "$110.00"), ("Discount (TEN)", "$11.00"), ("Delivery", "FREE"), ("Small order levy", "$2.50"), ("Eco tax", "$1.00"), ("VAT (20%)", "$20.00"), ("Total", "$122.50")  # fmt: skip
    asked = await question_on(till, review(LINES, floated(*rows)))

    assert (asked.discount, asked.shipping, asked.tax, asked.adds_up) == (11, 0, 21, True)
    assert [(fee.title, fee.price) for fee in asked.fees] == [("Small order levy", Decimal("2.50"))]
    assert 'The shop adds "Small order levy": $2.50.' in asked.warnings
    assert '- Fee "Small order levy": $2.50\n- Discount: -$11.00' in describe_approval(asked)


async def test_tax_that_the_prices_hold_is_not_added(till):
    asked = await question_on(
        till, review(LINES, floated(("Subtotal", "$110.00"), ("VAT", "$18.33"), ("Total", "$110.00")))
    )

    assert (asked.tax, asked.tax_included, asked.adds_up) == (Decimal("18.33"), True, True)


async def test_a_total_that_does_not_add_up_is_never_certain_and_passes_no_cap(till):
    page = review(LINES, floated(("Subtotal", "$110.00"), ("Shipping", "$5.00"), ("Total", "$39.99")))
    asked = await question_on(till, page)

    assert asked.adds_up is False
    assert any("$39.99" in warning and "$115.00" in warning for warning in asked.warnings)
    assert "cannot be sure that the total is $39.99" in describe_approval(asked)
    till.under(max_per_purchase=Money(Decimal(50)))
    with pytest.raises(ActionError, match=r"115\.00 USD is over"):
        await question_on(till, page)


async def test_the_platforms_own_cart_is_a_second_witness(till, site):
    page = review(LINES, floated(("Subtotal", "$110.00"), ("Total", "$110.00"))) + WOOCOMMERCE
    doubts = {}
    for cents in ("11000", "12900"):
        site.add(
            "/wp-json/wc/store/v1/cart", {"items_count": 3, "totals": {"total_price": cents, "currency_minor_unit": 2}}
        )
        asked = await question_on(till, page)
        doubts[cents] = [warning for warning in asked.warnings if "uncertain" in warning]
        await ledger.record_no(till.store, asked.id, "cli", till.page.emit)

    assert doubts == {
        "11000": [],
        "12900": ["The total is uncertain. The page shows $110.00, but the shop's own cart record says $129.00."],
    }


async def test_the_address_and_the_methods_are_read_from_fields_or_from_a_review(till):
    fields = "".join(f'<p><label for={name}>{name}</label><input id={name} value="{value}">' for name, value in {"Name": "Jo Li", "Street": "1 Main St", "City": "Ayr", "Postcode": "KA7 1AA"}.items())  # fmt: skip
    ways = "<fieldset><legend>Payment</legend><label><input type=radio name=w>Card</label><label><input type=radio name=w checked>Cash on delivery</label></fieldset>"
    shown = "<h2>Billing address:</h2><address>Al Bo<br>2 Side St</address><h2>Delivery address:</h2><address>Jo Li<br>1 Main St<br>Ayr<br>KA7 1AA</address><h3>Payment method:</h3><h4>Cash on delivery</h4>"
    for particulars in (f"<h2>Shipping address</h2>{fields}{ways}", shown):
        asked = await question_on(till, review(particulars, "<p>Total: $15.00</p>"))

        assert (asked.address, asked.payment_method) == ("Jo Li, 1 Main St, Ayr, KA7 1AA", "Cash on delivery")


async def test_the_labels_of_empty_fields_are_no_address(till):
    fields = "".join(
        f"<p><label for={name}>{name}</label><input id={name}>" for name in ("Name", "Street", "City", "Zip")
    )

    assert (
        await question_on(till, review(f"<h2>Shipping address</h2><div>{fields}</div><p>Total: $15.00</p>"))
    ).address is None


@pytest.mark.parametrize(
    ("shown", "is_same"),
    [
        ("Jo Li, 1 Main St Springfield, IL 62701 United States (US), 217-555-0142", True),
        ("Jo Li, 1 Main St, Springfield, CA 62701, United States (US)", False),
        ("Jo Li, 1 Main St, Springfield, IL, United States (US)", False),
        ("Jo Li, 11 Main St, Springfield, Illinois, 62701, United States (US)", False),
    ],
)
def test_an_address_may_be_spelled_anew_but_not_lose_a_part(shown, is_same):
    assert is_same_address("Jo Li, 1 Main St, Springfield, Illinois, 62701, United States (US)", shown) is is_same


async def test_choosing_a_method_and_going_on_to_a_review_are_not_payments(till):
    dialog = "<dialog id=d><form method=dialog><h2>Delivery</h2><label><input type=radio name=s checked>Post $5.00</label><button>Continue</button></form></dialog>"
    await till.open(f'<h1>Checkout</h1><fieldset><legend>Payment method</legend><button onclick="d.showModal()">Choose</button></fieldset>{dialog}<p>Total: $15.00</p><button disabled>Confirm order</button>')  # fmt: skip
    await till.page.act(click("Choose"))
    await till.page.act(click("Continue"))

    step = '<h1>Payment</h1><p>Total: $15.00</p><p>Payment method: check</p><form method=post action=/next><button style="float:right">Continue</button><div>{}</div></form>'
    till.site.add("/next", "<h1>Review</h1>")
    await till.open(step.format("Continue to step 3 to confirm your order."))
    assert (await till.page.act(click("button"))).url.endswith("/next")
    await till.open(step.format("Thank you for shopping with us."))
    assert (await till.stopped(click("button"))).kind == "payment"


async def test_a_sum_may_share_its_line_with_a_select(till):
    shipping = "<tr><td><select aria-label='Shipping method'><option>$4.50 (Standard)</select><td>Shipping (<a href=#>refine</a>)<td>$4.50"
    asked = await question_on(
        till, review(LINES, f"<table><tr><td><td>Subtotal<td>$110.00{shipping}<tr><td><td>Total<td>$114.50</table>")
    )

    assert (asked.shipping, asked.delivery_method, asked.adds_up) == (Decimal("4.50"), "Standard", True)


async def test_a_last_row_that_is_the_sum_of_the_others_is_the_total_whatever_its_label(till):
    asked = await question_on(
        till, review(LINES, floated(("Subtotal", "$110.00"), ("Shipping", "$5.00"), ("All in all", "$115.00")))
    )

    assert (asked.total, asked.fees, asked.adds_up) == (115, [], True)


@pytest.mark.parametrize(
    ("shown", "other"),
    [
        ("1 Virginia Street, Springfield, New Jersey 62701, United States", "New Jersey"),
        ("1 Virginia Street, Springfield, NJ 62701", "New Jersey"),
        ("1 Virginia Street, Springfield, Illinois, 62701, Canada", "Canada"),
        ("1 Virginia Street, Springfield, IL 62701, US", None),
        ("1 Virginia Street, Springfield, 62701", None),
    ],
)
def test_another_state_or_country_than_the_users_is_seen(shown, other):
    address = {"address-level2": "Springfield", "address-level1": "Illinois", "country": "United States"}

    assert other_region_in(shown, address) == other
