"""Finds the labelled sums of an order. A label belongs to the amount on its line on the screen."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from openfang.core.money import Money, find_prices, parse_price
from openfang.core.words import tokens
from openfang.web.scene import terms
from openfang.web.scene.facts import Cell
from openfang.web.scene.lexicon import meanings

# `other` is an amount that may be added, taken off or only mentioned, and `unknown` one whose label says nothing to us.
Meaning = Literal["subtotal", "due", "total", "shipping", "tax", "fee", "other", "unknown"]

NOT_THE_PRICE = frozenset({"other", "fee"})
CLOSING = ("subtotal", "due", "total")
_BY_PRECEDENCE: tuple[Meaning, ...] = ("subtotal", "due", "total", "shipping", "tax", "other")
_NO_SUM = ("link", "value", "button", "choice")
_BLOCK_CELLS = 12
_LINE_CELLS = 5  # how far apart a label and its amount may be in the markup
_MAX_LABEL_TOKENS = 12
_HAS_DIGIT = re.compile(r"\d")
_PER_PERIOD = re.compile(
    r"/\s?(?:mo|month|yr|year|wk|week|monat|jahr|mois|an|mes|mês|mese|maand|мес|ay|月|年|월)(?![a-z])", re.I
)
_BARE_AMOUNT = re.compile(r"[-−]?[\d., ]*\d[.,]\d\d\s*$")
_BETWEEN_SUMS = re.compile(r"\s[·|]\s|(?<=\d\d)[.,;]?\s+(?=[A-Z][a-z]+\b[^\d]*\d)")
_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?]) (?=[A-Z][a-z]+ )")
_NOTE = re.compile(r"\(.*\)|[A-Z]{3}|\W+")
_AMOUNT_IN_LABEL = re.compile(r"[\s:–—-]*\S*\d[\d.,]*\s?\S{0,3}$")


@dataclass(frozen=True)
class Sum:
    meaning: Meaning
    label: str
    money: Money
    cells: tuple[int, ...]  # its label first, and its amount last

    @property
    def place(self) -> int:
        return min(self.cells)


@lru_cache(maxsize=8192)  # a page is read again before every click, and little of it changes
def prices_in(text: str, currency: str | None = None) -> tuple[Money, ...]:
    return tuple(find_prices(text, currency)) if _HAS_DIGIT.search(text) else ()


@lru_cache(maxsize=8192)
def is_bare_price(text: str) -> bool:
    letters = sum(len(token) for token in tokens(text) if not token.isdigit())
    return letters <= 4 and bool(prices_in(text)) and not meanings("rows", text).keys() - {"column"}


def is_recurring(line: str) -> bool:
    return bool(("recurring" in meanings("page", line) or _PER_PERIOD.search(line)) and prices_in(line))


def find_sums(cells: list[Cell], currency: str | None) -> list[Sum]:
    """Find the sums, in the order of the page. A side column's count only where the main one has no total."""
    sums = [found for index in range(len(cells)) for found in _sums_at(cells, index, currency)]
    central = [found for found in sums if cells[found.cells[-1]].is_central]
    closes_with_subtotal = last_sum(central, "subtotal") and not last_sum(sums, "due", "total")
    if last_sum(central, "due", "total") or closes_with_subtotal:
        sums = central
    if not last_sum(sums, "due", "total"):
        sums = _with_total_by_arithmetic(cells, currency, sums)
    return _beside_the_total(_with_first_total_as_subtotal(sums))


def last_of(sums: Sequence[Sum], *wanted: Meaning) -> Sum | None:
    """The last sum with the first of these meanings that occurs."""
    return next((found for meaning in wanted for found in reversed(sums) if found.meaning == meaning), None)


def last_sum(sums: Sequence[Sum], *wanted: Meaning) -> Money | None:
    found = last_of(sums, *wanted)
    return found.money if found else None


