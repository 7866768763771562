"""Chooses a page's list, and filters, groups, sorts and cuts its rows."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any

from pydantic import Field

from openfang.core.data import Data
from openfang.core.snapshot import LINK, RecordList, Row, Snapshot
from openfang.core.text import markdown_text
from openfang.core.words import tokens
from openfang.web.readings.columns import Column, Unreadable
from openfang.web.readings.dates import is_age
from openfang.web.readings.filters import Filter
from openfang.web.scene.lexicon import meanings

COUNT = "count"  # the column that grouping adds


class Query(Data, frozen=True):
    source: str = ""  # a list's key
    under: str = ""  # its heading, where the page has several of the kind
    columns: list[str] = Field(default_factory=list)
    where: list[str] = Field(default_factory=list)
    group_by: str = ""
    sort: str = ""  # a column; with "-" before it, the largest or newest first
    top: int = Field(default=0, ge=0)

    @property
    def filters(self) -> list[Filter]:
        return [Filter.parse(text) for text in self.where]

    @property
    def needed(self) -> list[str]:
        """The page's columns that it names."""
        named = [*self.columns, *(each.column for each in self.filters), self.group_by, self.sort.removeprefix("-")]
        return [name for name in dict.fromkeys(named) if name and not (self.group_by and name == COUNT)]


class Rows(Data, frozen=True):
    """What a query found."""

    columns: list[str]
    rows: list[Row]
    language: str = ""

    def column(self, name: str, today: date) -> Column:
        known = column_called(name, self.columns)
        if known is None:
            raise Unreadable(f"The rows have no column {name!r}. They have: {', '.join(self.columns)}.")
        return Column(known, [row.get(known, "") for row in self.rows], self.language, today)

    def as_markdown(self) -> str:
        lines = [self.columns, *([row.get(name, "") for name in self.columns] for row in self.rows)]
        head, *body = (f"| {' | '.join(markdown_text(cell, 500) for cell in line)} |" for line in lines)
        return "\n".join([head, "|" + " --- |" * len(self.columns), *body])


def column_called(name: str, columns: Sequence[str]) -> str | None:
    if name in columns:
        return name
    return next((column for column in columns if tokens(column) == tokens(name) != ()), None)


def list_meant(query: Query, page: Snapshot) -> RecordList:
    """Return the list that the query names, and never one that merely resembles it. Raises Unreadable."""
    lists = [each for each in page.lists if each.key == query.source or not query.source]
    if query.under:
        lists = [each for each in lists if heading_key(each.under) == heading_key(query.under)]
    fitting = [each for each in lists if _has_columns(each, query)]
    if not fitting:
        raise Unreadable(_no_such_list(query, lists or page.lists))
    filled = {each.under for each in fitting if each.rows}  # an empty one under the same heading holds only a header
    fitting = [each for each in fitting if each.rows or each.under not in filled]
    if len(fitting) == 1:
        return fitting[0]
    if not query.source and not query.needed:
        return max(
            fitting,
            key=lambda each: (not each.is_layout, each.key == "table", len(each.rows) * min(len(each.columns), 6)),
        )
    if not query.under and len({(each.key, tuple(each.columns)) for each in fitting}) > 1:
        fitting = [each for each in fitting if each.key == "table"] or fitting
    if len(fitting) > 1 and (named := [each for each in query.filters if each.names_a_row]):
        fitting = [each for each in fitting if _has_row_named(each, named[0])] or fitting[:1]
    if len(fitting) > 1:
        headings = ", ".join(f'"{each.under}"' for each in fitting[:6])
        raise Unreadable(f"{len(fitting)} lists of the page fit, under the headings {headings}.")
    return fitting[0]


def heading_key(heading: str) -> tuple[str, ...]:
    """Return a heading's words without numbers, so that "Open (3)" is the heading that "Open (4)" was."""
    return tuple(word for word in tokens(heading) if not word.isdecimal())


def run_query(query: Query, found: RecordList, language: str, today: date) -> Rows:
    unseen = [name for name in query.needed if column_called(name, found.columns) is None]
    rows = Rows(columns=[*found.columns, *unseen], rows=_without_total(found.rows), language=language)
    for condition in sorted(query.filters, key=lambda each: each.test not in ("=", "!=", "has", "lacks")):
        passes = condition.passes(_with_repeats(rows, condition, today, is_table=found.key == "table"))
        rows = rows.model_copy(update={"rows": [row for row, fits in zip(rows.rows, passes, strict=True) if fits]})
    if query.group_by:
        rows = _grouped(rows, query, today)
    if query.sort:
        rows = _sorted(rows, query.sort, query.top, today)
    shown = [rows.column(name, today).name for name in query.columns if not query.group_by] or rows.columns
    kept = [*shown, LINK]
    chosen = [{name: row[name] for name in kept if name in row} for row in rows.rows[: query.top or None]]
    return Rows(columns=shown, rows=chosen, language=language)


