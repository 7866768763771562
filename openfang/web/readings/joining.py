"""Puts a list's pages together. Between two looks, its rows may have aged or been put in another order."""

from collections import Counter

from openfang.core.snapshot import RecordList
from openfang.web.readings.dates import is_age


def joined(before: RecordList, following: RecordList) -> RecordList:
    rows = following.rows if _has_grown(before, following) else [*before.rows, *following.rows]
    columns = list(dict.fromkeys([*before.columns, *following.columns]))
    return before.model_copy(update={"rows": rows, "columns": columns, "is_cut": following.is_cut})


def has_same_rows(one: RecordList, other: RecordList) -> bool:
    return _without_ages(one) == _without_ages(other)


def _has_grown(before: RecordList, following: RecordList) -> bool:
    """After "Show more", the rows from before are still there. A next page is never the longer one."""
    if _without_ages(following)[: len(before.rows)] == _without_ages(before):
        return True
    return len(following.rows) > len(before.rows) and any(
        _names_each_again(column, before, following) for column in before.columns
    )


def _names_each_again(column: str, before: RecordList, following: RecordList) -> bool:
    earlier, later = (Counter(row.get(column, "") for row in each.rows) for each in (before, following))
    tells_rows_apart = len(earlier) > max(1, len(before.rows) / 2)
    return tells_rows_apart and earlier <= later


def _without_ages(found: RecordList) -> list[dict[str, str]]:
    return [{name: cell for name, cell in row.items() if not is_age(cell)} for row in found.rows]