def _sums_at(cells: list[Cell], index: int, currency: str | None) -> Iterator[Sum]:
    """The sums whose amount stands in this cell."""
    cell = cells[index]
    if cell.chrome or cell.kind in _NO_SUM:
        return
    prices = prices_in(cell.text, currency)
    parts = _BETWEEN_SUMS.split(cell.text) if len(prices) > 1 else [cell.text]
    amount = _lone_amount(cell.text, currency)
    label = _label_of(cells, index) if amount else None
    if amount and label is not None and (prices or _meaning_of(cells[label].text) != "unknown"):
        text = cells[label].text
        yield Sum(_meaning_under_heading(cells, label), text.strip(" :：("), amount, (label, index))
        return
    for part in parts:
        meaning = _meaning_of(_sentence_with_amount(part))
        is_total = meaning in ("due", "total") and _BARE_AMOUNT.search(part)
        money = next(iter(prices_in(part, currency)), parse_price(part, currency) if is_total else None)
        if money and not is_bare_price(part) and _is_short(part):
            yield Sum(meaning, _AMOUNT_IN_LABEL.sub("", part), money, (index,))


def _sentence_with_amount(text: str) -> str:
    """Return the sentence that holds the amount, so that "Pay now. You save $5." names no sum that is due."""
    return next((sentence for sentence in _SENTENCE_END.split(text) if prices_in(sentence)), text)


def _lone_amount(text: str, currency: str | None) -> Money | None:
    """The amount of a cell that leaves it to another to say what it is for."""
    if terms.FREE.found_in(text):
        return Money(Decimal(0), currency)
    if prices := prices_in(text, currency):
        has_note = "including" in meanings("rows", text) or _meaning_of(text) == "unknown" or "(" in text
        is_followed_by_note = has_note and _HAS_DIGIT.search(text[:5])
        return prices[0] if is_bare_price(text) or is_followed_by_note else None
    return parse_price(text, currency) if _BARE_AMOUNT.fullmatch(text) else None


def _label_of(cells: list[Cell], amount: int) -> int | None:
    """The words on an amount's line, whichever comes first in the markup; with none there, the words just above."""
    own = cells[amount]
    nearby = range(max(amount - _LINE_CELLS, 0), min(amount + _LINE_CELLS + 1, len(cells)))
    on_line = [index for index in nearby if index != amount and cells[index].box.shares_line_with(own.box)]

    def kinship(index: int) -> int:
        return own.kinship(cells[index])

    above = _words_above(cells, amount)
    closest = max(map(kinship, [index for index in on_line if not _is_note(cells[index].text)]), default=-1)
    if above is not None and kinship(above) > closest:
        return above  # what shares its line is in another column
    row = [index for index in on_line if kinship(index) >= closest]
    if any(_is_count_or_price(cells[index]) for index in row):
        return None  # a product's line, with its quantity and its prices
    labels = [index for index in row if _can_be_label(cells[index])]
    known = [index for index in labels if _meaning_of(cells[index].text) != "unknown"]
    return min(known or labels, key=lambda index: cells[index].box.gap_to(own.box), default=None)


def _is_count_or_price(cell: Cell) -> bool:
    return cell.text.isdecimal() if cell.kind == "value" else is_bare_price(cell.text)


def _words_above(cells: list[Cell], amount: int) -> int | None:
    """Find the label above an amount. A note such as "(3 items)" or "USD" may stand between them."""
    for index in range(amount - 1, max(amount - 3, -1), -1):
        cell = cells[index]
        if not _is_note(cell.text):
            is_above = not cell.box.shares_line_with(cells[amount].box)
            return index if is_above and _can_be_label(cell) and not _has_amount_beside(cells, index) else None
    return None


def _has_amount_beside(cells: list[Cell], label: int) -> bool:
    before = cells[max(label - 1, 0)]
    return is_bare_price(before.text) and before.box.shares_line_with(cells[label].box)


def _can_be_label(cell: Cell) -> bool:
    is_text = cell.kind not in _NO_SUM and not cell.chrome
    has_own_amount = bool(prices_in(cell.text)) and "(" not in cell.text  # "Eco tax ($2.00)" only names a rate
    return is_text and not has_own_amount and not _is_note(cell.text) and _is_short(cell.text)


def _is_note(text: str) -> bool:
    said = meanings("rows", text)
    if _NOTE.fullmatch(text):
        return not said.keys() & {*_BY_PRECEDENCE, "fee"} or "including" in said
    return "including" in said and not said.keys() & set(CLOSING) and tokens(text)[:1] == tokens(said["including"])[:1]


