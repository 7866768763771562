"""A column's cells as numbers or dates. A cell that is neither blank nor of its column's type is an error."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property

from openfang.core.errors import ActionError
from openfang.core.figures import DecimalMark, Figure, decimal_mark_of, parse_figure
from openfang.core.text import one_line
from openfang.web.readings.dates import is_day_first, parse_moment

_POINT_LANGUAGES = ("", "en", "ja", "ko", "zh", "he", "hi", "th")  # the others write a decimal comma
_NOTHING = re.compile(
    r"(?i)[\s\-–—.?]*|[(\[]?(?:n/?a|none|null|never|unknown|undefined|empty|not set)[)\]]?|<[^\W\d]+>"
)


class Unreadable(ActionError):
    """The page does not show what a reading needs, so any answer would be a guess."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "not_found")


def is_blank(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text))


def usual_mark(language: str) -> DecimalMark:
    return "." if language.lower().partition("-")[0] in _POINT_LANGUAGES else ","


@dataclass(frozen=True)
class Column:
    name: str
    cells: Sequence[str]
    language: str
    today: date

    @cached_property
    def mark(self) -> DecimalMark:
        return decimal_mark_of(self.cells, usual_mark(self.language))

    @cached_property
    def holds_dates(self) -> bool:
        return self._is_mostly([moment is not None for moment in self.moments_or_none])

    @cached_property
    def holds_numbers(self) -> bool:
        figures = [figure for figure in self._figures if figure]
        has_few_units = len({_unit_of(figure) for figure in figures}) <= max(2, len(figures) // 2)
        return not self.holds_dates and has_few_units and self._is_mostly([bool(each) for each in self._figures])

    def moments(self) -> list[datetime | None]:
        for cell, moment in zip(self.cells, self.moments_or_none, strict=True):
            if moment is None and not is_blank(cell):
                raise Unreadable(f'"{one_line(cell, 60)}" in the column {self.name} is no date.')
        return self.moments_or_none

    def amounts(self) -> list[Decimal | None]:
        for cell, figure in zip(self.cells, self._figures, strict=True):
            if figure is None and not is_blank(cell):
                raise Unreadable(f'"{one_line(cell, 60)}" in the column {self.name} is not one number.')
        if len(units := {_unit_of(figure) for figure in self._figures if figure} - {""}) > 1:
            raise Unreadable(f"The column {self.name} mixes units ({', '.join(sorted(units)[:4])}).")
        return [figure.amount if figure else None for figure in self._figures]

    def order(self) -> Sequence[Decimal | datetime | str | None]:
        """What each cell is sorted by; None for a blank."""
        if self.holds_dates:
            return self.moments()
        if self.holds_numbers:
            return self.amounts()
        return [None if is_blank(cell) else cell.casefold() for cell in self.cells]

    def total(self) -> str:
        return self.written(sum((amount for amount in self.amounts() if amount is not None), Decimal(0)))

    def average(self) -> str:
        if not (amounts := [amount for amount in self.amounts() if amount is not None]):
            raise Unreadable(f"The column {self.name} has no number to take an average of.")
        return self.written(round(sum(amounts, Decimal(0)) / len(amounts), 2))

    def written(self, amount: Decimal) -> str:
        """Format an amount in the column's unit and with its decimal mark."""
        like = next((figure for figure in self._figures if figure and figure.unit), Figure(amount))
        digits = f"{abs(amount):f}".replace(".", self.mark)
        return f"{'-' if amount < 0 else ''}{like.before}{digits}{like.after}"

    @cached_property
    def _figures(self) -> list[Figure | None]:
        return [parse_figure(cell, self.mark) for cell in self.cells]

    @cached_property
    def moments_or_none(self) -> list[datetime | None]:
        day_first = is_day_first(self.cells, self.language)
        return [parse_moment(cell, self.today, day_first=day_first) for cell in self.cells]

    def _is_mostly(self, fits: Sequence[bool]) -> bool:
        filled = [fit for cell, fit in zip(self.cells, fits, strict=True) if not is_blank(cell)]
        return filled.count(True) > len(filled) / 2


def _unit_of(figure: Figure) -> str:
    """Return the unit in the singular, so that "1 comment" and "2 comments" are in one."""
    return re.sub(r"(?<=[a-z]{3})s$", "", figure.unit)
