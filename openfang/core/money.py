"""Amounts of money, read as shops in any country write them."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from price_parser.parser import extract_price_text, parse_number

# A sign that several currencies share lists them all, the likeliest first.
_SIGNS = {
    "$": "USD CAD AUD NZD SGD HKD MXN CLP ARS COP TWD", "US$": "USD", "C$": "CAD", "CA$": "CAD", "A$": "AUD",
    "AU$": "AUD", "NZ$": "NZD", "S$": "SGD", "HK$": "HKD", "MX$": "MXN", "NT$": "TWD", "R$": "BRL",
    "dollar": "USD CAD AUD NZD", "dollars": "USD CAD AUD NZD", "bucks": "USD", "€": "EUR", "euro": "EUR",
    "euros": "EUR", "£": "GBP", "¥": "JPY CNY", "円": "JPY", "yen": "JPY", "元": "CNY TWD", "₩": "KRW", "원": "KRW",
    "₹": "INR", "Rs": "INR PKR LKR", "₽": "RUB", "руб": "RUB", "р.": "RUB BYN", "₴": "UAH", "грн": "UAH", "zł": "PLN",
    "Kč": "CZK", "Ft": "HUF", "lei": "RON", "лв": "BGN", "kr": "SEK NOK DKK ISK", "Fr.": "CHF", "₺": "TRY", "TL": "TRY",
    "₪": "ILS", "฿": "THB", "₫": "VND", "đ": "VND", "₱": "PHP", "₦": "NGN", "Rp": "IDR", "RM": "MYR",
}  # fmt: skip
_CURRENCIES = {sign: codes.split() for sign, codes in _SIGNS.items()}
_CURRENCIES |= {code: [code] for code in " ".join([*_SIGNS.values(), "ZAR AED SAR EGP PEN KZT"]).split()}
_CURRENCIES |= {sign.title(): _CURRENCIES[sign] for sign in ("euro", "euros", "dollar", "dollars", "lei", "kr", "zł")}
_PREFIXES = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹", "KRW": "₩"}
_WITHOUT_CENTS = {"JPY", "KRW", "VND", "CLP", "ISK"}

_LETTER = "A-Za-zÀ-ÿА-я"


def _letters_at_ends(sign: str) -> tuple[bool, bool]:
    return sign[0].isalpha(), sign[-1].isalpha()


# In groups, because each use of the class of letters is slow to compile.
CURRENCY_SIGN = "|".join(
    f"(?<![{_LETTER}])" * starts + f"(?:{'|'.join(map(re.escape, signs))})" + f"(?![{_LETTER}])" * ends
    for (starts, ends), signs in groupby(
        sorted(_CURRENCIES, key=lambda sign: (_letters_at_ends(sign), -len(sign))), _letters_at_ends
    )
)
_NUMBER = r"(?:\d{1,3}(?:,\d\d)+,\d{3}|\d{1,3}(?:[., ']\d{3})+|\d+)(?:[.,]\d{1,2})?(?!\d)|\.\d\d(?!\d)"
_PRICE = re.compile(
    rf"(?P<minus>(?<![\w.,])(?<!\d )[-−])?(?:"
    rf"(?P<before>{CURRENCY_SIGN})\.? ?(?:\$ ?)?(?P<inner_minus>[-−])?(?P<after_sign>{_NUMBER})"
    # In "2 $5.00" the sign belongs to the number that it touches.
    rf"|(?<![\d.,])(?P<before_sign>{_NUMBER})(?:[.,]-+)? ?(?P<after>{CURRENCY_SIGN})(?!\d))"
)
_RAISED_CENTS = re.compile(rf"^(?:({CURRENCY_SIGN}) ?)?(\d[\d,]*) (\d\d)(?: ?({CURRENCY_SIGN}))?$")


@dataclass(frozen=True)
class Money:
    amount: Decimal
    currency: str | None = None  # an ISO 4217 code

    def __str__(self) -> str:
        return format_amount(self.amount, self.currency)


def format_amount(amount: Decimal, currency: str | None) -> str:
    whole = currency in _WITHOUT_CENTS and amount == amount.to_integral_value()
    digits = f"{abs(amount):,.{0 if whole else 2}f}"
    minus = "-" if amount < 0 else ""
    if currency in _PREFIXES:
        return f"{minus}{_PREFIXES[currency]}{digits}"
    return f"{minus}{digits} {currency or ''}".strip()


def find_prices(text: str, currency_hint: str | None = None) -> list[Money]:
    """Every amount that has a currency beside it. The hint, an ISO code, says which dollar or krone is meant."""
    prices = []
    for match in _PRICE.finditer(_normalise(text)):
        amount = parse_number((match["after_sign"] or match["before_sign"]).replace("'", ""))
        if amount is not None:
            codes = _CURRENCIES[match["before"] or match["after"]]
            negative = match["minus"] or match["inner_minus"]
            prices.append(Money(-amount if negative else amount, currency_hint if currency_hint in codes else codes[0]))
    return prices


def parse_price(text: str, currency_hint: str | None = None) -> Money | None:
    """The price in a text that is known to hold one, so that a bare number counts too."""
    text = _RAISED_CENTS.sub(r"\1\2.\3\4", _normalise(text))
    if prices := find_prices(text, currency_hint):
        return prices[0]
    digits = extract_price_text(text.replace("'", ""))
    amount = parse_number(digits) if digits else None
    if amount is None:
        return None
    return Money(-amount if text.startswith(("-", "−")) else amount, currency_hint)


def _normalise(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())
    text = re.sub(r"(?<![.,\d])(\d+)€(\d\d)(?![\d.,])", r"\1,\2 €", text)  # French shops write 19€99
    return re.sub(r"(?<=\d) ?([.,]) (?=\d\d(?![\d.,]) ?(?:[^\w\s]|$))", r"\1", text)  # cents in an element of their own
