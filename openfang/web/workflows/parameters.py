"""`{{name}}` in a step or an answer: parameters, what was read, and dates that are relative to the day of the run."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Any
from urllib.parse import quote

from openfang.core.data import Json
from openfang.core.errors import UserError
from openfang.core.figures import decimal_mark_of, parse_figure
from openfang.core.snapshot import LINK, Row
from openfang.core.text import markdown_text
from openfang.web.readings.columns import Unreadable
from openfang.web.readings.periods import day_named
from openfang.web.readings.rows import Rows

SLOT = re.compile(r"\{\{(?!\s*vault:)\s*([^{}|]+?)\s*(?:\|([^{}]+))?\}\}")
ISO_DAY = "%Y-%m-%d"
ROW_FUNCTIONS = ("count", "sum", "average", "list")


class PageText(str):
    """A value that was read from a page."""


class NotReadYet:
    """Stands for a reading while a workflow is checked."""


class NoRows(Unreadable):
    """A reading found no row, so there is no cell to give."""


@dataclass
class Worded:
    """An answer whose slots are filled, and what they were filled with."""

    text: str = ""
    values: dict[str, str] = field(default_factory=dict)  # by slot
    rows: list[Row] | None = None  # those that it lists


def slot(name: str) -> str:
    return "{{" + name + "}}"


def filled(value: Any, scope: Mapping[str, Any], today: date) -> Any:
    """Return `value` with every slot in it filled. A slot that stands alone keeps its parameter's type."""
    if isinstance(value, dict):
        is_target = "role" in value  # whose attributes are the page's words
        return {
            key: inner if is_target and key == "attributes" else filled(inner, scope, today)
            for key, inner in value.items()
        }
    if isinstance(value, list):
        return [filled(inner, scope, today) for inner in value]
    if not isinstance(value, str):
        return value
    if found := SLOT.fullmatch(value):
        return _for_a_step(found, scope, today)
    return SLOT.sub(lambda found: str(_for_a_step(found, scope, today)), value)


def filled_text(text: str, values: Mapping[str, str]) -> str:
    """Fill only the slots that `values` names."""

    def fill(found: re.Match[str]) -> str:
        value = values.get(found[1], found[0])
        return SLOT.sub(lambda inner: slot(f"{inner[1]}|url"), value) if found[2] == "url" else value

    return SLOT.sub(fill, text)


def worded(template: str, scope: Mapping[str, Any], today: date) -> Worded:
    """Fill an answer's template as Markdown, in which what was read from a page stays plain text."""
    answer = Worded()

    def word(found: re.Match[str]) -> str:
        source, value = scope.get(found[1].partition(".")[0]), _look_up(found, scope, today)
        lists_rows = isinstance(value, Rows) or _function_of(found) == "list"
        if isinstance(source, Rows) and lists_rows:
            listed = answer.rows or []
            answer.rows = listed + [row for row in source.rows if row not in listed]
        elif isinstance(value, PageText):
            answer.values[found[0].strip("{} ")] = value
        if isinstance(value, Rows):
            return f"\n\n{value.as_markdown()}\n\n" if value.rows else "none"
        return markdown_text(str(value), 5000) or "(blank)"

    answer.text = re.sub(r"[ \t]*\n\n\s*", "\n\n", SLOT.sub(word, template)).strip()
    return answer


def slots_in(template: str) -> Iterator[tuple[str, str]]:
    """Yield each slot as it is written, with the name that it begins with."""
    return ((found[0], found[1].partition(".")[0]) for found in SLOT.finditer(template))


def with_overrides(defaults: Json, overrides: Mapping[str, Any], today: date) -> Json:
    """Return a run's parameters: the workflow's defaults, and those that the run sets in their place."""
    if unknown := overrides.keys() - defaults.keys():
        known = f"It has: {', '.join(defaults)}." if defaults else "It has none."
        raise UserError(f"The workflow has no parameter {min(unknown)!r}.", fix=known)
    given = {name: _shaped_like(defaults[name], value, today) for name, value in overrides.items()}
    return {name: given[name] if name in given else filled(value, {}, today) for name, value in defaults.items()}


