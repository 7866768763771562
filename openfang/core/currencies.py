"""The currencies and their signs. scripts/currency_table.py makes the table from Babel."""

import json
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class CurrencyTable:
    source: str
    signs: dict[str, list[str]]  # by ISO 4217 code
    prefixes: dict[str, str]  # the signs that English puts before an amount
    without_cents: list[str]
    by_country: dict[str, str]
    by_language: dict[str, str]


TABLE = CurrencyTable(**json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8")))

# What the table cannot say: spellings that only shops and people use, and the likeliest owner of a shared sign.
# These count as money on any page.
_CUSTOMARY = {
    "$": "USD HKD MOP DOP CVE TOP WST", "£": "GBP EGP LBP SDG SYP", "AR$": "ARS", "COL$": "COP", "Mex$": "MXN",
    "U$S": "USD", "E£": "EGP", "¥": "JPY", "C$": "CAD", "AU$": "AUD", "S$": "SGD", "bucks": "USD", "euro": "EUR",
    "euros": "EUR", "dollar": "USD CAD AUD NZD", "dollars": "USD CAD AUD NZD", "円": "JPY", "yen": "JPY",
    "元": "CNY TWD", "원": "KRW", "Rs": "INR LKR NPR", "руб": "RUB", "р.": "RUB BYN", "грн": "UAH", "zł": "PLN",
    "Kč": "CZK", "lei": "RON", "лв": "BGN", "BGN": "BGN", "kr": "SEK", "Fr.": "CHF", "TL": "TRY", "đ": "VND",
    "Rp": "IDR", "RM": "MYR", "тг": "KZT", "USDT": "USDT", "USDC": "USDC",
}  # fmt: skip
_CAPITALISED_TOO = ("euro", "euros", "dollar", "dollars", "lei", "kr", "zł")
# "TOP 10", "PHP 8" and "6 Ft" are no prices. Abroad, these need an amount with cents or thousands.
_ALSO_WORDS = {
    "ALL", "AMD", "BAM", "BOB", "BSD", "CUP", "DOP", "ETB", "Ft", "GEL", "MAD", "MOP", "PEN", "PHP", "SOS",
    "TOP", "TRY",
}  # fmt: skip
_LETTER = "A-Za-zÀ-ÿА-я"


def _owners_of_signs() -> dict[str, list[str]]:
    owners = {sign: codes.split() for sign, codes in _CUSTOMARY.items()}
    for code, signs in TABLE.signs.items():
        for sign in (code, *signs):
            if code not in owners.setdefault(sign, []):
                owners[sign].append(code)
    return owners | {sign.title(): owners[sign] for sign in _CAPITALISED_TOO}


_OWNERS = _owners_of_signs()  # the likeliest first


def _is_money_anywhere(sign: str) -> bool:
    """Whether the sign means money on any page. Plain letters, such as "R" and "K", do so only in their country."""
    if sign in _ALSO_WORDS:
        return False
    is_listed = sign in TABLE.signs or sign in _CUSTOMARY or sign.lower() in _CAPITALISED_TOO
    return is_listed or any(unicodedata.category(character) == "Sc" for character in sign)


def _any_of(signs: Iterable[str]) -> str:
    """A pattern for any of the signs. They are grouped, because each use of the class of letters is slow to compile."""
    groups: dict[tuple[str, str], list[str]] = {}
    for sign in sorted(signs, key=lambda sign: (-len(sign), sign)):
        before = f"(?<![{_LETTER}])" if sign[0].isalpha() else ""
        after = f"(?![{_LETTER}])" if sign[-1].isalpha() else ""
        groups.setdefault((before, after), []).append(re.escape(sign))
    return "|".join(f"{before}(?:{'|'.join(group)}){after}" for (before, after), group in sorted(groups.items()))


_WORD = "|".join(sorted(_ALSO_WORDS))
_WORD_BEFORE_AMOUNT = rf"\b(?:{_WORD})(?=\s?\d[\d.,]*[.,]\d\d)"
_WORD_AFTER_AMOUNT = rf"(?:(?<=[.,]\d\d)|(?<=[.,]\d\d\s)|(?<=\d[.,\s]\d{{3}})|(?<=\d[.,\s]\d{{3}}\s))(?:{_WORD})\b"
# One character that means nothing but money, such as $ or ₹.
_SYMBOLS = {character for sign in _OWNERS for character in sign if unicodedata.category(character) == "Sc"}
CURRENCY_SYMBOL = f"[{''.join(sorted(_SYMBOLS))}]"

# Any symbol, code or word for a currency, in a pattern that Python and JavaScript read alike.
CURRENCY_SIGN = f"{_any_of(filter(_is_money_anywhere, _OWNERS))}|{_WORD_BEFORE_AMOUNT}|{_WORD_AFTER_AMOUNT}"


@cache
def sign_pattern(local_currency: str | None) -> str:
    """CURRENCY_SIGN, and the signs that mean money only where that currency is at home."""
    if local_currency not in TABLE.signs:
        return CURRENCY_SIGN
    local = [sign for sign in (local_currency, *TABLE.signs[local_currency]) if not _is_money_anywhere(sign)]
    return f"{CURRENCY_SIGN}|{_any_of(local)}" if local else CURRENCY_SIGN


def is_plainly_a_code(text: str) -> bool:
    """Whether the text is a currency's code and no word: "CAD" is, but "CUP" may be what is sold."""
    return text in TABLE.signs and text not in _ALSO_WORDS


def owners_of_sign(sign: str) -> list[str]:
    """The currencies that use a sign, the likeliest first. It may be typed as "usd", "Euros" or "kr."."""
    word = re.sub(r"(?<=\w)\.$", "", sign)
    spellings = (sign, word, word.upper(), word.lower(), word.title())
    return next((_OWNERS[spelling] for spelling in spellings if spelling in _OWNERS), [])


def currencies_meant_by(sign: str, local_currency: str | None) -> list[str]:
    """The one currency that the sign or the place settles; otherwise all that it may be, the likeliest first."""
    owners = owners_of_sign(sign)
    if local_currency in owners:
        return [local_currency]
    # Away from the other dollars' and pounds' own countries, a bare sign means these.
    return owners[:1] if owners[:1] in (["USD"], ["GBP"], ["CAD"]) else owners