def _is_short(label: str) -> bool:
    room_for_amount = 4 if _HAS_DIGIT.search(label) else 0
    return len(label) <= 100 and len(tokens(label)) <= _MAX_LABEL_TOKENS + room_for_amount


def _meaning_under_heading(cells: list[Cell], label: int) -> Meaning:
    """Return a label's meaning. An unknown one under the heading "Shipping" names a way of shipping."""
    meaning, heading = _meaning_of(cells[label].text), cells[max(label - 1, 0)]
    is_method = heading.kind == "heading" and _meaning_of(heading.text) == "shipping"
    return "shipping" if meaning == "unknown" and is_method else meaning


@lru_cache(maxsize=8192)
def _meaning_of(label: str) -> Meaning:
    said = meanings("rows", label)
    other = said.get("other") or said.get("fee")
    if other and "due" not in said and len(said.get("total", "")) <= len(other):
        if "including" in said and "total" in said:
            return "total"
        if "other" not in said:
            return "shipping" if "shipping" in said else "fee"
        return "shipping" if "shipping" in said and said["other"] == "handling" else "other"
    meaning: Meaning = next((meaning for meaning in _BY_PRECEDENCE if meaning in said), "unknown")
    return "fee" if meaning in ("shipping", "unknown") and terms.EXTRA.found_in(label) else meaning


def _with_first_total_as_subtotal(sums: list[Sum]) -> list[Sum]:
    """Read the first of two totals as the subtotal. Some shops write "Total", the shipping, then "Order total"."""
    totals = [found for found in sums if found.meaning in ("due", "total")]
    if len(totals) != 2 or totals[0].meaning != "total" or last_sum(sums, "subtotal"):
        return sums
    first, last = totals
    if first.money.amount < last.money.amount and last.place - first.place <= _BLOCK_CELLS:
        return [replace(found, meaning="subtotal") if found is first else found for found in sums]
    return sums


def _beside_the_total(sums: list[Sum]) -> list[Sum]:
    """Keep the sums that stand near the totals. "Free shipping over $50", far from them, is no line of the order."""
    closing = [found.place for found in sums if found.meaning in CLOSING]
    subtotal, total = last_of(sums, "subtotal"), last_of(sums, "due", "total")
    between = range(subtotal.place, total.place) if subtotal and total else range(0)

    def belongs(found: Sum) -> bool:
        if found.place in between:
            return True
        return found.meaning != "unknown" and any(abs(found.place - place) <= _BLOCK_CELLS for place in closing)

    return list(filter(belongs, sums))


def _closed_by_unknown_row(sums: list[Sum]) -> list[Sum] | None:
    """Mark as the total the first row after the subtotal that adds up all since then, whatever it is called."""
    subtotal = last_of(sums, "subtotal")
    following = sums[sums.index(subtotal) + 1 :][:_BLOCK_CELLS] if subtotal else []
    running = subtotal.money.amount if subtotal else Decimal(0)
    for position, row in enumerate(following):
        if position and row.meaning == "unknown" and row.money.amount == running:
            return [replace(found, meaning="total") if found is row else found for found in sums]
        running += row.money.amount
    return None


def _with_total_by_arithmetic(cells: list[Cell], currency: str | None, labelled: list[Sum]) -> list[Sum]:
    """Add a total that no label names: in any language, the amount that adds up the ones just above it."""
    if closed := _closed_by_unknown_row(labelled):
        return closed
    taken = {index for found in labelled if found.meaning == "subtotal" for index in found.cells}
    column = [
        (index, prices_in(cell.text, currency)[0])
        for index, cell in enumerate(cells)
        if cell.is_central and index not in taken and is_bare_price(cell.text)
    ]
    if not 3 <= len(column) <= 12:  # among many prices, some add up by chance
        return labelled
    *parts, (index, last) = column
    if last.amount <= 0 or sum(money.amount for _, money in parts) != last.amount:
        return labelled
    others = [found for found in labelled if index not in found.cells]
    return [*others, Sum("total", cells[index - 1].text, last, (index - 1, index))]
