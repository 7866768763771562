"""The items of a category page or of search results, from the facts of its cards."""

import re

from openfang.core.data import Data
from openfang.core.money import find_prices
from openfang.core.products import Item
from openfang.core.text import one_line
from openfang.web.scene import browsing, terms
from openfang.web.scene.asking_price import asking_price, declared_price, price_fields, shows_placeholder
from openfang.web.scene.markup import Declared, Locale, declared_availability
from openfang.web.scene.mentions import Mention
from openfang.web.scene.ratings import RatingTrace, rating_in, reviews_in
from openfang.web.scene.stock import availability_in

_RANK = re.compile(r"^\d{1,3}[.)] (?=\D)")  # of a numbered list


class Card(Data, frozen=True):
    title: str
    url: str | None
    ref: str
    card: str
    is_advert: bool  # it is among suggestions, or in a side column
    text: str
    names: str
    lines: list[str]
    labels: list[str]  # each line as it is drawn, and the names of its buttons and pictures
    prices: list[Mention]
    ratings: list[RatingTrace]
    declared: Declared


class ListingFacts(Data, frozen=True):
    heading: str
    notices: list[str]  # the main region's short lines before the first card
    cards: list[Card]
    declared: list[Declared]
    locale: Locale

    @property
    def is_cart(self) -> bool:
        return terms.THE_CART.found_in(self.heading)

    @property
    def says_nothing_is_here(self) -> bool:
        """Whether the page says that it is empty or found nothing. Its cards are then adverts."""
        is_empty_cart = self.is_cart and any(map(terms.EMPTY_CART.found_in, self.notices))
        in_only_card = self.cards[0].lines if len(self.cards) == 1 else []
        return is_empty_cart or any(map(browsing.NO_RESULTS.found_in, [*self.notices, *in_only_card]))

    @property
    def awaits_prices(self) -> bool:
        return bool(self.cards) and all(shows_placeholder(card.prices) for card in self.cards)


def items_of(page: ListingFacts) -> list[Item]:
    if page.says_nothing_is_here:
        return []
    by_url = {declared.url: declared for declared in page.declared}
    items = [_from_card(card, by_url.get(card.url or "", Declared()), page.locale) for card in page.cards]
    if len(page.declared) > 1 and not any(item.price for item in items):
        return [_from_markup(declared) for declared in page.declared if declared.title]
    return [item for item, card in zip(items, page.cards, strict=True) if item.price or not _is_banner(card)]


def results_of(page: ListingFacts) -> list[Item]:
    """The items that the page is there to list. A cart has none, and neither has a page that only suggests some."""
    if page.is_cart:
        return []
    adverts = {card.card for card in page.cards if card.is_advert}
    return [item for item in items_of(page) if item.card not in adverts]


def _is_banner(card: Card) -> bool:
    """Its amounts are no product's price, such as a threshold for free shipping."""
    return bool(card.prices) and all(mention.role == "other" for mention in card.prices)


def _from_card(card: Card, linked: Declared, locale: Locale) -> Item:
    declared = card.declared.over(linked)
    price = asking_price(card.prices, declared.offers, card.title, declared.currency or locale.currency_hint)
    labels = [label.replace(card.title, "") for label in [*card.labels, *card.lines]]
    # A button is no sign of stock: many shops put one on every card.
    availability = availability_in([*labels, *card.names.split()]) or declared_availability(declared.offers)
    return Item(
        title=one_line(_RANK.sub("", card.title), 300),
        url=card.url,
        rating=rating_in(card.ratings, [declared.rating, *card.lines]),
        reviews=reviews_in(
            card.ratings, [f"{declared.reviews} reviews", *card.lines, card.text.replace(card.title, "")]
        ),
        availability=availability,
        description=next((one_line(line) for line in card.lines if _describes(line, card.title)), None),
        ref=card.ref,
        card=card.card,
        **price_fields(price, card.prices),
    )


def _from_markup(declared: Declared) -> Item:
    return Item(
        title=one_line(declared.title, 300),
        url=declared.url or None,
        rating=rating_in([], [declared.rating]),
        reviews=reviews_in([], [f"{declared.reviews} reviews"]),
        availability=declared_availability(declared.offers),
        **price_fields(declared_price(declared.offers), []),
    )


def _describes(line: str, title: str) -> bool:
    """Whether a card's line describes the product, and is not its title, price, stock, rating or button."""
    if len(line.split()) <= 1 or line.rstrip(".… ") in title:
        return False
    if find_prices(line) or availability_in([line]) or terms.ADD_TO_CART.found_in(line):
        return False
    return rating_in([], [line]) is None and reviews_in([], [line]) is None
