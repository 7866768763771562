"""Finds the labelled sums of an order: subtotal, shipping, tax and total."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from openfang.core.money import Money, find_prices, parse_price
from openfang.web.scene.facts import Cell
from openfang.web.scene.lexicon import meanings, tokens

NOT_THE_PRICE = frozenset({"other", "fee"})
_BY_PRECEDENCE = ("subtotal", "due", "total", "shipping", "tax", "other")
_CLOSING = ("subtotal", "due", "total")
_BLOCK_CELLS = 12
_MAX_LABEL_TOKENS = 12
_HAS_DIGIT = re.compile(r"\d")
_PER_PERIOD = re.compile(
    r"/\s?(?:mo|month|yr|year|wk|week|monat|jahr|mois|an|mes|mês|mese|maand|мес|ay|月|年|월)(?![a-z])", re.I
)
_BARE_AMOUNT = re.compile(r"\d[.,]\d\d\s*$")
_BETWEEN_SUMS = re.compile(r"\s[·|]\s|(?<=\d\d)[.,;]?\s+(?=[A-Z][a-z]+\b[^\d]*\d)")


@dataclass(frozen=True)
class Sum:
    meaning: str
    money: Money
    cells: range  # its label and its amount


@lru_cache(maxsize=8192)  # a page is read again before every click, and little of it changes
def prices_in(text: str, currency: str | None = None) -> tuple[Money, ...]:
    return tuple(find_prices(text, currency)) if _HAS_DIGIT.search(text) else ()


@lru_cache(maxsize=8192)
def is_bare_price(text: str) -> bool:
    return sum(len(token) for token in tokens(text) if not token.isdigit()) <= 4 and bool(prices_in(text))


def is_recurring(line: str) -> bool:
    return bool(("recurring" in meanings("page", line) or _PER_PERIOD.search(line)) and prices_in(line))


def find_sums(cells: list[Cell], currency: str | None) -> list[Sum]:
    sums = []
    for index, cell in enumerate(cells):
        if cell.chrome or cell.kind in ("link", "value", "button"):
            continue
        parts = _BETWEEN_SUMS.split(cell.text) if len(prices_in(cell.text)) > 1 else [cell.text]
        for part in parts:
            if not (meaning := _meaning_of(part)):
                continue
            following = _amount_after(cells, index, currency) if len(parts) == 1 else None
            if own := prices_in(part, currency):
                sums.append(Sum(meaning, own[0], range(index, index + 1)))
            elif following:
                sums.append(Sum(meaning, following[0], range(index, following[1] + 1)))
            elif meaning in ("due", "total") and _BARE_AMOUNT.search(part) and (bare := parse_price(part, currency)):
                sums.append(Sum(meaning, bare, range(index, index + 1)))
    if not any(found.meaning in ("due", "total") for found in sums):
        sums += _by_arithmetic(cells, currency, sums)
    totals = [found for found in sums if found.meaning in ("due", "total")]
    if len(totals) == 2 and totals[0].meaning == "total" and not last_sum(sums, "subtotal"):
        first, last = totals
        if first.money.amount < last.money.amount and last.cells[0] - first.cells[0] <= _BLOCK_CELLS:
            sums[sums.index(first)] = replace(first, meaning="subtotal")  # "Total", then shipping, then "Order total"
    closing = [found.cells[0] for found in sums if found.meaning in _CLOSING]
    # "Free shipping over $50", far from the totals, is no line of the order.
    return [found for found in sums if any(abs(found.cells[0] - index) <= _BLOCK_CELLS for index in closing)]


def last_sum(sums: list[Sum], *wanted: str) -> Money | None:
    """The last sum with the first of these meanings that occurs."""
    return next((found.money for meaning in wanted for found in reversed(sums) if found.meaning == meaning), None)


@lru_cache(maxsize=8192)
def _meaning_of(label: str) -> str | None:
    if len(label) > 100 or len(tokens(label)) > _MAX_LABEL_TOKENS + 4 * bool(_HAS_DIGIT.search(label)):
        return None
    said = meanings("rows", label)
    other = said.get("other") or said.get("fee")
    if other and "due" not in said and len(said.get("total", "")) <= len(other):
        return "total" if "including" in said and "total" in said else "other"
    return next((meaning for meaning in _BY_PRECEDENCE if meaning in said), None)


def _amount_after(cells: list[Cell], label: int, currency: str | None) -> tuple[Money, int] | None:
    """The amount in the label's own row; a note such as "(3 items)" or "USD" may stand between them."""
    for index in range(label + 1, min(label + 3, len(cells))):
        text = cells[index].text
        if (prices := prices_in(text, currency)) and (is_bare_price(text) or _HAS_DIGIT.search(text[:5])):
            return prices[0], index
        if re.fullmatch(r"[\d., ]+[.,]\d\d", text) and (bare := parse_price(text, currency)):
            return bare, index
        names_method = cells[label].kind == "heading" and _meaning_of(cells[label].text) == "shipping"
        is_note = re.fullmatch(r"\(.*\)|[A-Z]{3}|\W+", text) or "including" in meanings("rows", text)
        if not (is_note or (names_method and not _meaning_of(text))):
            break
    return None


def _by_arithmetic(cells: list[Cell], currency: str | None, labelled: list[Sum]) -> list[Sum]:
    """In any language, an amount that adds up the ones just above it is a total."""
    taken = {index for found in labelled if found.meaning == "subtotal" for index in found.cells}
    column = [
        (index, prices_in(cell.text, currency)[0])
        for index, cell in enumerate(cells)
        if not cell.chrome and index not in taken and is_bare_price(cell.text)
    ]
    if not 3 <= len(column) <= 12:  # among many prices, some add up by chance
        return []
    *parts, (index, last) = column
    adds_up = last.amount > 0 and sum(money.amount for _, money in parts) == last.amount
    return [Sum("total", last, range(index - 1, index + 1))] if adds_up else []
