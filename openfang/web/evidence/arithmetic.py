"""The results that a careful reader could get from a page's numbers."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import accumulate, combinations, permutations

from openfang.core.data import now
from openfang.core.figures import parse_figure
from openfang.core.snapshot import RecordList
from openfang.web.readings.columns import Column

_MAX_SUBSET = 9  # numbers of which any few may be added up
_MAX_OPERANDS = 40
_MAX_GROUPINGS = 6


def subset_sums(amounts: Collection[Decimal]) -> set[Decimal]:
    """Return the sums of any few of the amounts, unless there are so many that almost any sum would come out."""
    sums = {Decimal(0)}
    if len(amounts) <= _MAX_SUBSET:
        for amount in amounts:
            sums |= {total + amount for total in sums}
    return sums


def of_pairs(operands: Collection[Decimal], quoted: Collection[Decimal]) -> Iterator[Decimal]:
    """Yield the sums and differences of any two; products and shares only with a number that is `quoted`."""
    for a, b in permutations(sorted(operands)[-_MAX_OPERANDS:], 2):
        yield from (a + b, a - b)
        if b and (a in quoted or b in quoted):
            yield from (a * b, a / b, 100 * a / b, 100 * (a - b) / b, a * b / 100)


def of_columns(lists: Iterable[RecordList], language: str) -> Iterator[Decimal]:
    """Yield each column's sums and averages: whole, up to a row or a limit, and of the rows that share a value."""
    today = now().date()
    for each in lists:
        columns = [Column(name, [row.get(name, "") for row in each.rows], language, today) for name in each.columns]
        groupings = [keys for keys in map(_group_keys, columns) if 1 < len(set(keys)) < len(keys)][:_MAX_GROUPINGS]
        groupings += [[f"{a} {b}" for a, b in zip(*two, strict=True)] for two in combinations(groupings, 2)]
        for column in (column for column in columns if column.holds_numbers):
            amounts = [figure.amount if (figure := parse_figure(cell, column.mark)) else None for cell in column.cells]
            filled = [amount for amount in amounts if amount is not None]
            for order in (filled, filled[::-1], sorted(filled), sorted(filled, reverse=True)):
                yield from accumulate(order)
            yield from subset_sums(filled)
            for keys in [[""] * len(amounts), *groupings]:
                yield from _of_groups(amounts, keys)


def _group_keys(column: Column) -> list[str]:
    if column.holds_dates:
        return [f"{moment:%Y-%m}" if moment else "" for moment in column.moments_or_none]
    return list(column.cells)


def _of_groups(amounts: Sequence[Decimal | None], keys: Sequence[str]) -> Iterator[Decimal]:
    groups: dict[str, list[Decimal]] = {}
    for amount, key in zip(amounts, keys, strict=True):
        if amount is not None:
            groups.setdefault(key, []).append(amount)
    totals = [sum(group, Decimal(0)) for group in groups.values()]
    yield from totals
    yield from (total / len(group) for total, group in zip(totals, groups.values(), strict=True))
    yield from (sum(totals) - total for total in totals)
