"""Whose dollar, krone, yen or rupee a page means."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from openfang.core.currencies import TABLE, currencies_meant_by, is_plainly_a_code, owners_of_sign
from openfang.core.money import currency_of_place, signs_of_prices
from openfang.web.scene.facts import Cell, PageFacts
from openfang.web.scene.lexicon import meanings

_CODE_AS_LABEL = re.compile(r"([A-Z]{3})|\D*\(([A-Z]{3})\):?")  # "CAD", "Total (CAD)"
_IN_US_DOLLARS = re.compile(r"\D{0,80}\b(?:in|en|em) (?:USD|US dollars)\b\D{0,80}", re.I)
_NOT_STATEMENTS = ("link", "button")  # "Show prices in USD"


def currency_of_page(facts: PageFacts) -> str | None:
    """What its text says, else its structured data, if that fits its signs; else what its country pays in."""
    place = currency_of_place(facts.language, urlsplit(facts.url).hostname or "")
    stated = [code for code in (*_stated_in(facts.cells), facts.currency.upper()) if code in TABLE.signs]
    if not stated:
        return place
    owners = {code for sign in _signs_on(facts, place) for code in owners_of_sign(sign)}
    return next((code for code in stated if code in owners), place or stated[0])


def possible_currencies(currency: str | None, pages: Sequence[PageFacts]) -> tuple[str, ...]:
    """`currency` is what a price was read as. If that was a guess, the other owners of its sign follow it."""
    if currency is None:
        return ()
    readings: list[list[str]] = []
    for facts in pages:
        local = currency_of_page(facts)
        readings += [currencies_meant_by(sign, local) for sign in _signs_on(facts, local)]
    fitting = sorted((meant for meant in readings if meant[0] == currency), key=len)
    return tuple(fitting[0]) if fitting else (currency,)


def _stated_in(cells: list[Cell]) -> Iterator[str]:
    content = [cell for cell in cells if not cell.chrome and cell.kind not in _NOT_STATEMENTS]
    for cell in content:
        if (named := _CODE_AS_LABEL.fullmatch(cell.text)) and is_plainly_a_code(code := named[1] or named[2]):
            line = (other.text for other in content if other.box.shares_line_with(cell.box))
            if any(meanings("rows", text).keys() & {"total", "due"} for text in line):
                yield code
    if any(_IN_US_DOLLARS.fullmatch(cell.text) for cell in content):
        yield "USD"


def _signs_on(facts: PageFacts, local: str | None) -> set[str]:
    priced = (cell.text for cell in facts.cells if re.search(r"\d", cell.text))
    return {sign for text in priced for sign in signs_of_prices(text, local)}
