"""Amounts of money, read as shops in any country write them."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from price_parser.parser import extract_price_text, parse_number

from openfang.core.currencies import (
    CURRENCY_SIGN,
    CURRENCY_SYMBOL,
    TABLE,
    currencies_meant_by,
    is_plainly_a_code,
    owners_of_sign,
    sign_pattern,
)
from openfang.core.figures import plain_digits

__all__ = [
    "CURRENCY_SIGN", "FIGURE", "MONEY", "MONEY_WITH_SYMBOL", "Money", "Spend", "currency_of_place", "find_prices",
    "format_amount", "parse_price", "signs_of_prices",
]  # fmt: skip

# Patterns that mark where a price stands among other words. `find_prices` and `parse_price` read its value.
FIGURE = r"\d(?:[\d.,]*\d)?"
MONEY = rf"(?:(?:{CURRENCY_SIGN}) ?{FIGURE}|{FIGURE} ?(?:{CURRENCY_SIGN}))"
# For text in which a code need not be money: "EUR 42" is also a shoe size.
MONEY_WITH_SYMBOL = rf"(?:{CURRENCY_SYMBOL} ?{FIGURE}|{FIGURE} ?{CURRENCY_SYMBOL})"

_NUMBER = r"(?:\d{1,3}(?:,\d\d)+,\d{3}|\d{1,3}(?:[., ']\d{3})+|\d+)(?:[.,]\d{1,2})?(?!\d)|\.\d\d(?!\d)"
_CODE_AFTER_PRICE = re.compile(r" ?\(?([A-Z]{3})\b(?! ?\$? ?\d)")
# Sites from anywhere use these, so they say nothing of a shop's country.
_WORLD_LANGUAGES = {"ar", "de", "en", "es", "fr", "pt"}
_WORLD_DOMAINS = {"ai", "cc", "co", "fm", "gg", "io", "la", "ly", "me", "sh", "so", "to", "tv", "ws"}


@dataclass(frozen=True)
class Money:
    amount: Decimal
    currency: str | None = None  # an ISO 4217 code

    def __str__(self) -> str:
        return format_amount(self.amount, self.currency)


@dataclass(frozen=True)
class Spend:
    """A payment, as a spending cap sees it."""

    amount: Decimal
    currencies: tuple[str, ...]  # all that it may be in; none if the page showed no sign


def format_amount(amount: Decimal, currency: str | None) -> str:
    whole = currency in TABLE.without_cents and amount == amount.to_integral_value()
    digits = f"{abs(amount):,.{0 if whole else 2}f}"
    minus = "-" if amount < 0 else ""
    if currency in TABLE.prefixes:
        return f"{minus}{TABLE.prefixes[currency]}{digits}"
    return f"{minus}{digits} {currency or ''}".strip()


def currency_of_place(language: str, host: str) -> str | None:
    """What a site's country pays in, going by its domain and then by a language tag such as "fr-CA"."""
    domain = host.lower().rpartition(".")[2]
    spoken, *subtags = re.split("[-_]", language.lower())
    is_worldwide = domain in _WORLD_DOMAINS and not host.lower().endswith(f".com.{domain}")
    countries = [] if is_worldwide else ["gb" if domain == "uk" else domain]
    for country in [*countries, *subtags]:
        if currency := TABLE.by_country.get(country):
            return currency
    return None if spoken in _WORLD_LANGUAGES else TABLE.by_language.get(spoken)


def find_prices(text: str, currency_hint: str | None = None) -> list[Money]:
    """Every amount that has a currency beside it. The hint, an ISO code, says which dollar or krone is meant."""
    prices = []
    for match in _price_pattern(sign_pattern(currency_hint)).finditer(_normalise(text)):
        amount = parse_number((match["after_sign"] or match["before_sign"]).replace("'", ""))
        if amount is not None:
            currency = _currency_of(match, currency_hint)
            negative = match["minus"] or match["inner_minus"]
            prices.append(Money(-amount if negative else amount, currency))
    return prices


def signs_of_prices(text: str, currency_hint: str | None = None) -> list[str]:
    return [_sign_of(match) for match in _price_pattern(sign_pattern(currency_hint)).finditer(_normalise(text))]


def parse_price(text: str, currency_hint: str | None = None) -> Money | None:
    """The price in a text that is known to hold one, so that a bare number counts too."""
    text = _raised_cents_pattern().sub(r"\1\2.\3\4", _normalise(text))
    if prices := find_prices(text, currency_hint):
        return prices[0]
    digits = extract_price_text(text.replace("'", ""))
    amount = parse_number(digits) if digits else None
    if amount is None:
        return None
    return Money(-amount if text.startswith(("-", "−")) else amount, currency_hint)


def _sign_of(price: re.Match[str]) -> str:
    """The price's sign, or the code after it that says whose sign it is, as in "$25 CAD"."""
    sign = price["before"] or price["after"]
    code = _CODE_AFTER_PRICE.match(price.string, price.end())
    if code and is_plainly_a_code(code[1]) and code[1] in owners_of_sign(sign):
        return code[1]
    return sign


def _currency_of(price: re.Match[str], currency_hint: str | None) -> str:
    sign = _sign_of(price)
    if sign == "$" and currency_hint in TABLE.without_cents and re.search(r"\.\d\d$", price["after_sign"] or ""):
        return "USD"  # a Chilean shop's "$500.00" is in no pesos
    return currencies_meant_by(sign, currency_hint)[0]


@cache
def _price_pattern(sign: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<minus>(?<![\w.,])(?<!\d )[-−])?(?:"
        rf"(?P<before>{sign})\.? ?(?:\$ ?)?(?P<inner_minus>[-−])?(?P<after_sign>{_NUMBER})"
        # In "2 $5.00" the sign belongs to the number that it touches.
        rf"|(?<![\d.,])(?P<before_sign>{_NUMBER})(?:[.,]-+)? ?(?P<after>{sign})(?!\d))"
    )


@cache
def _raised_cents_pattern() -> re.Pattern[str]:
    return re.compile(rf"^(?:({CURRENCY_SIGN}) ?)?(\d[\d,]*) (\d\d)(?: ?({CURRENCY_SIGN}))?$")


def _normalise(text: str) -> str:
    text = plain_digits(text)
    text = re.sub(r"(?<![.,\d])(\d+)€(\d\d)(?![\d.,])", r"\1,\2 €", text)  # French shops write 19€99
    return re.sub(r"(?<=\d) ?([.,]) (?=\d\d(?![\d.,]) ?(?:[^\w\s]|$))", r"\1", text)  # cents in an element of their own
