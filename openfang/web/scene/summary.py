"""The order as a person is asked to approve it, read from the page."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from openfang.core.approvals import LineItem, OrderSummary
from openfang.core.money import Money, find_prices, parse_price
from openfang.core.text import one_line
from openfang.web.scene.facts import Cell, Control, FormField
from openfang.web.scene.items import cost_of, find_items
from openfang.web.scene.lexicon import Meanings, meanings, tokens
from openfang.web.scene.page import Page
from openfang.web.scene.totals import NOT_THE_PRICE, is_recurring, last_sum, prices_in

T = TypeVar("T")

_ADDRESS_PARTS = ("street-address", "address-line1", "address-level2", "postal-code")
_MAX_ADDRESS_LINES = 6


def summarise(pages: Sequence[Page], control: Control | None = None) -> OrderSummary:
    """`pages` starts with the control's own frame; the pages around it, or before it, fill in what it lacks."""

    def first(read: Callable[[Page], T | None]) -> T | None:
        return next((found for page in pages if (found := read(page))), None)

    order = next((page for page in pages if page.total or last_sum(page.sums, "subtotal")), pages[0])
    total = _amount_to_pay(pages[0], order, control) if control else order.total
    subtotal, shipping, tax = (last_sum(order.sums, name) for name in ("subtotal", "shipping", "tax"))
    if control is None or subtotal or (order.total and total == order.total):
        items = find_items(order.facts.cells, order.sums, is_cart=bool(order.is_about & {"cart", "final"}))
    else:
        items = [LineItem(title=one_line(name), price=total and total.amount) for name in pages[0].headings[:1]]
    return OrderSummary(
        items=items,
        subtotal=subtotal.amount if subtotal else cost_of(items) or None,
        shipping=shipping and shipping.amount,
        tax=tax and tax.amount,
        total=total and total.amount,
        currency=next((money.currency for money in (total, subtotal, *order.prices) if money and money.currency), None),
        recurring=_recurring([*control.labels, *control.near.splitlines()] if control else [])
        or _recurring_order(order),
        address=first(_address),
        payee=first(_payee),
        card_ending=first(lambda page: page.card_ending),
    )


def differences(approved: OrderSummary, shown: OrderSummary) -> list[str]:
    names = [name for name in OrderSummary.model_fields if getattr(approved, name) != getattr(shown, name)]
    return [name.replace("_", " ") for name in names]


def _amount_to_pay(page: Page, order: Page, control: Control) -> Money | None:
    on_label = [money for label in control.labels[:1] for money in prices_in(label, page.currency) if money.amount]
    due = last_sum(order.sums, "due")
    if on_label:
        return order.total if order.total in on_label else on_label[0]
    chosen = _chosen_amount(control.form.fields if control.form else page.facts.fields, page)
    if chosen and not (order.total and order.total.amount >= chosen.amount and (due or len(order.sums) > 1)):
        return chosen
    near = control.near.splitlines()
    return order.total or _price_in(near, page) or _price_in(page.prose, page) or _only_fee(page)


def _chosen_amount(fields: list[FormField], page: Page) -> Money | None:
    """An amount that was typed, else one that was picked."""
    typed_first = sorted(fields, key=lambda field: field.type in ("select", "radio"))
    for field in typed_first:
        is_priced_choice = field.type in ("select", "radio") and not page.total and prices_in(field.value)
        if field.value and ("amount" in field.purposes or (is_priced_choice and "delivery" not in field.purposes)):
            named = find_prices(re.sub(r"\((?:in )?(\D{1,3})\)", r"\1 1", field.label), page.currency) or page.prices
            if money := parse_price(field.value, named[0].currency if named else page.currency):
                return money
    return None


def _price_in(lines: list[str], page: Page) -> Money | None:
    """The amount that is said to be charged, else the first that is no fee, balance, saving or former price."""
    charged_first = sorted(lines, key=lambda line: "charges" not in meanings("page", line))
    return next((money for money, said in _amounts(charged_first, page) if NOT_THE_PRICE.isdisjoint(said)), None)


def _only_fee(page: Page) -> Money | None:
    """A fee that is added to no price is the price."""
    fees = {money for money, said in _amounts(page.prose, page) if said.keys() == {"fee"}}
    return fees.pop() if len(fees) == 1 else None


def _amounts(lines: list[str], page: Page) -> Iterator[tuple[Money, Meanings]]:
    for line in lines:
        for clause in re.split(r"(?<=[.;!?])\s|\(", line):
            if prices := prices_in(clause, page.currency):
                yield prices[0], meanings("rows", clause)


def _recurring(lines: list[str]) -> str | None:
    return next((one_line(line) for line in lines if is_recurring(line)), None)


def _recurring_order(page: Page) -> str | None:
    return _recurring(page.prose) if page.total else None


def _address(page: Page) -> str | None:
    fields = page.facts.fields
    typed = [field.value for field in fields if field.value and field.autocomplete.endswith(_ADDRESS_PARTS)]
    marked = [cell for cell in page.content if cell.kind == "address" and page.total]
    lines = [cell.text for cell in marked if cell.path[: len(marked[0].path)] == marked[0].path]
    return one_line(", ".join(typed or lines)) or _text_after(page.content, "address", _MAX_ADDRESS_LINES)


def _payee(page: Page) -> str | None:
    typed = [field.value for field in page.facts.fields if field.value and field.purposes & {"payee", "bank"}]
    return one_line(", ".join(typed)) or _text_after(page.content, "payee", 1)


def _text_after(cells: list[Cell], meaning: str, most_lines: int) -> str | None:
    """What follows a label such as "Ship to", on its line or in the block after it."""
    for index, cell in enumerate(cells):
        label, _, rest = cell.text.replace("：", ":").partition(":")
        phrase = meanings("rows", label).get(meaning)
        if not phrase or cell.kind not in ("text", "heading", "title"):
            continue
        if tokens(label)[-len(tokens(phrase)) :] != tokens(phrase) or len(tokens(label)) > len(tokens(phrase)) + 1:
            if meaning == "address" and label.casefold().startswith(phrase):
                return one_line(label[len(phrase) :])
            continue
        following = cells[index + 1 : index + 1 + most_lines]
        lines = []
        for line in following:
            same_block = (
                line.path[: len(following[0].path)] == following[0].path
                or line.path[:-1] == following[0].path[:-1] != cell.path[:-1]
            )
            if not same_block or line.kind not in ("text", "title") or prices_in(line.text):
                break
            lines.append(line.text)
        if text := rest.strip() or ", ".join(lines):
            return one_line(text)
    return None
