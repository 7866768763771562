"""Which line of a cart is the product that was asked for."""

import re
from collections.abc import Sequence
from urllib.parse import parse_qsl, urlsplit

from openfang.core.approvals import OrderSummary
from openfang.core.matching import is_named, keywords, mentions
from openfang.core.purchases import WantedLine
from openfang.web.scene.items import CartLine, cost_of

_BEFORE_THE_VARIANT = re.compile(r" [-–—/|] |[,(:]")
_SHORTEST_CUT_TITLE = 20


def lines_of(wanted: WantedLine, lines: Sequence[CartLine], *, loosely: bool = False) -> list[CartLine]:
    """The lines that hold this product with these options. `loosely` also takes a title with more words in it."""
    same = [line for line in lines if _is_same_product(line, wanted)]
    if loosely and not same:
        same = [line for line in lines if mentions(line.item.title, wanted.title)][:1]
    fitting = [line for line in same if not has_other_options(line, wanted)]
    confirmed = [line for line in fitting if all(mentions(line.text, value) for value in wanted.options.values())]
    return confirmed or fitting


def with_unit_prices(order: OrderSummary, lines: Sequence[CartLine], asked: Sequence[WantedLine]) -> OrderSummary:
    """Return the order with the cart's own unit prices in place of guessed ones.

    A line's total divided by its quantity is a guess unless the subtotal bears it out, which it does not with a tax
    that is rounded or charged by the line.
    """
    if order.items != [line.item for line in lines] or cost_of(order.items) == order.subtotal:
        return order
    items = []
    for line in lines:
        in_cart = next((wanted.price_in_cart for wanted in asked if line in lines_of(wanted, lines)), None)
        is_guess = not line.shows_unit_price and in_cart is not None and in_cart >= (line.item.price or 0)
        items.append(line.item.model_copy(update={"price": in_cart}) if is_guess else line.item)
    return order.model_copy(update={"items": items})


def variants_of(wanted: WantedLine, lines: Sequence[CartLine]) -> list[CartLine]:
    return [line for line in lines if _is_same_product(line, wanted) and has_other_options(line, wanted)]


def has_other_options(line: CartLine, wanted: WantedLine) -> bool:
    """The line lacks an option that was asked for, and names one that the shop offered instead."""
    said = f"{line.item.title} {line.item.options or line.text}".replace(wanted.title, " ")
    is_lacking = not all(mentions(f"{wanted.title} {said}", value) for value in wanted.options.values())
    return is_lacking and any(keywords(other) and mentions(said, other) for other in wanted.other_options)


def _is_same_product(line: CartLine, wanted: WantedLine) -> bool:
    title = line.item.title
    if wanted.is_exact:
        return is_named(title, wanted.title)
    if is_named(title, wanted.title) or is_named(title, " ".join([wanted.title, *wanted.options.values()])):
        return True
    if line.href and wanted.url and _is_same_page(line.href, wanted.url):
        return True
    has_variant_after = any(is_named(title[: cut.start()], wanted.title) for cut in _BEFORE_THE_VARIANT.finditer(title))
    start = title.rstrip(".… ")
    is_cut_short = (start != title or len(start) >= _SHORTEST_CUT_TITLE) and wanted.title.startswith(start)
    return has_variant_after or is_cut_short


def _is_same_page(link: str, page: str) -> bool:
    """Whether a link leads to this page, which may have more in its query, such as the words of a search."""
    linked, opened = urlsplit(link), urlsplit(page)
    is_home = linked.path in ("", "/") and not linked.query
    has_its_query = set(parse_qsl(linked.query)) <= set(parse_qsl(opened.query))
    return not is_home and has_its_query and (linked.path, linked.fragment) == (opened.path, opened.fragment)
