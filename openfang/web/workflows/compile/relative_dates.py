"""Puts slots in place of the days and months that a request gave relative to today."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta

from openfang.web.readings.periods import NAMED_DAYS, WEEKDAYS, period_named
from openfang.web.workflows.parameters import ISO_DAY, slot

PERIOD = re.compile(r"(?i)\b(this|current|last|previous|past|next) (\d{1,3} )?(day|week|month|quarter|year)s?\b")
RELATIVE = re.compile(
    rf"(?i)\b(?:to(?:day|night|morrow)|yesterday|ago|from now|in \w+ (?:day|week|month)s?|{'|'.join(WEEKDAYS)})\b"
    rf"|{PERIOD.pattern.removeprefix('(?i)')}"
)
_DAY_FORMATS = (ISO_DAY, "%m/%d/%Y", "%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y", "%Y/%m/%d", "%B %d, %Y", "%d %B %Y")
_MONTH_FORMATS = ("%Y-%m", "%Y/%m", "%m/%Y", "%B %Y", "%b %Y", "%B")
_FARTHEST_DAYS = 120


def with_relative_dates(text: str, request: str, today: date) -> str:
    """Put slots for relative dates into something typed, a link's name or an address.

    A typed "today" stays today even if the request has no date.
    """
    if text in request:
        return text
    for written, name in _named_by(request, today):
        if written not in request:
            text = re.sub(rf"(?<![\w{{|%]){re.escape(written)}(?![\w}}]|[-/.]\d)", slot(name).replace("\\", ""), text)
    if "{{" in text:
        return text
    return _as_day(text, request, today) or text


def _named_by(request: str, today: date) -> Iterator[tuple[str, str]]:
    """Yield each way to write the periods that the request names, the longest first, with its slot."""
    for match in PERIOD.finditer(request.lower()):
        which = {"current": "this", "previous": "last"}.get(match[1], match[1])
        words = match[0].replace(match[1], which)
        if not (period := period_named(words, today)):
            continue
        for form in _DAY_FORMATS:
            yield period.first.strftime(form), f"start of {words}|{form}"
            yield period.last.strftime(form), f"end of {words}|{form}"
        if not match[2]:  # one month or year has a name, and "last 3 months" has none
            for form in {"month": _MONTH_FORMATS, "year": ("%Y",)}.get(match[3], ()):
                yield period.first.strftime(form), f"{words}|{form}"


def _as_day(text: str, request: str, today: date) -> str | None:
    """Return the slot for a text that is one date, if the request may have meant it relative to today."""
    readings = []
    for form in _DAY_FORMATS:
        with suppress(ValueError):
            readings.append(((datetime.strptime(text, form).date() - today).days, form))
    if RELATIVE.search(request):
        farthest = _FARTHEST_DAYS
    elif re.search(r"\d{4}-|\d[./]\d+[./]\d", request):  # it gives a fixed date
        return None
    else:
        farthest = 0
    if not (near := [(days, form) for days, form in readings if abs(days) <= farthest]):
        return None
    days, form = min(near, key=lambda reading: abs(reading[0]))
    weekday = WEEKDAYS[(today + timedelta(days)).weekday()]
    if weekday in request.lower() and 0 < days <= 14:
        day = f"next {weekday}" + ("+7" if days > 7 else "")
    elif weekday in request.lower() and -7 <= days < 0:
        day = f"last {weekday}"
    else:
        day = next((name for name, gap in NAMED_DAYS.items() if gap == days), f"today{days:+}")
    return slot(f"{day}|{form}")
