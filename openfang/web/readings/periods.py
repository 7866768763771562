"""Days, weeks, months and years that are named relative to the day of a run."""

import calendar
import contextlib
import re
from datetime import date, timedelta
from typing import NamedTuple

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
NAMED_DAYS = {"today": 0, "tomorrow": 1, "yesterday": -1}
_SHIFTS = {"this": 0, "next": 1, "last": -1}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_UNIT = "week|month|quarter|year"
_SHIFTED = re.compile(rf"(?P<base>.+?) ?(?P<count>[+-] ?\d{{1,4}})(?: ?(?P<unit>day|{_UNIT})s?)?")


class Period(NamedTuple):
    first: date
    last: date


def period_named(words: str, today: date) -> Period | None:
    """Parse "this month", "last 30 days", "2027-03", or any single day. A week begins on Monday."""
    words = " ".join(words.lower().split())
    if match := re.fullmatch(rf"(this|next|last) ({_UNIT})", words):
        return _period_around(_shifted(today, _SHIFTS[match[1]], match[2]), match[2])
    if match := re.fullmatch(rf"(next|last|past) (\d{{1,3}}) (day|{_UNIT})s?", words):
        if match[1] == "next":
            return Period(today, _shifted(today, int(match[2]), match[3]))
        return Period(_shifted(today, -int(match[2]), match[3]), today)
    with contextlib.suppress(ValueError):
        if match := re.fullmatch(r"((?:19|20)\d\d)(?:-(\d\d))?", words):
            return _period_around(date(int(match[1]), int(match[2] or 1), 1), "month" if match[2] else "year")
        if re.fullmatch(r"\d{4}-\d\d-\d\d", words):
            return Period(date.fromisoformat(words), date.fromisoformat(words))
    day = _single_day(words, today)
    return Period(day, day) if day else None


def day_named(words: str, today: date) -> date | None:
    """Parse "today+7", "today-1 month", "next friday" or "end of last month". A period stands for its first day."""
    period = None if words.strip()[:1].isdecimal() else period_named(words, today)
    return period.first if period else None


def _single_day(words: str, today: date) -> date | None:
    if match := _SHIFTED.fullmatch(words):
        base = day_named(match["base"], today)
        if base is None:
            return None
        with contextlib.suppress(ValueError, OverflowError):
            return _shifted(base, int(match["count"].replace(" ", "")), match["unit"] or "day")
        return None
    if match := re.fullmatch(r"(start|end) of (.+)", words):
        period = period_named(match[2], today)
        if period is None:
            return None
        return period.first if match[1] == "start" else period.last
    which, _, name = words.rpartition(" ")
    if name in WEEKDAYS and which in ("", "next"):
        return today + timedelta((WEEKDAYS.index(name) - today.weekday() - 1) % 7 + 1)
    if name in WEEKDAYS and which == "last":
        return today - timedelta((today.weekday() - WEEKDAYS.index(name) - 1) % 7 + 1)
    if name in WEEKDAYS and which == "this":
        return today + timedelta(WEEKDAYS.index(name) - today.weekday())
    return today + timedelta(NAMED_DAYS[words]) if words in NAMED_DAYS else None


def _shifted(day: date, count: int, unit: str) -> date:
    if unit not in _MONTHS_IN:
        return day + timedelta(days=count * (7 if unit == "week" else 1))
    year, month = divmod(day.year * 12 + day.month - 1 + count * _MONTHS_IN[unit], 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def _period_around(day: date, unit: str) -> Period:
    if unit == "week":
        first = day - timedelta(day.weekday())
    else:
        first = date(day.year, day.month - (day.month - 1) % _MONTHS_IN[unit], 1)
    return Period(first, _shifted(first, 1, unit) - timedelta(1))
