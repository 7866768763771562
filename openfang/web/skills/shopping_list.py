"""Filling a cart from a list. A line that cannot be had is reported, and does not stop the others."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from openfang.core.approvals import OrderSummary
from openfang.core.counts import TIMES_AFTER_NAME, TIMES_BEFORE_NAME
from openfang.core.data import Data
from openfang.core.errors import ActionError, NeedsHuman
from openfang.core.matching import is_named
from openfang.core.products import Item
from openfang.core.purchases import WantedLine
from openfang.web.door.page import GuardedPage
from openfang.web.scene.stock import is_sold_out
from openfang.web.scene.summary import summarise
from openfang.web.skills.adding import AddedProduct, Wish, press_add
from openfang.web.skills.cart import remove_what_was_slipped_in, settle
from openfang.web.skills.cart_page import note_what_cart_holds, open_cart
from openfang.web.skills.details import Values
from openfang.web.skills.quantities import set_quantity
from openfang.web.skills.search import Wanted

_COUNT_THEN_NAME = re.compile(rf"{TIMES_BEFORE_NAME} (.+)")
_NAME_THEN_COUNT = re.compile(rf"(.+?) {TIMES_AFTER_NAME}")
_OPTIONS = re.compile(r" \(((?:[^:,()]+: [^:,()]+(?:, )?)+)\)$")


class Filled(Data, frozen=True):
    items: list[Item]
    problems: list[str]
    cart: OrderSummary
    url: str  # of the cart


class ListLine(NamedTuple):
    product: str
    quantity: int
    options: dict[str, str]


def read_list_line(line: str) -> ListLine:
    """Splits a line into its product, its quantity and its options.

    Both "2 x milk" and "milk x2" are two, and "7 Up" is a name. "Tee (size: M)" has an option.
    """
    line, options = line.strip(), {}
    if bracket := _OPTIONS.search(line):
        line, options = line[: bracket.start()], dict(pair.split(": ") for pair in bracket[1].split(", ") if pair)
    if match := _COUNT_THEN_NAME.fullmatch(line):
        count, product = match.groups()
    elif match := _NAME_THEN_COUNT.fullmatch(line):
        product, count = match.groups()
    else:
        count, product = "1", line
    if count.startswith("0"):  # no count begins so, but a model's number may
        return ListLine(line, 1, options)
    return ListLine(product, int(count), options)


async def fill_cart(page: GuardedPage, lines: Sequence[str], remembered: Values | None = None) -> Filled:
    """Makes the cart hold just as many of each line as the list says, whatever an earlier run left in it."""
    problems: list[str] = []
    pressed: list[tuple[AddedProduct, int]] = []
    lacking: list[str] = []
    await note_what_cart_holds(page)
    listed = list(map(read_list_line, lines))
    held = await _still_on_sale(page, listed)
    for product, count, options in listed:
        if not options and (item := next((item for item in held if is_named(item.title, product)), None)):
            pressed.append((AddedProduct(item, WantedLine(title=item.title), page.url), count))
            continue
        lacking.append(product)
        with _noting_problems(page, problems):
            addition = await press_add(page, Wish(Wanted(query=product, limit=1), options, remembered or {}))
            pressed.append((addition, count))
            lacking.pop()
    items = []
    for addition, count in pressed:
        page.progress(f"Checking that the cart holds {count} × {addition.item.title}...")
        with _noting_problems(page, problems):
            items.append((await settle(page, addition, count)).item)
    if not items:
        raise ActionError(" ".join(problems), "not_found")
    with page.uncounted():
        cart = await open_cart(page)
        for product in lacking:  # a shop refuses to check out what has sold out since it was added
            cart = await set_quantity(page, cart, WantedLine(title=product, is_exact=True), 0)
        if len(items) == len(pressed):
            cart = await remove_what_was_slipped_in(page, cart)
    for problem in problems:
        page.purchase = page.purchase.with_note(problem)
    return Filled(items=items, problems=problems, cart=summarise([cart]), url=page.url)


async def _still_on_sale(page: GuardedPage, listed: Sequence[ListLine]) -> list[Item]:
    """The items that an earlier run left in the cart, which need no new search. None count if one has sold out."""
    before = page.purchase.in_cart_before or []
    if any(is_named(title, line.product) for title in before for line in listed):
        with suppress(ActionError), page.uncounted():
            cart = await open_cart(page)
            if not any(is_sold_out(cell.text) for cell in cart.content):
                summary = summarise([cart])
                plain = [line for line in summary.items if not line.options]
                return [Item(title=line.title, price=line.price, currency=summary.currency) for line in plain]
    return []


@contextmanager
def _noting_problems(page: GuardedPage, problems: list[str]) -> Iterator[None]:
    """Runs the work on one line, with a page limit of its own, and adds its failure to `problems`."""
    with page.uncounted():
        try:
            yield
        except (ActionError, NeedsHuman) as error:
            if isinstance(error, NeedsHuman) and error.need != "question":
                raise
            problems.append(str(error))