def _has_row_named(found: RecordList, condition: Filter) -> bool:
    """Whether the list has the row that a condition names, which tells it from lists that look alike."""
    column, names = column_called(condition.column, found.columns), [tokens(each) for each in condition.choices]
    return any(tokens(row.get(column or "", "")) in names for row in found.rows)


def _with_repeats(rows: Rows, condition: Filter, today: date, *, is_table: bool) -> list[Column]:
    """Return the condition's column and its repeats: a card's second tag is in the column "tag 2"."""
    column = rows.column(condition.column, today)
    is_about_words = not is_table and not column.holds_numbers and not column.holds_dates
    repeats = [name for name in rows.columns if is_about_words and re.fullmatch(rf"{re.escape(column.name)} \d+", name)]
    return [column, *(rows.column(name, today) for name in repeats)]


def _has_columns(found: RecordList, query: Query) -> bool:
    """Whether the list has the query's columns. An empty one that is no table shows none, so it may have any."""
    if not found.rows and found.key != "table":
        return True
    is_known = [column_called(name, found.columns) is not None for name in query.needed if name != LINK]
    return all(is_known)


def _no_such_list(query: Query, lists: Sequence[RecordList]) -> str:
    wanted = f" with the columns {', '.join(query.needed)}" if query.needed else ""
    heading = f' under "{query.under}"' if query.under else ""
    largest = sorted(lists, key=lambda each: -len(each.rows))[:3]
    others = "; ".join(f"{len(each.rows)} rows of {', '.join(each.columns[:12])}" for each in largest)
    return f"The page shows no list{wanted}{heading}." + (f" It has: {others}." if others else "")


def _without_total(rows: list[Row]) -> list[Row]:
    """Drop a last row that is only called "Total", since it sums up the others."""
    label = next((cell for cell in rows[-1].values() if cell), "") if len(rows) > 1 else ""
    said = meanings("rows", label)
    is_total = any(tokens(said.get(meaning, "")) == tokens(label) != () for meaning in ("total", "subtotal", "due"))
    return rows[:-1] if is_total else rows


def _grouped(rows: Rows, query: Query, today: date) -> Rows:
    """One row for each value of the column, with how many had it and the sums of the other named columns."""
    key = rows.column(query.group_by, today).name
    named = [name for name in [*query.columns, query.sort.removeprefix("-")] if name and name != COUNT]
    summed = [name for name in dict.fromkeys(rows.column(name, today).name for name in named) if name != key]
    groups: dict[str, list[Row]] = {}
    for row in rows.rows:
        groups.setdefault(row.get(key, ""), []).append(row)
    totals = []
    for value, members in groups.items():
        group = rows.model_copy(update={"rows": members})
        totals.append(
            {key: value, COUNT: str(len(members))} | {name: group.column(name, today).total() for name in summed}
        )
    return Rows(columns=[key, COUNT, *summed], rows=totals, language=rows.language)


def _sorted(rows: Rows, sort: str, top: int, today: date) -> Rows:
    """Sort the rows by a column. Blanks come last either way, and equals keep the page's order."""
    column, is_falling = rows.column(sort.removeprefix("-"), today), sort.startswith("-")
    if f"{column.name} time" in rows.columns and (exact := rows.column(f"{column.name} time", today)).holds_dates:
        column = exact if all(exact.cells) else column
    order = column.order()
    filled: list[tuple[Any, Row]] = [(key, row) for key, row in zip(order, rows.rows, strict=True) if key is not None]
    blank = [row for key, row in zip(order, rows.rows, strict=True) if key is None]
    keys = [key for key, _ in filled]
    ranked = sorted(keys, reverse=is_falling)
    if 0 < top < len(keys) and ranked[top - 1] == ranked[top] and any(map(is_age, column.cells)):
        # "2 months ago" is no tie. Only a page that is itself in order of age tells which is older.
        if ranked[0] == ranked[-1] or keys not in (ranked, ranked[::-1]):
            raise Unreadable(f"The column {column.name} is too rough to tell which row comes first.")
        filled = filled if keys == ranked else filled[::-1]
    filled.sort(key=lambda entry: entry[0], reverse=is_falling)
    return rows.model_copy(update={"rows": [*(row for _, row in filled), *blank]})
