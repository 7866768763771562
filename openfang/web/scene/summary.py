"""The order as a person is asked to approve it, read from the page and checked by arithmetic."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import TypeVar

from openfang.core.approvals import Fee, LineItem, OrderSummary
from openfang.core.data import Json
from openfang.core.money import Money
from openfang.core.text import one_line
from openfang.web.scene.addresses import is_same_address
from openfang.web.scene.clauses import amount_taken
from openfang.web.scene.facts import Receiver
from openfang.web.scene.items import cost_of
from openfang.web.scene.matching import mentions
from openfang.web.scene.page import Page
from openfang.web.scene.panel import Panel, chosen_amount, fees_in, prices_to_pay
from openfang.web.scene.particulars import read_address, read_method, read_payee
from openfang.web.scene.reckoning import Charge
from openfang.web.scene.totals import is_recurring, last_sum, prices_in

T = TypeVar("T")


def summarise(pages: Sequence[Page], control: Receiver | None = None) -> OrderSummary:
    """`pages` starts with the control's own frame; the pages around it, or before it, fill in what it lacks."""

    def first(read: Callable[[Page], T | None]) -> T | None:
        return next((found for page in pages if (found := read(page))), None)

    order = page_of_order(pages)
    total = _amount_to_pay(pages[0], order, control) if control else order.total
    subtotal = last_sum(order.sums, "subtotal")
    is_the_order = control is None or (total == order.total if order.total else subtotal is not None)
    subtotal, charges = (subtotal, order.reckoning.charges) if is_the_order else (None, [])
    if is_the_order:
        items = [line.item for line in order.lines]
    else:
        titles = [*(control.panel.titles if control else ()), *pages[0].headings]
        items = [LineItem(title=one_line(name), price=total and total.amount) for name in titles[:1]]
    delivery = first(lambda page: read_method(page, "delivery"))
    return OrderSummary(
        items=items,
        subtotal=subtotal.amount if subtotal else cost_of(items) or None,
        **_charges(charges, delivery),
        total=total and total.amount,
        adds_up=order.reckoning.adds_up if total == order.total else None,
        currency=next((money.currency for money in (total, subtotal, *order.prices) if money and money.currency), None),
        recurring=_recurring([*control.labels, *control.near.splitlines()] if control else [])
        or _recurring_order(order),
        address=first(read_address),
        payee=first(read_payee),
        card_ending=first(lambda page: page.card_ending),
        payment_method=first(lambda page: read_method(page, "payment")),
        delivery_method=delivery or _named_in_shipping_row(charges),
    )


def page_of_order(pages: Sequence[Page]) -> Page:
    return next((page for page in pages if page.total or last_sum(page.sums, "subtotal")), pages[0])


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
    """ "Flat Shipping Rate" names a way to deliver, and "Shipping" does not."""
    labels = (charge.row.label for charge in charges if charge.row.meaning == "shipping")
    return next((one_line(label, 100) for label in labels if len(label.split()) > 2 or "(" in label), None)


def _amount_to_pay(page: Page, order: Page, control: Receiver) -> Money | None:
    """What the control's label, its panel or else the order says. A balance or a limit is never it."""
    on_label = [money for label in control.labels[:1] for money in prices_in(label, page.currency) if money.amount]
    if on_label:
        return order.total if order.total in on_label else on_label[0]
    panel = Panel(control, page)
    total = order.total if _is_paid_by(panel, page, order) else None
    said = amount_taken(panel.charge or "", page.currency)
    chosen = panel.chosen_amount or (None if control.form else chosen_amount(page.facts.fields, page))
    rates = {money for line in panel.lines if is_recurring(line) for money in prices_in(line, page.currency)}
    if panel.closing_sum and not order.is_checkout_step:  # "You pay $12 a month now" is no sum
        total, said = (panel.closing_sum if money in rates else money for money in (total, said))
    if chosen and not (total and _includes(order, total, chosen)):
        return said if said and said.amount > chosen.amount else chosen
    is_all_that_moves = said and said not in rates and said not in panel.fees
    if total and (last_sum(order.sums, "due") or not said or (order.is_checkout_step and not is_all_that_moves)):
        is_only_a_part = panel.closing_sum and not order.is_checkout_step and not last_sum(order.sums, "due")
        return panel.closing_sum if is_only_a_part else total
    prices = [panel.row_price, said, panel.closing_sum, *panel.near_prices, *panel.prices, _only(panel.fees)]
    prices += [*prices_to_pay(page.prose, page), _only(fees_in(page.prose, page)), order.total]
    return next(filter(None, prices), None)


def _is_paid_by(panel: Panel, page: Page, order: Page) -> bool:
    """The page's total is not that of an offer after an order, a row's own button, or a panel with its own price."""
    has_own_price = panel.prices and order.total not in panel.prices
    if order.is_about & {"thanks", "past"} and (has_own_price or panel.near_prices):
        return False
    if order is not page:
        return not (has_own_price and page.is_about & {"thanks"})
    is_an_order = order.is_checkout_step or (last_sum(order.sums, "due", "subtotal") and not panel.is_dialog)
    return not (panel.row_price and not order.is_checkout_step) and bool(is_an_order or not has_own_price)


def _includes(order: Page, total: Money, chosen: Money) -> bool:
    """As a total does a tip, or a transfer and its fee. A part of an invoice is paid by itself."""
    rest = total.amount - chosen.amount
    is_explained = any(found.money.amount == rest for found in order.sums if found.meaning not in ("due", "total"))
    return rest == 0 or (rest > 0 and (is_explained or (order.is_checkout_step and len(order.sums) > 1)))


def _only(fees: list[Money]) -> Money | None:
    """A fee that is added to no price is the price."""
    return fees[0] if len(set(fees)) == 1 else None


def _recurring(lines: list[str]) -> str | None:
    return next((one_line(line) for line in lines if is_recurring(line)), None)


def _recurring_order(page: Page) -> str | None:
    return _recurring(page.prose) if page.total else None
