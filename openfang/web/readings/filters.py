"""A condition on rows, such as "Amount > 50", "Payer = Ana" or "Date in this month"."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from openfang.core.errors import UserError
from openfang.core.figures import parse_figure
from openfang.core.words import tokens
from openfang.web.readings.columns import Column, is_blank
from openfang.web.readings.dates import parse_moment
from openfang.web.readings.periods import Period, period_named

_FORM = re.compile(r"(.+?)(?: ?(>=|<=|!=|=|>|<) ?| (has|lacks|in) )(.*)", re.DOTALL)
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "in": operator.eq,
}  # fmt: skip
_OPPOSITES = {"!=": "=", "lacks": "has"}


@dataclass(frozen=True)
class Filter:
    column: str
    test: str
    value: str

    @classmethod
    def parse(cls, text: str) -> "Filter":
        """Parse "COLUMN TEST VALUE". A column's name that holds "in" or "has" stands in quotes."""
        quoted = re.match(r'\s*"([^"]+)"', text)
        if not (match := _FORM.fullmatch(f"_{text[quoted.end() :]}" if quoted else text.strip())):
            fix = 'Write COLUMN, one of = != > >= < <= has lacks in, and a value: "Amount > 50".'
            raise UserError(f"{text!r} is no condition.", fix=fix)
        return cls(quoted[1] if quoted else match[1].strip(), match[2] or match[3], match[4].strip().strip("\"'"))

    @property
    def choices(self) -> list[str]:
        """The values between "|" signs. A row fits if it fits any of them."""
        return [choice.strip() for choice in self.value.split("|")]

    @property
    def names_a_row(self) -> bool:
        return self.test == "=" and self.value[:1].isalpha() and not period_named(self.value, date(2000, 1, 1))

    def passes(self, columns: Sequence[Column]) -> list[bool]:
        """Say for each row whether it passes, by its cell in any of the columns."""
        test = _OPPOSITES.get(self.test, self.test)
        by_choice = []
        for choice in self.choices:
            tested = columns if choice else columns[:1]  # a row is blank if its first column is
            by_choice += [_passes(column, test, choice) for column in tested]
        fits = [any(row) for row in zip(*by_choice, strict=True)]
        return [not fit for fit in fits] if self.test in _OPPOSITES else fits


def _passes(column: Column, test: str, value: str) -> list[bool]:
    if test == "has":
        return [_plain(value) in _plain(cell) for cell in column.cells]
    if not value:
        return [is_blank(cell) for cell in column.cells]
    is_equality = test in ("=", "in")
    period, figure = period_named(value, column.today) or _day_written(value, column), parse_figure(value)
    is_bare_number = figure and value.isdecimal()  # "2027" is a year only among dates
    if period and (column.holds_dates or not is_bare_number):
        return [moment is not None and _is_in(moment.date(), test, period) for moment in column.moments()]
    if figure and (column.holds_numbers or not is_equality):
        return [amount is not None and _COMPARISONS[test](amount, figure.amount) for amount in column.amounts()]
    if not is_equality or (test == "in" and column.holds_dates):
        raise UserError(
            f"{value!r} is neither a number nor a time.", fix='Write 50, 2027-03-01, "today" or "last week".'
        )
    return [_plain(cell) == _plain(value) for cell in column.cells]


def _day_written(value: str, column: Column) -> Period | None:
    """Parse a day as the page writes it, such as "Mar 3". One that can be read in two ways is none."""
    days = {parse_moment(value, column.today, day_first=is_first) for is_first in (True, False)}
    moment = days.pop() if column.holds_dates and len(days) == 1 else None
    return Period(moment.date(), moment.date()) if moment else None


def _is_in(day: Any, test: str, period: Period) -> bool:
    if test in ("=", "in"):
        return bool(period.first <= day <= period.last)
    return _COMPARISONS[test](day, period.first if test in ("<", ">=") else period.last)


def _plain(text: str) -> str:
    """Return the text without case, accents or punctuation, unless it is nothing but a sign such as ✓."""
    return " ".join(tokens(text)) or text.strip()
