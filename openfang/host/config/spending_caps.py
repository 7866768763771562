"""A spending cap, as people type it. Stricter than a shop's price: what can be read in two ways is refused."""

import re
from decimal import Decimal, InvalidOperation

from openfang.core.currencies import TABLE, currencies_meant_by
from openfang.core.exchange_rates import reference_rates
from openfang.core.figures import plain_digits
from openfang.core.money import Money

_CAP = re.compile(r"(?P<before>[^\d.,+-][^\d+-]*?)? ?(?P<number>\d(?:[\d.,' ]*\d)?)(?:[.,]-)? ?(?P<after>[^\d.,]\D*)?")
_NUMBER = re.compile(
    r"(?P<whole>\d+|[1-9]\d{0,2}(?P<mark>[.,' ])\d{3}(?:(?P=mark)\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})"
    r"(?:(?!(?P=mark))[.,](?P<cents>\d\d?))?"
)
_EXAMPLE = 'write an amount and a currency, such as "100 USD"'


def read_currency(text: str) -> str:
    if (code := text.strip().upper()) not in TABLE.signs:
        raise ValueError(f"{text!r} is no currency's code; write one such as USD or EUR")
    return code


def read_cap(value: object, usual_currency: str | None) -> Money:
    """`usual_currency` settles a sign that several currencies share. A bare number gets no currency here."""
    text = plain_digits(str(value))
    try:
        number = Decimal(text)
    except InvalidOperation:
        return _read_text(text, usual_currency)
    if not number.is_finite() or number < 0:
        raise ValueError(f"{text} is no amount to spend; {_EXAMPLE}")
    return Money(number)


def write_cap(cap: Money) -> str:
    return f"{cap.amount:f} {cap.currency or ''}".strip()


def describe_cap(name: str, cap: Money | None) -> str:
    """What it means as it is set, and what it lacks."""
    if cap is None:
        return f"There is no {name}."
    said, rates = f"{name} is {write_cap(cap)}", reference_rates()
    if cap.currency is None:
        return f"{said}, in whatever currency a shop uses. Name yours: `openfang config set approvals.currency USD`."
    if cap.currency not in rates.per_pound:
        return f"{said}. {rates} lack {cap.currency}, so a payment in any other currency is refused."
    return f"{said}; other currencies are converted by {rates}."


def _read_text(text: str, usual_currency: str | None) -> Money:
    if not (match := _CAP.fullmatch(text)):
        raise ValueError(f"{text!r} is no amount; {_EXAMPLE}")
    signs = f"{match['before'] or ''} {match['after'] or ''}".split()
    currency = _currency(text, match["number"], signs, usual_currency) if signs else None
    return Money(_amount(text, match["number"], currency), currency)


def _currency(text: str, number: str, signs: list[str], usual_currency: str | None) -> str:
    code = next((sign.upper() for sign in signs if sign.upper() in TABLE.signs), usual_currency)
    meant = [currencies_meant_by(sign, code) for sign in signs]
    if not all(meant) or any(each != meant[0] for each in meant):
        raise ValueError(f"{text!r} does not name one currency; {_EXAMPLE}")
    if len(meant[0]) > 1:
        codes = " or ".join(meant[0])
        raise ValueError(f'{text!r} may be {codes}; write the code, such as "{number} {meant[0][0]}"')
    return meant[0][0]


def _amount(text: str, number: str, currency: str | None) -> Decimal:
    if not (match := _NUMBER.fullmatch(number)):
        raise ValueError(f"{text!r} has no clear amount; write it as 1000 or 1000.50")
    whole = re.sub(r"\D", "", match["whole"])
    if re.fullmatch(r"\d+\.\d{3}", number) and currency not in TABLE.without_cents:
        either = [write_cap(Money(amount, currency)) for amount in (Decimal(whole), Decimal(number).normalize())]
        raise ValueError(f'{text!r} can be read in two ways; write "{either[0]}" or "{either[1]}"')
    return Decimal(f"{whole}.{match['cents']}" if match["cents"] else whole)
