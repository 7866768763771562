"""`{{name}}` in a step, and dates that are relative to the day of the run."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Any

from openfang.core.data import Json
from openfang.core.errors import UserError

_SLOT = re.compile(r"\{\{(?!\s*vault:)\s*([^{}|]+?)\s*(?:\|([^{}]+))?\}\}")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_NAMED_DAYS = {"today": 0, "tomorrow": 1, "yesterday": -1}
_RELATIVE = re.compile(
    rf"(?i)\b(?:to(?:day|night|morrow)|yesterday|ago|from now|in \w+ (?:day|week)s?"
    rf"|(?:next|last|this) week|{'|'.join(_WEEKDAYS)})\b"
)
_FORMATS = ("%Y-%m-%d", "%m/%d/%Y", "%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y", "%Y/%m/%d", "%B %d, %Y", "%d %B %Y")
_FARTHEST_DAYS = 120


def slot(name: str) -> str:
    return "{{" + name + "}}"


def filled(value: Any, scope: Mapping[str, Any], today: date) -> Any:
    """`value` with every slot in it filled. A slot that stands alone keeps its parameter's type."""
    if isinstance(value, dict):
        return {key: filled(inner, scope, today) for key, inner in value.items()}
    if isinstance(value, list):
        return [filled(inner, scope, today) for inner in value]
    if not isinstance(value, str):
        return value
    if found := _SLOT.fullmatch(value):
        return _look_up(found, scope, today)
    return _SLOT.sub(lambda found: str(_look_up(found, scope, today)), value)


def filled_text(text: str, values: Mapping[str, str]) -> str:
    """Only the slots that `values` names are filled."""
    return _SLOT.sub(lambda found: values.get(found[1], found[0]), text)


def with_overrides(defaults: Json, overrides: Mapping[str, Any], today: date) -> Json:
    if unknown := overrides.keys() - defaults.keys():
        known = f"It has: {', '.join(defaults)}." if defaults else "It has none."
        raise UserError(f"The workflow has no parameter {min(unknown)!r}.", fix=known)
    given = {name: _like(defaults[name], value, today) for name, value in overrides.items()}
    return {name: given[name] if name in given else filled(value, {}, today) for name, value in defaults.items()}


def as_relative_date(text: str, request: str, today: date) -> str | None:
    """The slot for a typed date, if the request gave that day relative to today."""
    if not _RELATIVE.search(request) or text in request:
        return None
    readings = []
    for form in _FORMATS:
        with suppress(ValueError):
            readings.append((datetime.strptime(text, form).date() - today, form))
    if not (near := [(gap.days, form) for gap, form in readings if abs(gap.days) <= _FARTHEST_DAYS]):
        return None
    days, form = min(near, key=lambda reading: abs(reading[0]))
    weekday = _WEEKDAYS[(today + timedelta(days)).weekday()]
    if weekday in request.lower() and 0 < days <= 14:
        day = f"next {weekday}" + ("+7" if days > 7 else "")
    else:
        day = next((name for name, gap in _NAMED_DAYS.items() if gap == days), f"today{days:+}")
    return slot(f"{day}|{form}")


def _look_up(found: re.Match[str], scope: Mapping[str, Any], today: date) -> Any:
    name, _, key = found[1].partition(".")
    if name in scope and (not key or (isinstance(scope[name], dict) and key in scope[name])):
        return scope[name][key] if key else scope[name]
    if day := _relative_day(found[1], today):
        return day.strftime(found[2] or _FORMATS[0])
    raise UserError(
        f"The workflow uses {found[0]}, which is neither a parameter nor a date.", fix="Add it to [parameters]."
    )


def _relative_day(words: str, today: date) -> date | None:
    if not (match := re.fullmatch(r"(?:next )?([a-z]+)\s*([+-]\d{1,4})?", words.lower())):
        return None
    name, shift = match[1], int(match[2] or 0)
    if name in _WEEKDAYS:
        return today + timedelta((_WEEKDAYS.index(name) - today.weekday() - 1) % 7 + 1 + shift)
    return today + timedelta(_NAMED_DAYS[name] + shift) if name in _NAMED_DAYS else None


def _like(default: Any, value: Any, today: date) -> Any:
    """Text from the command line, in the shape of the default."""
    if not isinstance(value, str):
        return value
    if isinstance(default, list):
        with suppress(ValueError):
            if isinstance(parsed := json.loads(value), list):
                return parsed
        return [part.strip() for part in value.split(",") if part.strip()]
    found = _SLOT.fullmatch(default) if isinstance(default, str) else None
    day = found and _relative_day(value, today)
    return day.strftime(found[2] or _FORMATS[0]) if found and day else value
