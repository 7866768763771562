"""Dates as pages and answers write them."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from openfang.core.figures import plain_digits
from openfang.web.scene.lexicon import meanings

_WORD = r"(?P<month>[^\W\d_]{3,12})\.?"
_YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d)"
_DAY = r"(?P<day>\d{1,2})(?!\d|[.,:]\d)"
_FORMS = tuple(
    re.compile(rf"(?<![\d.,/])(?:{form})")
    for form in (
        rf"{_YEAR}(?:[-/.]|[年년] ?)(?P<month>\d\d?)(?:[-/.]|[月월] ?)(?P<day>\d\d?)(?!\d)[日일]?",
        r"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<year>(?:19|20)?\d\d)(?![\d.]\d|\d)",
        rf"{_DAY}(?:st|nd|rd|th|er|º|\.)?[ -](?:of |de )?{_WORD}(?:,?[ -](?:de )?{_YEAR})?",
        rf"\b{_WORD} {_DAY}(?:st|nd|rd|th)?(?:,? {_YEAR})?",
    )
)
_TIME = re.compile(r"(?i)(?<!\d)(\d\d?):(\d\d)(?::(\d\d))?(?: ?([ap])\.?m\b)?")
_AGO = re.compile(
    r"(?i)(?:(?:about|almost|over|less than) )?(an?|a few|\d+) (sec|min|hour|day|week|month|year)\w* ago"
    r"|(last) (week|month|year)"
)
_SECONDS = {"sec": 1, "min": 60, "hour": 3600, "day": 86_400, "week": 604_800, "month": 2_629_800, "year": 31_557_600}
_DAYS_BACK = {"now": 0, "just now": 0, "today": 0, "yesterday": 1, "tomorrow": -1}


class WrittenDate(NamedTuple):
    text: str
    year: int | None
    readings: tuple[tuple[int, int], ...]  # month and day; of 03/04 there are two, the American one first


def dates_in(text: str) -> Iterator[WrittenDate]:
    rest = plain_digits(text)
    for form in _FORMS:
        for match in form.finditer(rest):
            if found := _written(match):
                rest = rest.replace(match[0], " " * len(match[0]), 1)
                yield found


def is_day_first(texts: Iterable[str], language: str) -> bool:
    """Whether days come before months: by the first date that has one reading, such as 25/03/2027, else by language."""
    for text in texts:
        if (match := _FORMS[1].search(text)) and max(int(match["first"]), int(match["second"])) > 12:
            return int(match["first"]) > 12
    return language.lower() not in ("", "en", "en-us")


def is_age(text: str) -> bool:
    """Whether the text is a time such as "2 days ago", which is rounded and changes as time passes."""
    return bool(_AGO.fullmatch(text)) or text.lower() in _DAYS_BACK


def parse_moment(text: str, today: date, *, day_first: bool) -> datetime | None:
    """The one date of a cell, with its time of day as the page shows it."""
    text = plain_digits(text)
    with contextlib.suppress(ValueError):
        if re.match(r"\d{4}-\d\d-\d\d", text):
            return datetime.fromisoformat(text).replace(tzinfo=None)
    noon = datetime.combine(today, time(12))
    if ago := _AGO.fullmatch(text):
        count, unit = filter(None, ago.groups())
        return noon - timedelta(seconds=_SECONDS[unit.lower()] * (int(count) if count.isdecimal() else 1))
    if text.lower() in _DAYS_BACK:
        return noon - timedelta(days=_DAYS_BACK[text.lower()])
    found = list(dates_in(text))
    if len(found) != 1 or re.search(r"[^\W\d_]{4,}\W+[^\W\d_]{4,}", text.replace(found[0].text, "")):
        return None  # words that only mention a day
    month, day = found[0].readings[-1 if day_first else 0]
    with contextlib.suppress(ValueError):
        return datetime.combine(date(found[0].year or today.year, month, day), _time_in(text))
    return None


def _time_in(text: str) -> time:
    if not (match := _TIME.search(text)):
        return time()
    hour = int(match[1])
    if match[4]:
        hour = hour % 12 + (12 if match[4].lower() == "p" else 0)
    return time(hour, int(match[2]), int(match[3] or 0))


def _written(match: re.Match[str]) -> WrittenDate | None:
    parts = match.groupdict()
    year = int(parts["year"]) if parts["year"] else None
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        readings = [(second, first)] if parts["mark"] == "." else [(first, second), (second, first)]
    else:
        readings = [(_month_number(parts["month"], has_year=year is not None), int(parts["day"]))]
    possible = tuple((month, day) for month, day in readings if 1 <= month <= 12 and 1 <= day <= 31)
    if year and year < 100:
        year += 2000
    return WrittenDate(match[0], year, possible) if possible else None


def _month_number(word: str, *, has_year: bool) -> int:
    """Return the month's number, or 0. A short word such as "out" or "may" needs a capital or a year to name one."""
    if word.isdecimal():
        return int(word)
    if len(word) == 3 and word.islower() and not has_year:
        return 0
    return int(next(iter(meanings("months", word)), 0))
