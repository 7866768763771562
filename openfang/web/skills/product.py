"""A product's price and stock, from its own page. Markup counts where the visible page agrees or is silent."""

import re
from collections.abc import Iterable

from openfang.core.data import Data
from openfang.core.money import CURRENCY_SIGN, Money, parse_price
from openfang.core.text import one_line
from openfang.session.session import Session
from openfang.web.scene.matching import is_named, mentions
from openfang.web.skills import offers, words
from openfang.web.skills.controls import Control, read_controls
from openfang.web.skills.offers import Declared, Item, Locale, Mention, RatingTrace

_SKU = re.compile(
    r"(?i)\b(?:sku|asin|upc|(?:item|article|product|part) (?:number|no|code)"
    r"|art(?:ikel)?\W{0,2}(?:nr|nummer)|réf(?:érence)?)\b"
    r"[\s.:#]*((?=[\w.-]*\d)\w[\w.-]*\w)"
)
_NEAREST_LINES = 60
_STOCK_LINE_WORDS = 8  # a longer line is a review or a policy


class _Page(Data, frozen=True):
    title: str
    prices: list[Mention]
    lines: list[str]  # nearest to the title first
    ratings: list[RatingTrace]
    declared: list[Declared]
    inline: Declared
    hidden_sku: str
    locale: Locale


async def read_product(session: Session) -> Item:
    page = _Page(**await session.call("readProduct", CURRENCY_SIGN))
    about_title = (
        each for each in page.declared if mentions(page.title, each.title) or mentions(each.title, page.title)
    )
    declared = next(about_title, page.declared[0] if len(page.declared) == 1 else Declared()).over(page.inline)
    price = _price(page, declared)
    nearest = [line for line in page.lines[:_NEAREST_LINES] if line != page.title]
    shown_sku = next((match[1] for line in page.lines if (match := _SKU.search(line))), None)
    add_button = find_add_button(await read_controls(session))
    return Item(
        title=one_line(page.title, 300),
        price=price and price.amount,
        currency=price and price.currency,
        url=session.url,
        rating=offers.rating_in(page.ratings[:3], [declared.rating, *nearest[:10]]),
        reviews=offers.reviews_in(page.ratings[:3], [f"{declared.reviews} reviews", *nearest]),
        in_stock=_in_stock(nearest, declared, add_button) if price or add_button or declared.title else None,
        list_price=offers.list_price(page.prices, price),
        sku=next(iter((declared.sku or page.hidden_sku).split()), shown_sku),
    )


async def product_here(session: Session, query: str, *, exactly: bool = False) -> Item | None:
    """The open page's product, if it is a product's page and the query names it."""
    title = await session.call("titleText")
    if query and not (is_named(title, query) if exactly else mentions(title, query)):
        return None
    product = await read_product(session)
    return product if product.in_stock is not None else None


def find_add_button(controls: Iterable[Control], *, own_only: bool = True) -> Control | None:
    """The add-to-cart control nearest to the product's title. It may be disabled."""
    candidates = [
        control
        for control in controls
        if (control.own or not own_only)
        and not words.CHECKOUT.search(control.name)
        and not re.search(r"(?i)wish|\ball\b|\bboth\b|buy (?:it )?now|\d+ items? in|in your", control.name)
        and (
            words.ADD_TO_CART.search(control.name)
            or words.ADD_TO_CART_HINT.search(f"{control.hints} {control.action if control.submits else control.url}")
        )
    ]
    return min(candidates, key=lambda c: (not words.ADD_TO_CART.search(c.name), c.distance, c.disabled), default=None)


def _price(page: _Page, declared: Declared) -> Money | None:
    hint = declared.currency or page.locale.currency_hint
    asking = sorted(
        offers.asking_prices(page.prices),
        key=lambda mention: (mention.text in page.title, mention.distance - 2 * mention.marked, -mention.size),
    )
    shown = [price for mention in asking if (price := parse_price(mention.text, hint))]
    stated = declared.money
    confirmed = (price for price in shown if stated and price.amount == stated.amount)
    return next(confirmed, shown[0] if shown else stated)


def _in_stock(lines: list[str], declared: Declared, add_button: Control | None) -> bool | None:
    said = offers.stock_in(
        line
        for line in lines
        if len(line.split()) <= _STOCK_LINE_WORDS and not re.search(r"(?i)\b(size|store|when)\b", line)
    )
    if said is not None:
        return said
    if declared.in_stock is not None:
        return declared.in_stock
    return True if add_button and not add_button.disabled else None
