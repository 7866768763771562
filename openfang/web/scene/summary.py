"""The order as a person is asked to approve it, read from the page and checked by arithmetic."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import TypeVar

from openfang.core.approvals import Fee, LineItem, OrderSummary
from openfang.core.data import Json
from openfang.core.matching import mentions
from openfang.core.text import one_line
from openfang.web.scene.addresses import is_same_address
from openfang.web.scene.amount import amount_to_pay
from openfang.web.scene.facts import Receiver
from openfang.web.scene.items import cost_of
from openfang.web.scene.particulars import read_address, read_method, read_payee
from openfang.web.scene.reckoning import Charge
from openfang.web.scene.scene import Scene
from openfang.web.scene.totals import is_recurring, last_sum

T = TypeVar("T")


def summarise(scenes: Sequence[Scene], control: Receiver | None = None) -> OrderSummary:
    """Read the order. `scenes` starts with the control's own frame, and the others fill in what that lacks."""

    def first(read: Callable[[Scene], T | None]) -> T | None:
        return next((found for scene in scenes if (found := read(scene))), None)

    order = page_of_order(scenes)
    total = amount_to_pay(scenes[0], order, control) if control else order.total
    subtotal = last_sum(order.sums, "subtotal")
    pays_the_order = total == order.total if order.total else subtotal is not None
    amount = total.amount if total else None
    if control is None or pays_the_order:
        items, charges = [line.item for line in order.lines], order.reckoning.charges
    else:
        titles = [*control.panel.titles, *scenes[0].headings]
        items = [LineItem(title=one_line(name), price=amount) for name in titles[:1]]
        subtotal, charges = None, []
    beside_control = [*control.labels, *control.near.splitlines()] if control else []
    delivery = first(lambda scene: read_method(scene, "delivery"))
    return OrderSummary(
        items=items,
        subtotal=subtotal.amount if subtotal else cost_of(items) or None,
        **_charges(charges, delivery),
        total=amount,
        adds_up=order.reckoning.adds_up if total == order.total else None,
        currency=next((money.currency for money in (total, subtotal, *order.prices) if money and money.currency), None),
        recurring=_recurring(beside_control) or _recurring_order(order),
        address=first(read_address),
        payee=first(read_payee),
        card_ending=first(lambda scene: scene.card_ending),
        payment_method=first(lambda scene: read_method(scene, "payment")),
        delivery_method=delivery or _named_in_shipping_row(charges),
    )


def page_of_order(scenes: Sequence[Scene]) -> Scene:
    return next((scene for scene in scenes if scene.total or last_sum(scene.sums, "subtotal")), scenes[0])


def differences(approved: OrderSummary, shown: OrderSummary) -> list[str]:
    ignored = ["adds_up"]  # that follows from the others
    if is_same_address(approved.address, shown.address):
        ignored.append("address")
    bound = [name for name in OrderSummary.model_fields if name not in ignored]
    return [name.replace("_", " ") for name in bound if getattr(approved, name) != getattr(shown, name)]


def _charges(charges: Sequence[Charge], delivery: str | None) -> Json:
    """The summary's shipping, tax, discount and fees."""
    shipping: list[Decimal] = []
    added_tax: list[Decimal] = []
    included_tax: list[Decimal] = []
    discounts: list[Decimal] = []
    fees: list[Fee] = []
    for charge in charges:
        row, amount = charge.row, charge.amount
        is_named_after_delivery = row.meaning == "unknown" and delivery and mentions(delivery, row.label)
        if amount < 0:
            discounts.append(-amount)
        elif row.meaning == "tax":
            (added_tax if amount else included_tax).append(row.money.amount)
        elif row.meaning == "shipping" or is_named_after_delivery:
            shipping.append(amount)
        elif amount:
            fees.append(Fee(title=one_line(row.label, 100), price=amount))
    parts = {"shipping": shipping, "tax": added_tax or included_tax, "discount": discounts}
    sums = {name: sum(amounts) for name, amounts in parts.items() if amounts}
    return sums | {"fees": fees, "tax_included": any(included_tax) and not added_tax}


def _named_in_shipping_row(charges: Sequence[Charge]) -> str | None:
    """Return the shipping row's label if it names a method, as "Flat Shipping Rate" does and "Shipping" does not."""
    labels = (charge.row.label for charge in charges if charge.row.meaning == "shipping")
    return next((one_line(label, 100) for label in labels if len(label.split()) > 2 or "(" in label), None)


def _recurring(lines: list[str]) -> str | None:
    return next((one_line(line) for line in lines if is_recurring(line)), None)


def _recurring_order(scene: Scene) -> str | None:
    return _recurring(scene.prose) if scene.total else None
