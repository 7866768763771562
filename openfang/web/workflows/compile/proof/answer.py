"""Whether a proposed wording, filled from the recorded pages, says what the answer said, and would hold another day."""

import re
from collections.abc import Sequence

from openfang.core.data import Json
from openfang.core.snapshot import LINK
from openfang.core.text import one_line
from openfang.core.words import tokens
from openfang.web.evidence.figures import amounts_in
from openfang.web.readings.dates import dates_in
from openfang.web.readings.values import kind_of, labelled_values
from openfang.web.workflows.compile.model_choices import is_in_one_row, mentions
from openfang.web.workflows.compile.proof.recording import ProvedReading, Recording, Unproved
from openfang.web.workflows.parameters import SLOT, PageText, worded

_COUNT_WORDS = ("no none nothing zero", "one a an only", "two both", "three", "four", "five", "six", "seven", "eight")
_VERDICT = re.compile(r"(?i)\W*(?:yes|no|ja|nein|oui|non|sí|sì|да|нет)\s*[,.:!—-]")
_LIST_ITEM = re.compile(r"(?m)^\s*(?:[-*]|\d+\.) ")


def check_answer(template: str, recording: Recording, scope: Json, readings: Sequence[ProvedReading]) -> None:
    given, fixed = worded(template, scope, recording.today), SLOT.sub(" ", template)
    if not given.values and given.rows is None:
        raise Unproved("the answer uses nothing that was read")
    for value in given.values.values():
        if not _was_said(value, recording.answer):
            raise Unproved(f'the reading gives "{one_line(value, 60)}", which the answer did not say')
    for row in given.rows or []:
        if not any(_was_said(cell, recording.answer) for name, cell in row.items() if name != LINK and cell):
            raise Unproved(f'the reading gives a row that the answer did not: "{one_line(" ".join(row.values()), 60)}"')
    if _VERDICT.match(fixed) or not amounts_in(fixed) <= amounts_in(recording.request):
        raise Unproved("the answer's own words hold only for that day")
    for found in readings:
        _refuse_fixed_names(fixed, found, recording.request)
        if isinstance(found.value, PageText):
            _refuse_omissions(given.text, found, recording)


def _refuse_fixed_names(fixed: str, found: ProvedReading, request: str) -> None:
    """Raise if the answer's fixed words have a cell that only its row has. That is data, and belongs in a slot."""
    for cell in (cell for row in found.whole[:1] for cell in row.values() if len(cell) > 3):
        if is_in_one_row(cell, found.among) and mentions(fixed, cell) and not mentions(request, cell):
            raise Unproved(f'"{one_line(cell, 60)}" stands in the answer as fixed words')


def _refuse_omissions(given: str, found: ProvedReading, recording: Recording) -> None:
    """Raise if a line such as "Backup: OK", which the request names and the answer gave, is not read."""
    page, request = recording.page_after(found.after), recording.request
    for label, value in labelled_values(page):
        is_asked = f"{label}: {value}" in page.lines and mentions(request, label) and not mentions(request, value)
        if is_asked and mentions(recording.answer, value) and not mentions(given, value):
            raise Unproved(f'the answer leaves out "{label}"')


def _was_said(value: str, answer: str) -> bool:
    """Whether the answer gives the value, be it as another spelling of the same date or number."""
    is_only_signs = bool(value.strip()) and not tokens(value)
    if mentions(answer, value) or (is_only_signs and value in answer):
        return True
    if days := list(dates_in(value)):
        return any(set(days[0].readings) & set(said.readings) for said in dates_in(answer))
    if amounts_in(value) & amounts_in(answer):
        return kind_of(value) == "number"
    return value.isdecimal() and _gives_count(answer, int(value))


def _gives_count(answer: str, count: int) -> bool:
    """Whether the answer lists that many items, or has the count as a word."""
    if count > 0 and count == len(_LIST_ITEM.findall(answer)):
        return True
    words = _COUNT_WORDS[count].split() if count < len(_COUNT_WORDS) else []
    return any(word in tokens(answer) for word in words)
