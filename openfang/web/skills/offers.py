"""Turns what a page shows of a product into its price, its rating and its stock."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from pydantic import Field

from openfang.core.data import Data
from openfang.core.money import Money, parse_price
from openfang.web.scene.matching import tokens
from openfang.web.skills import words

_OTHER_AMOUNT_BEFORE = re.compile(
    r"(?i)\b(?:sav(?:e|ings?)|shipping|delivery|postage|over|above|total"
    r"|coupon|tax|sparen|ersparnis|versand\w*|grundpreis"
    r"|économisez|livraison|dont|ahorr\w+|envío|iva|payments of)\W*(?:up to|from|ab)?\W*$"
    r"|[+×]\s*$|\d\s?x\s*$|(?:^|\()[-−]$"
)
_OTHER_AMOUNT_AFTER = re.compile(
    r"(?i)^\W?\s*(?:/|per\b|pro\b|je\b)\s*\d*\s*"
    r"(?:kg|g|l|ml|m|oz|ounce|fl|lb|count|item|unit|100|mo|month|monat|mois)\b"
    r"|^(?:off|shipping|delivery|coupon|rabatt|versand|de réduction|mtl)\b"
)
_FORMER_PRICE = re.compile(
    r"(?i)\b(?:was|list|rrp|msrp|uvp|statt|regular|original|previous|typical|compare at|au lieu de|antes|avant)\b"
    r"(?: price)?\W*(?:was)?\W*$"
)
_NUMBER = r"\d+(?:[.,]\d+)?"
_SCORE = re.compile(rf"(?i)({_NUMBER})\s*(?:out of|/|von|sur|de|su|van|of)\s*(5|10|100)\b(?![./]\d)")
_STARS = re.compile(
    r"(?i)(?<![\d.,])([0-5](?:[.,]\d+)?)[ -]?(?:stars?|sterne?n?|étoiles?|estrellas|[★⭐](?![★☆]))"
    r"|(?:[★⭐]|rat(?:ed|ing):?)\s*([0-5](?:[.,]\d+)?)(?![\d,])"
)
_REVIEWS = re.compile(
    r"(?i)(?<![\d.,/])(\d{1,3}(?:[.,]\d{3})+|\d+(?:[.,]\d)?k|\d+)\s*(?:customer |global |product |kunden)?"
    r"(?:reviews?|ratings?|bewertung|rezension|avis|reseñas|opiniones|recensioni|avaliaç|beoordeling)"
)
_COUNT_IN_BRACKETS = re.compile(r"\((\d{1,3}(?:[.,]\d{3})+|\d+(?:[.,]\d)?[kK]|\d+)\)")
_SCORE_WORDS = ("zero", "one", "two", "three", "four", "five")
_COUNTRY_CURRENCIES = {
    "ca": "CAD", "au": "AUD", "nz": "NZD", "sg": "SGD", "hk": "HKD", "mx": "MXN", "cl": "CLP", "ar": "ARS", "tw": "TWD",
    "no": "NOK", "nb": "NOK", "dk": "DKK", "da": "DKK", "is": "ISK", "cn": "CNY", "zh": "CNY", "pk": "PKR",
}  # fmt: skip


class Item(Data, frozen=True):
    """A product, in a listing or on its own page. None stands for what the page does not say."""

    title: str
    price: Decimal | None = None
    currency: str | None = None
    url: str | None = None
    rating: float | None = None  # out of 5
    reviews: int | None = None
    in_stock: bool | None = None
    list_price: Decimal | None = None  # before a discount
    description: str | None = None
    sku: str | None = None
    # These hold only while the page is open, so they stay out of the JSON.
    ref: str = Field(default="", exclude=True)
    card: str = Field(default="", exclude=True)

    @property
    def money(self) -> Money | None:
        return None if self.price is None else Money(self.price, self.currency)


class Mention(Data, frozen=True):
    """An amount on the page, with its surroundings."""

    text: str
    before: str
    after: str
    struck: bool
    former: bool  # its class name says "old price"
    marked: bool  # its class name says "price"
    size: float
    distance: int = 0


class RatingTrace(Data, frozen=True):
    label: str
    names: str
    value: str
    width: str


class Declared(Data, frozen=True):
    """A product as the page's markup states it."""

    title: str = ""
    url: str = ""
    price: str = ""
    currency: str = ""
    availability: str = ""
    sku: str = ""
    rating: str = ""
    reviews: str = ""

    @property
    def money(self) -> Money | None:
        currency = self.currency.upper() if len(self.currency) == 3 else None
        if re.fullmatch(r"\d+\.\d+", self.price):  # markup has no thousands separator, so 19.990 is not 19,990
            return Money(Decimal(self.price), currency)
        return parse_price(self.price, currency)

    @property
    def in_stock(self) -> bool | None:
        return stock_in([self.availability.replace("LimitedAvailability", "InStock").replace("_", " ")])

    def over(self, other: "Declared") -> "Declared":
        return other.model_copy(update=self.model_dump(exclude_defaults=True))


