"""A watch on one number: which one is meant, and what it did. Pure."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from openfang.core.matching import singular
from openfang.core.schedules import Condition
from openfang.host.schedule.watches.limits import has_moved, is_past, moved_in_words, next_mark, unit_wanted
from openfang.host.schedule.watches.readings import CannotFire, CannotJudge, News, Reading, row_line
from openfang.host.schedule.watches.values import Value, currencies_of, units_agree, values_in_fields, values_in_lines

MAX_LISTED = 8


def values_of(reading: Reading) -> list[Value]:
    if reading.fields:
        return values_in_fields(reading.fields)
    if reading.rows:
        header = row_line({column: column for column in reading.rows[0] if column != "link"})
        return values_in_lines([header, "| --- |", *map(row_line, reading.rows)])
    return values_in_lines(reading.lines or [])


def judge_value(condition: Condition, request: str, before: Reading | None, now: Reading) -> tuple[Reading, list[News]]:
    """The new baseline, and the news."""
    was = _earlier_value(condition, request, before) if before else None
    values = values_of(now)
    is_read_alike = before is not None and (before.source, bool(before.fields)) == (now.source, bool(now.fields))
    if was and (is_read_alike or _labelled_like(was, values)):
        value = _same_value(was, values, condition)
    else:
        value = _value_meant(condition, request, now)
    baseline = Reading(value=value, source=now.source, fields=now.fields)

    if condition.kind in ("below", "above"):
        is_preview = before is not None and before.is_preview
        was_told = was is not None and is_past(condition, was.amount) and not is_preview
        if was_told or not is_past(condition, value.amount):
            return baseline, []
        return baseline, [News(text=f"{value.in_words}, {_limit_in_words(condition)}")]

    if not (was and before and units_agree(was.unit, value.unit)):
        return baseline, []
    mark = before.marks.get("", was.amount)
    baseline = baseline.model_copy(update={"marks": {"": next_mark(condition, mark, value.amount)}})
    if not has_moved(condition, mark, value.amount):
        return baseline, []
    start = was.text if mark == was.amount else f"{mark:,f}"
    told = f"{value.label or 'The value'} {moved_in_words(condition)} from {start} to {value.text}"
    return baseline, [News(text=told)]


def _earlier_value(condition: Condition, request: str, baseline: Reading) -> Value | None:
    """The value that the baseline kept. If it holds only lines, the value is looked for in those."""
    try:
        return baseline.value or _value_meant(condition, request, baseline)
    except CannotJudge:
        return None


def told_apart(values: Sequence[Value]) -> list[bool]:
    """For each, whether a condition that gives its label can mean only that value."""
    meant: defaultdict[tuple[str, ...], set[tuple[tuple[str, ...], Decimal]]] = defaultdict(set)
    labels = [tuple(_words(value.label)) for value in values]
    for label, value in zip(labels, values, strict=True):
        for name in (label, tuple(_words(value.name))):
            meant[name].add((label, value.amount))
    return [len(meant[label]) == 1 for label in labels]


def _same_value(was: Value, values: Sequence[Value], condition: Condition) -> Value:
    """Finds the watched value again by its label, and never takes a neighbour that looks like it."""
    same = _labelled_like(was, values) or _under_same_title(was, values)
    if not same:
        raise CannotJudge(f'The page no longer shows "{was.label or was.text}". {_listed(values)}')
    fitting = [value for value in same if units_agree(value.unit, was.unit or unit_wanted(condition))]
    if not fitting:
        raise CannotFire(f"{same[0].in_words}, which cannot be compared with {was.text}.")
    return _only([value for value in fitting if bool(value.unit) == bool(was.unit)] or fitting, condition)


def _labelled_like(was: Value, values: Sequence[Value]) -> list[Value]:
    return [value for value in values if _words(value.label) == _words(was.label)]


def _under_same_title(was: Value, values: Sequence[Value]) -> list[Value]:
    """Finds a price that stood right under a title, and has since gained a line above it such as "Sale"."""
    if not (was.stands_alone and was.name == was.heading and was.unit):
        return []
    under_title = [value for value in values if value.stands_alone and value.heading == was.heading]
    return [value.model_copy(update={"name": was.name}) for value in under_title if value.unit == was.unit]


def _value_meant(condition: Condition, request: str, reading: Reading) -> Value:
    """Picks the value that a condition is about, by its name, its unit and the words of the request."""
    values, unit = values_of(reading), unit_wanted(condition)
    is_whole_page = not reading.fields and reading.source != "lines"
    if condition.name:
        candidates = _named(condition.name, values)
        if not candidates:
            raise CannotJudge(f'No value is named "{condition.name}". {_listed(values)}')
    else:
        candidates = [value for value in values if not (is_whole_page and value.is_badge)]
        if unit and is_whole_page:  # among all of a page's numbers, a bare one is no price
            candidates = [value for value in candidates if value.unit]
        if not candidates:
            raise CannotJudge(f"The page shows no {f'value in {unit}' if unit else 'value'}. {_listed(values)}")
    fitting = [value for value in candidates if units_agree(value.unit, unit)]
    if not fitting:
        kind = "currency" if currencies_of(unit) and currencies_of(candidates[0].unit) else "unit"
        problem = f"The condition is in {unit}, and the page uses another {kind}, {candidates[0].unit}."
        raise CannotFire(f"{problem} {_listed(candidates)}")
    if unit:
        fitting = [value for value in fitting if value.unit] or fitting
    asked = set(_words(re.sub(r"\S+[./:]\w\S*", " ", request)))  # less its addresses
    in_request = [value for value in fitting if value.label and set(_words(value.label)) <= asked]
    return _only(in_request or fitting, condition)


def _named(name: str, values: Sequence[Value]) -> list[Value]:
    """The values with just that name; else those whose label holds its words; else whose heading and label do."""
    words = _words(name)
    return (
        [value for value in values if words in (_words(value.label), _words(value.name))]
        or [value for value in values if set(words) <= set(_words(value.label))]
        or [value for value in values if set(words) <= set(_words(f"{value.heading} {value.label}"))]
    )


def _only(values: Sequence[Value], condition: Condition) -> Value:
    if len({(tuple(_words(value.label)), value.amount) for value in values}) == 1:
        return values[0]
    example = f"{values[0].label} {_limit_in_words(condition)}".strip()
    raise CannotFire(f'Several values fit. Name one in the condition, as in "{example}". {_listed(values)}')


def _limit_in_words(condition: Condition) -> str:
    if condition.amount is None:
        return condition.kind
    number, unit = f"{condition.amount:,f}", condition.unit
    if unit in ("$", "£", "€", "¥"):
        number, unit = re.sub(r"^-?", rf"\g<0>{unit}", number), ""
    amount = f"{number}%" if unit == "%" else f"{number} {unit}".strip()
    verb = f"{condition.kind} by" if condition.kind in ("drops", "rises") else condition.kind
    return f"at or {verb} {amount}" if condition.or_equal else f"{verb} {amount}"


def _listed(values: Sequence[Value]) -> str:
    shown = list(dict.fromkeys(f"{value.label}: {value.text}".removeprefix(": ") for value in values))
    more = f"; and {len(shown) - MAX_LISTED} more" if len(shown) > MAX_LISTED else ""
    return f"It shows {'; '.join(shown[:MAX_LISTED])}{more}." if shown else "It shows no number."


def _words(label: str) -> list[str]:
    return [singular(word) for word in re.findall(r"[^\W_]+", label.casefold())]