def as_default(old: Any, value: Any, today: date) -> Any:
    """Turn a value into the default that replaces `old`.

    A day such as "next friday" that replaces a date stays relative, and keeps that date's format.
    """
    found = SLOT.fullmatch(old) if isinstance(old, str) else None
    if found and isinstance(value, str) and day_named(value, today):
        return slot(f"{value.strip()}|{found[2]}" if found[2] else value.strip())
    return _shaped_like(old, value, today)


def _for_a_step(found: re.Match[str], scope: Mapping[str, Any], today: date) -> Any:
    """Look up a slot's value for a step. A page's text may not be blank, and cannot name a secret."""
    value = _look_up(found, scope, today)
    if isinstance(value, Rows):
        value = PageText(value.as_markdown())
    if isinstance(value, PageText) and not value.strip():
        raise Unreadable(f"{found[0]} is blank.")
    return with_no_slot(value) if isinstance(value, PageText) else value


def with_no_slot(text: str) -> str:
    """Break up `{{` with an invisible space, so that a page's text is no slot but looks and matches the same."""
    return re.sub(r"\{(?=\{)|^\{|\{$", "{\u200b", text)


def _function_of(found: re.Match[str]) -> str:
    """Return what follows a slot's `|`."""
    return (found[2] or "").strip()


def _look_up(found: re.Match[str], scope: Mapping[str, Any], today: date) -> Any:
    name, _, key = found[1].partition(".")
    source, function = scope.get(name), _function_of(found)
    if isinstance(source, NotReadYet):
        return "1"
    if isinstance(source, Rows):
        return _of_rows(source, key, function, today)
    if name in scope and not key:
        if function == "url":
            return quote(str(source), safe="")
        if function == "number" and isinstance(source, PageText):
            return _as_number(source)
        return source
    if key and isinstance(source, dict) and key in source:
        return source[key]
    if day := day_named(found[1], today):
        return day.strftime(found[2] or ISO_DAY)
    raise UserError(
        f"The workflow uses {found[0]}, which is neither a parameter nor a date.", fix="Add it to [parameters]."
    )


def _of_rows(rows: Rows, column: str, functions: str, today: date) -> Rows | PageText:
    """Apply a slot's column and functions to rows. A column with no function gives the first row's cell."""
    function, _, then = (part.strip() for part in functions.partition("|"))
    if function and function not in (*ROW_FUNCTIONS, "number"):
        raise UserError(f"{function!r} is no function of rows.", fix=f"There are: {', '.join(ROW_FUNCTIONS)}, number.")
    if function == "count":
        return PageText(len(rows.rows))
    if not column:
        return rows
    if not rows.rows and function not in ("sum", "list"):
        raise NoRows("No row fits, so there is nothing to act on.")
    cells = rows.model_copy(update={"columns": [*rows.columns, LINK]}).column(column, today)
    match function:
        case "sum":
            text = cells.total()
        case "average":
            text = cells.average()
        case "list":
            text = ", ".join(cell or "(blank)" for cell in cells.cells) or "none"
        case _ if cells.name not in rows.rows[0]:
            raise Unreadable(f"The row that was read shows no {cells.name}.")
        case _:
            text = cells.cells[0]
    return _as_number(text) if "number" in (function, then) else PageText(text)


def _as_number(text: str) -> PageText:
    if not (figure := parse_figure(text, decimal_mark_of([text]))):
        raise Unreadable(f'"{text}" is not one number.')
    return PageText(f"{figure.amount:f}")


def _shaped_like(default: Any, value: Any, today: date) -> Any:
    """Convert text from the command line to the shape of the default: a list, or a date in its format."""
    if not isinstance(value, str):
        return value
    if isinstance(default, list):
        with suppress(ValueError):
            if isinstance(parsed := json.loads(value), list):
                return parsed
        return [part.strip() for part in value.split(",") if part.strip()]
    found = SLOT.fullmatch(default) if isinstance(default, str) else None
    if found and (day := day_named(value, today)):
        return day.strftime(found[2] or ISO_DAY)
    return value
