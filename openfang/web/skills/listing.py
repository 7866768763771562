"""The items of a category page or of search results."""

import re

from openfang.core.data import Data
from openfang.core.money import CURRENCY_SIGN, find_prices, parse_price
from openfang.core.text import one_line
from openfang.session.session import Session
from openfang.web.skills import offers, words
from openfang.web.skills.controls import Control, read_controls
from openfang.web.skills.offers import Declared, Item, Locale, Mention, RatingTrace


class Listing(Data, frozen=True):
    items: list[Item]
    next_page: str | None = None  # a URL, or the ref of a button


class _Card(Data, frozen=True):
    title: str
    url: str | None
    ref: str
    card: str
    text: str
    names: str
    lines: list[str]
    buttons: list[str]
    prices: list[Mention]
    ratings: list[RatingTrace]
    declared: Declared


class _Page(Data, frozen=True):
    cards: list[_Card]
    declared: list[Declared]
    locale: Locale


async def read_listing(session: Session) -> Listing:
    following = await find_next_page(session)
    return Listing(items=await read_items(session), next_page=(following and (following.url or following.ref)) or None)


async def read_items(session: Session) -> list[Item]:
    page = _Page(**await session.call("readListing", CURRENCY_SIGN))
    by_url = {declared.url: declared for declared in page.declared}
    items = [_from_card(card, by_url.get(card.url or "", Declared()), page.locale) for card in page.cards]
    if len(page.declared) > 1 and not any(item.price for item in items):
        return [_from_markup(declared) for declared in page.declared if declared.title]
    # An amount that was no product's price, such as a threshold for free shipping, made no card.
    return [item for item, card in zip(items, page.cards, strict=True) if item.price is not None or not card.prices]


async def find_next_page(session: Session) -> Control | None:
    controls = [
        control
        for control in await read_controls(session)
        if not control.disabled
        and control.region != "related"
        and not re.search("(?i)carousel|slid|swiper", control.hints)
    ]
    by_relation = [control for control in controls if control.url and "next" in control.hints.split()]
    by_name = [control for control in controls if words.NEXT_PAGE.search(control.name) and len(control.name) < 30]
    in_place = [control for control in controls if words.SHOW_MORE.search(control.name) and control.region == "main"]
    return next(iter(by_relation + sorted(by_name, key=lambda control: not control.url) + in_place), None)


def _from_card(card: _Card, linked: Declared, locale: Locale) -> Item:
    declared = card.declared.over(linked)
    hint = declared.currency or locale.currency_hint
    # A title such as "$50 gift card" holds an amount that need not be the price.
    asking = sorted(
        offers.asking_prices(card.prices), key=lambda mention: (mention.text in card.title, not mention.marked)
    )
    price = parse_price(asking[0].text, hint) if asking else declared.money
    rest = card.text.replace(card.title, "")
    shown_stock = offers.stock_in([rest, card.names.replace("_", "-"), *card.lines])
    can_be_added = any(map(words.ADD_TO_CART.search, card.buttons)) or None
    return Item(
        title=one_line(card.title, 300),
        price=price and price.amount,
        currency=price and price.currency,
        url=card.url,
        rating=offers.rating_in(card.ratings, [declared.rating, *card.lines]),
        reviews=offers.reviews_in(card.ratings, [f"{declared.reviews} reviews", *card.lines, rest]),
        in_stock=next((stock for stock in (shown_stock, declared.in_stock) if stock is not None), can_be_added),
        list_price=offers.list_price(card.prices, price),
        description=next((one_line(line) for line in card.lines if _describes(line, card.title)), None),
        ref=card.ref,
        card=card.card,
    )


def _from_markup(declared: Declared) -> Item:
    price = declared.money
    return Item(
        title=one_line(declared.title, 300),
        price=price and price.amount,
        currency=price and price.currency,
        url=declared.url or None,
        rating=offers.rating_in([], [declared.rating]),
        reviews=offers.reviews_in([], [f"{declared.reviews} reviews"]),
        in_stock=declared.in_stock,
    )


def _describes(line: str, title: str) -> bool:
    says_something_else = (
        find_prices(line)
        or offers.stock_in([line]) is not None
        or offers.rating_in([], [line]) is not None
        or offers.reviews_in([], [line]) is not None
        or words.ADD_TO_CART.search(line)
    )
    return len(line.split()) > 1 and line.rstrip(".… ") not in title and not says_something_else
