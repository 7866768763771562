"""Checks a total by arithmetic: the goods, fees, shipping, discount and tax must add up to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice, product

from openfang.web.scene.lexicon import meanings
from openfang.web.scene.totals import CLOSING, Sum, last_of

ROUNDING = Decimal("0.02")
_MAX_READINGS = 2000


@dataclass(frozen=True)
class Charge:
    row: Sum
    amount: Decimal  # what it adds to the total: negative for a discount, and 0 for one that is only mentioned


@dataclass(frozen=True)
class Reckoning:
    charges: list[Charge]
    adds_up: bool | None  # None: the page does not show enough to tell
    expected: Decimal | None = None  # what the parts come to


def reckon(goods: Decimal | None, sums: Sequence[Sum]) -> Reckoning:
    """Count the rows in the likeliest way that gives the total, or else in the plainest way, which does not."""
    rows = _rows_of_the_order(sums)
    has_other_shipping = sum(row.meaning == "shipping" for row in rows) > 1
    ways = [_ways_to_count(row, has_other_shipping=has_other_shipping) for row in rows]
    plainest = [Charge(row, amounts[0]) for row, amounts in zip(rows, ways, strict=True)]
    total = last_of(sums, "due", "total")
    if goods is None or total is None:
        return Reckoning(plainest, None)
    for amounts in islice(product(*ways), _MAX_READINGS):
        if abs(goods + sum(amounts) - total.money.amount) <= ROUNDING:
            return Reckoning(list(map(Charge, rows, amounts)), True, total.money.amount)
    return Reckoning(plainest, False, goods + sum(charge.amount for charge in plainest))


def _rows_of_the_order(sums: Sequence[Sum]) -> list[Sum]:
    """Return the charges from the last subtotal on. A page may show its sums twice, and a line its own saving."""
    subtotal, total = last_of(sums, "subtotal"), last_of(sums, "due", "total")
    start = subtotal.place if subtotal and total and subtotal.place < total.place else 0
    return [row for row in sums if row.meaning not in CLOSING and row.place >= start]


def _ways_to_count(row: Sum, *, has_other_shipping: bool) -> list[Decimal]:
    """List what a row may add, likeliest first. A fee or an unknown row is never left out to make the sum fit."""
    amount, nothing = row.money.amount, Decimal(0)
    said = meanings("rows", row.label)
    if amount < 0:
        return [amount, nothing] if row.meaning == "other" else [amount]
    if row.meaning == "tax":
        return [nothing, amount] if "including" in said else [amount, nothing]
    if row.meaning == "other":
        return [amount, nothing] if said.get("other") == "handling" else [nothing, -amount, amount]
    if row.meaning == "shipping" and has_other_shipping:
        return [amount, nothing]
    return [amount]