class Locale(Data, frozen=True):
    currency: str
    language: str
    host: str

    @property
    def currency_hint(self) -> str | None:
        language = self.language.lower()
        # "ca" and "ar" alone are languages, not Canada and Argentina.
        places = [self.host.rpartition(".")[2], "" if language in ("ca", "ar") else language.rpartition("-")[2]]
        return self.currency.upper() or next(filter(None, map(_COUNTRY_CURRENCIES.get, places)), None)


def asking_prices(mentions: Iterable[Mention]) -> list[Mention]:
    """Without savings, shipping, instalments, unit prices and what the thing used to cost."""
    possible = [
        mention
        for mention in mentions
        if not mention.struck
        and not _OTHER_AMOUNT_BEFORE.search(mention.before)
        and not _OTHER_AMOUNT_AFTER.search(mention.after)
    ]
    # A "regular price" with no sale price beside it is the price.
    return [mention for mention in possible if not _is_former(mention)] or possible


def list_price(mentions: Iterable[Mention], price: Money | None) -> Decimal | None:
    former = (parse_price(mention.text) for mention in mentions if _is_former(mention))
    return next((money.amount for money in former if money and price and money.amount > price.amount), None)


def _is_former(mention: Mention) -> bool:
    return mention.struck or mention.former or bool(_FORMER_PRICE.search(mention.before))


def stock_in(lines: Iterable[str]) -> bool | None:
    """What the first line that speaks of stock says."""
    for line in lines:
        if words.SOLD_OUT.search(line):
            return False
        if words.IN_STOCK.search(line):
            return True
    return None


def rating_in(traces: Sequence[RatingTrace], texts: Sequence[str]) -> float | None:
    """A figure in words is more exact than one in a class name, so it comes first."""
    for text in [*texts, *(trace.label for trace in traces)]:
        if (score := _SCORE.search(text)) and _number(score[1]) <= int(score[2]):
            return round(_number(score[1]) * 5 / int(score[2]), 2)
        if stars := _STARS.search(text):
            return _number(stars[1] or stars[2])
        if glyphs := re.search("[★☆]{5}", text):
            return glyphs[0].count("★")
    return next(filter(None, map(_drawn_rating, traces)), None)


def _drawn_rating(trace: RatingTrace) -> float | None:
    if figure := re.fullmatch(r"[0-5](?:[.,]\d+)?", trace.value) or re.match(r"[0-5][.,]\d\d?\b", trace.label):
        return _number(figure[0])
    if trace.width:
        return round(float(trace.width[:-1]) / 20, 2)
    if digits := re.search(r"(?i)(?:stars?|rating|rated)(?:[-_]+[a-z]+)?[-_]*([0-5])(?:[-_.]?(\d))?\b", trace.names):
        return float(f"{digits[1]}.{digits[2] or 0}")
    return next((_SCORE_WORDS.index(name) for name in tokens(trace.names) if name in _SCORE_WORDS), None)


def reviews_in(traces: Sequence[RatingTrace], texts: Sequence[str]) -> int | None:
    labels = [trace.label for trace in traces]
    counts = [_REVIEWS.search(text) for text in [*texts, *labels]]
    counts += [_COUNT_IN_BRACKETS.search(text) for text in [*labels, *(t for t in texts if rating_in([], [t]))]]
    count = next((match[1].lower() for match in counts if match), None)
    if count is None:
        return None
    return round(_number(count[:-1]) * 1000) if count.endswith("k") else int(re.sub(r"\D", "", count))


def _number(text: str) -> float:
    return float(text.replace(",", "."))
