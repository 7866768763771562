"""What a page declares about its products for search engines, and about where it is."""

import re
from decimal import Decimal
from urllib.parse import parse_qsl, urlsplit

from pydantic import Field

from openfang.core.data import Data
from openfang.core.money import Money, currency_of_place, parse_price
from openfang.core.products import Availability

# schema.org's ItemAvailability, and Open Graph's values.
_AVAILABILITIES: dict[str, Availability] = {
    "instock": "in_stock",
    "limitedavailability": "in_stock",
    "onlineonly": "in_stock",
    "outofstock": "sold_out",
    "oos": "sold_out",
    "soldout": "sold_out",
    "discontinued": "sold_out",
    "preorder": "pre_order",
    "presale": "pre_order",
    "backorder": "back_order",
    "availablefororder": "back_order",
}


class DeclaredOffer(Data, frozen=True):
    url: str = ""
    price: str = ""
    highest_price: str = ""
    currency: str = ""
    stock: str = ""
    sku: str = ""

    @property
    def money(self) -> Money | None:
        return self._as_money(self.price)

    @property
    def highest(self) -> Money | None:
        return self._as_money(self.highest_price) or self.money

    @property
    def availability(self) -> Availability | None:
        return _AVAILABILITIES.get(re.sub(r"[^a-z]", "", self.stock.lower().rpartition("/")[2].removeprefix("schema:")))

    def _as_money(self, text: str) -> Money | None:
        currency = self.currency.upper() if len(self.currency) == 3 else None
        is_plain = re.fullmatch(r"\d+\.\d+", text)  # markup has no thousands separator, so 19.990 is not 19,990
        money = Money(Decimal(text), currency) if is_plain else parse_price(text, currency)
        return money if money and money.amount > 0 else None


class Declared(Data, frozen=True):
    """A product as the page's markup states it, with an offer for each variant or seller."""

    title: str = ""
    url: str = ""
    sku: str = ""
    rating: str = ""
    reviews: str = ""
    offers: list[DeclaredOffer] = Field(default_factory=list)

    @property
    def currency(self) -> str | None:
        return next((offer.currency.upper() for offer in self.offers if len(offer.currency) == 3), None)

    def over(self, other: "Declared") -> "Declared":
        """Return this product, filled in with what only the other states."""
        stated = self.model_dump(exclude_defaults=True, exclude={"offers"})
        has_price = any(offer.money for offer in self.offers)
        return other.model_copy(update=stated | {"offers": self.offers if has_price else [*self.offers, *other.offers]})

    def offers_at(self, url: str) -> list[DeclaredOffer]:
        """The offers of the variant that an address names, or else all of them."""
        named = [offer for offer in self.offers if offer.url and _address_parts(offer.url) <= _address_parts(url)]
        if not named:
            return self.offers
        closest = max(len(_address_parts(offer.url)) for offer in named)
        return [offer for offer in named if len(_address_parts(offer.url)) == closest]


def _address_parts(url: str) -> set[tuple[str, str]]:
    parts = urlsplit(url)
    fragment = [("#", parts.fragment)] if parts.fragment else []
    return {("/", parts.path.rstrip("/")), *parse_qsl(parts.query), *fragment}


def declared_availability(offers: list[DeclaredOffer]) -> Availability | None:
    """The best that any of the offers has."""
    stated = {offer.availability for offer in offers}
    best_first: tuple[Availability, ...] = ("in_stock", "back_order", "pre_order", "sold_out")
    return next((availability for availability in best_first if availability in stated), None)


class Locale(Data, frozen=True):
    currency: str
    language: str
    host: str

    @property
    def currency_hint(self) -> str | None:
        return self.currency.upper() or currency_of_place(self.language, self.host)
