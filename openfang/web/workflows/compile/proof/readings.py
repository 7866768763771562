"""Runs a proposed reading on its recorded page, and refuses one that names that day's winner."""

import re
from dataclasses import replace
from datetime import date

from openfang.core.data import Json
from openfang.core.snapshot import LINK, RecordList, Snapshot
from openfang.core.words import tokens
from openfang.web.evidence.figures import amounts_in
from openfang.web.readings.columns import Unreadable
from openfang.web.readings.filters import Filter
from openfang.web.readings.rows import COUNT, Query, Rows, list_meant, run_query
from openfang.web.readings.values import kind_of, read_value
from openfang.web.tools import readings as reading_tools
from openfang.web.workflows.compile.model_choices import SELECTS, mentions, unquoted_words
from openfang.web.workflows.compile.proof.recording import ProvedReading, Recording, Unproved
from openfang.web.workflows.compile.proposal import Proposal, ProposedReading, list_called
from openfang.web.workflows.format import Do, Expect
from openfang.web.workflows.parameters import SLOT, PageText, filled

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


def run_reading(reading: ProposedReading, proposal: Proposal, recording: Recording, scope: Json) -> ProvedReading:
    if reading.list_id:
        found = _rows(reading, _columns(reading, proposal), recording, scope)
        if len(found.whole) == 1 and _is_taken_for_one(reading, proposal):
            return replace(found, step=found.step.model_copy(update={"expect": Expect(one_row=True)}))
        return found
    index = recording.index_of(reading.page)
    page, place = recording.page_after(index), {"label": reading.label} if reading.label else {"line": reading.line}
    text = read_value(page, **filled(place, scope, recording.today))
    if SELECTS.found_in(unquoted_words(recording.request)) and _names_a_row(reading.label, page, recording.request):
        raise Unproved(f'"{reading.label}" names a row that the request does not')
    kind = {} if kind_of(text) == "text" else {"kind": kind_of(text)}
    return ProvedReading(
        index, Do(do=reading_tools.read_value.name, keep_as=reading.name, report=False, **place, **kind), PageText(text)
    )


def _is_taken_for_one(reading: ProposedReading, proposal: Proposal) -> bool:
    """Whether only the reading's first row is used, while nothing says which of several should come first."""
    slots = SLOT.findall(" ".join([proposal.answer, *(use.new for use in proposal.uses)]))
    uses = [(name, function) for name, function in slots if name.partition(".")[0] == reading.name]
    is_each_a_cell = all("." in name and function.strip() in ("", "number") for name, function in uses)
    return bool(uses) and is_each_a_cell and not (reading.sort or reading.top)


def _names_a_row(label: str, page: Snapshot, request: str) -> bool:
    """Whether the label is a row's name that the request does not give.

    Only a table with a header has such rows: one with none lists the properties of a single thing.
    """
    tables = [each for each in page.lists if each.key == "table" and not each.columns[0].startswith("column")]
    names = [row.get(table.columns[0], "") for table in tables if len(table.rows) > 1 for row in table.rows]
    return any(tokens(name) == tokens(label) != () for name in names) and not mentions(request, label)


def _columns(reading: ProposedReading, proposal: Proposal) -> list[str]:
    """Return the columns that a reading asks for and that its slots use. None, meaning all, for a whole table."""
    names = [reading.name, "item"] if proposal.loop and proposal.loop.over == reading.name else [reading.name]
    slots = SLOT.findall(" ".join([proposal.answer, *(use.new for use in proposal.uses)]))
    if not reading.columns and ((reading.name, "") in slots or reading.save_as):
        return []
    used = [column for name, _, column in (written.partition(".") for written, _ in slots) if name in names]
    implied = {""}
    if reading.group_by:
        implied.add(COUNT)
    elif LINK not in reading.columns:
        implied.add(LINK)
    return [name for name in dict.fromkeys([*reading.columns, *used]) if name not in implied]


def _rows(reading: ProposedReading, columns: list[str], recording: Recording, scope: Json) -> ProvedReading:
    if not (named := list_called(reading.list_id, recording.moves)):
        raise Unproved(f"there is no list {reading.list_id}")
    index, recorded = named
    page, today = recording.page_after(index), recording.today
    where = [reading.where] if isinstance(reading.where, str) else reading.where
    names_a_column = columns or where or reading.sort or reading.group_by
    is_only_counted = not names_a_column and not reading.save_as
    if is_only_counted and recorded.key != "table":  # or "No results" in the rows' place would count as one
        columns = [name for name in recorded.columns if name != LINK and all(name in row for row in recorded.rows)]
    written = Query(
        source=recorded.key, columns=columns, where=where, **reading.model_dump(include={"group_by", "sort", "top"})
    )
    query = Query.model_validate(filled(written.model_dump(), scope, today))
    if not _is_meant(query, page, recorded):
        written, query = (each.model_copy(update={"under": recorded.under}) for each in (written, query))
    if not _is_meant(query, page, recorded):
        raise Unproved(f"nothing tells the list {reading.list_id} from another")
    rows = run_query(query, recorded, page.language, today)
    for condition in written.filters:
        _check_condition(condition, recorded, rows, recording)
    whole = run_query(query.model_copy(update={"columns": []}), recorded, page.language, today).rows
    export = {"save_as": reading.save_as} if _is_exported(reading.save_as, rows, recording) else {}
    step = Do(
        do=reading_tools.read_rows.name,
        keep_as=reading.name,
        report=False,
        **written.model_dump(exclude_defaults=True),
        **export,
    )
    narrowing = [
        as_written
        for as_written, condition in zip(written.where, query.where, strict=True)
        if _leaves_a_row_out(condition, recorded, page.language, today)
    ]
    return ProvedReading(index, step, rows, whole, recorded.rows, narrowing)


def _leaves_a_row_out(condition: str, recorded: RecordList, language: str, today: date) -> bool:
    try:
        return len(run_query(Query(where=[condition]), recorded, language, today).rows) < len(recorded.rows)
    except Unreadable:  # it holds only for the rows that the other conditions leave
        return False


def _is_meant(query: Query, page: Snapshot, recorded: RecordList) -> bool:
    try:
        return list_meant(query, page) == recorded
    except Unreadable:
        return False


def _check_condition(condition: Filter, recorded: RecordList, found: Rows, recording: Recording) -> None:
    """Raise if a condition has that day's year or names that day's winner.

    A column whose values repeat holds states or categories; in any other, a value is one record's name.
    """
    cells = [row.get(condition.column, "") for row in recorded.rows]
    picks_by_name = len(found.rows) == 1 and len(set(cells)) > max(len(cells) / 2, 1) and condition.test in ("=", "has")
    for value in (SLOT.sub("", choice) for choice in condition.choices):
        has_fixed_year = any(not amounts_in(year) & amounts_in(recording.request) for year in _YEAR.findall(value))
        is_winner = picks_by_name and mentions(recording.answer, value) and not mentions(recording.request, value)
        if has_fixed_year or (is_winner and SELECTS.found_in(unquoted_words(recording.request))):
            raise Unproved(f'the condition on "{value}" holds only for that day')


def _is_exported(path: str, rows: Rows, recording: Recording) -> bool:
    """Whether the task wrote that file. Raises unless it has these rows: a line for each, and a header."""
    if path not in recording.files:
        return False
    content = recording.files[path]
    is_each_there = all(any(mentions(content, cell) for cell in row.values()) for row in rows.rows)
    if not is_each_there or len(content.strip().splitlines()) != len(rows.rows) + 1:
        raise Unproved(f"{path} had other rows")
    return True
