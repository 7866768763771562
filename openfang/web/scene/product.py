"""A product's price and stock, from the facts of its own page. Markup counts where the page agrees or is silent."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from openfang.core.data import Data
from openfang.core.matching import mentions
from openfang.core.products import Availability, Item
from openfang.core.text import one_line
from openfang.web.scene.asking_price import Price, asking_price, price_fields, shows_placeholder
from openfang.web.scene.markup import Declared, DeclaredOffer, Locale, declared_availability
from openfang.web.scene.mentions import Mention
from openfang.web.scene.ratings import RatingTrace, rating_in, reviews_in
from openfang.web.scene.stock import availability_in, is_unclear_statement

_SKU = re.compile(
    r"(?i)\b(?:sku|asin|upc|(?:item|article|product|part) (?:number|no|code)"
    r"|art(?:ikel)?\W{0,2}(?:nr|nummer)|réf(?:érence)?)\b"
    r"[\s.:#]*((?=[\w.-]*\d)\w[\w.-]*\w)"
)
_NEAREST_LINES = 60
_LINES_AT_THE_TITLE = 10


class ProductFacts(Data, frozen=True):
    url: str
    title: str
    prices: list[Mention]
    has_blank_price: bool  # an element that is named for the price holds nothing
    lines: list[str]  # nearest to the title first
    ratings: list[RatingTrace]
    declared: list[Declared]
    inline: Declared
    hidden_sku: str
    locale: Locale


@dataclass(frozen=True)
class AddButton:
    name: str
    works: bool


@dataclass(frozen=True)
class ProductReading:
    item: Item
    is_product: bool  # the page offers one thing, or says that it is gone
    awaits_price: bool  # the page keeps a place for a price that it has not drawn


def product_of(page: ProductFacts, button: AddButton | None) -> ProductReading:
    declared = _about_title(page).over(page.inline)
    offers = declared.offers_at(page.url)
    has_variants = len(declared.offers) > 1
    witnesses = offers if has_variants else [*offers, *page.inline.offers]
    price = asking_price(page.prices, witnesses, page.title, declared.currency or page.locale.currency_hint)
    offers = _offers_of_variant(offers, price)

    nearest = [line for line in page.lines[:_NEAREST_LINES] if line != page.title]
    is_offered = bool(price or button or declared.title)
    if is_offered:
        stated = declared_availability(offers) or declared_availability(page.inline.offers)
        availability = _availability(nearest, stated, button)
    else:
        availability = availability_in(nearest[:_LINES_AT_THE_TITLE])
    can_order = button is not None and button.works
    is_inferred = availability is None and can_order and not any(map(is_unclear_statement, nearest))
    variant_sku = offers[0].sku if has_variants and len(offers) == 1 else ""
    shown_sku = next((match[1] for line in page.lines if (match := _SKU.search(line))), None)
    item = Item(
        title=one_line(page.title, 300),
        url=page.url,
        rating=rating_in(page.ratings[:3], [declared.rating, *nearest[:_LINES_AT_THE_TITLE]]),
        reviews=reviews_in(page.ratings[:3], [f"{declared.reviews} reviews", *nearest]),
        availability="in_stock" if is_inferred else availability,
        stock_is_inferred=is_inferred,
        sku=next(iter((variant_sku or declared.sku or page.hidden_sku).split()), shown_sku),
        **price_fields(price, page.prices),
    )
    return ProductReading(
        item,
        is_product=availability is not None or can_order,
        awaits_price=price is None and availability != "sold_out" and _keeps_place_for_price(page, button),
    )


def _keeps_place_for_price(page: ProductFacts, button: AddButton | None) -> bool:
    if button is None:  # a 0 on such a page may well be an empty cart's
        return shows_placeholder([mention for mention in page.prices if mention.marked])
    return page.has_blank_price or shows_placeholder(page.prices)


def _about_title(page: ProductFacts) -> Declared:
    for declared in page.declared:
        if mentions(page.title, declared.title) or mentions(declared.title, page.title):
            return declared
    return page.declared[0] if len(page.declared) == 1 else Declared()


def _offers_of_variant(offers: list[DeclaredOffer], price: Price | None) -> list[DeclaredOffer]:
    """Narrow the offers to those at the price on show, which may name the variant where the address does not."""
    if price is None or price.varies:
        return offers
    return [offer for offer in offers if offer.money and offer.money.amount == price.money.amount] or offers


def _availability(lines: Sequence[str], declared: Availability | None, button: AddButton | None) -> Availability | None:
    can_order = button is not None and button.works
    on_button = [button.name] if button else []
    return availability_in([*on_button, *lines], can_order=can_order) or declared
