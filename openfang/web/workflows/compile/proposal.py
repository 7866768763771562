"""The one question that saving puts to a model: which readings and loops would give today's result on another day."""

import json
import re
from collections.abc import Iterator, Sequence

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from openfang.core.snapshot import LINK, RecordList, Row, Snapshot
from openfang.core.text import one_line
from openfang.web.evidence.figures import amounts_in
from openfang.web.readings.values import labelled_values
from openfang.web.workflows.compile.model_choices import MAX_ROWS_SEARCHED, is_about_row, mentions
from openfang.web.workflows.compile.moves import Move
from openfang.web.workflows.wording import in_words

MAX_PAGES, MAX_LISTS, MAX_ROWS, MAX_COLUMNS, MAX_VALUES, MAX_LINES = 6, 5, 6, 14, 25, 12

QUESTION = """The steps above did this request, on {today}: {request}
The answer was: {answer}

They will be replayed on other days, on other data, with no model. Reply with one JSON object that makes the replay \
right. Leave out the keys that you do not need.

"readings": what to read, each with a "name" and one of
- "list": its id, and any of "where", "group_by", "sort", "top", "columns", "save_as" (a CSV file). "where" lists \
conditions "COLUMN OP VALUE", with OP one of = != > >= < <= has lacks in, and a|b for either: "Amount > 50", \
"Date in this month", "Due < today". "sort": "-Amount" puts the largest or newest first. "group_by" gives a row for \
each value, with the column "count" and the sums of the other "columns". A list is read over all its pages, and its \
column "link" is where a row leads. A condition on "tag" also sees "tag 2".
- "page": a step's number, and "label": one of its labels, the least tied to today's value; or "line": a line \
there, with * for the value and # for any other number. A value that is missing fails the replay, so read a list \
where its row may be absent.
"answer": its wording, with a slot for every fact that can change: {{{{name}}}} (a value, or rows as a table), \
{{{{name.COLUMN}}}} (of the first row), {{{{name|count}}}}, {{{{name.COLUMN|sum}}}}, |average, |list. Give what the \
request asks for, using only facts that the answer gave, and words that stay true whatever the data: no yes, no or \
verdict. Leave it out if the request only asks for something to be done. "when_empty": the answer when no \
row fits, which also stops the steps that need one.
"uses": [{{"step": 4, "new": "{{{{name.COLUMN}}}}"}}] for each step whose record, address or text was taken from a \
page and not from the request. For a record, "new" is a cell that only its row has, or its link. For a part of a \
text or an address, also give that part as "old". Add |number for bare digits. Dates are slots too: \
{{{{today-7|%d.%m.%Y}}}}, {{{{this month|%Y-%m}}}}, {{{{end of last week}}}}.
"loop": {{"over": a reading's name, "steps": the numbers of the steps for one row, "drop": those that repeated them \
for other rows}} if something is to be done for every row that fits, even if only one did. In its steps, "uses" \
gives the row as {{{{item.COLUMN}}}}.
"parameters": {{"name": "value"}} for values of the request that conditions and the answer use as {{{{name}}}}.
Every filter must hold for any data, also for blank, zero and negative values.
"needs_model": the reason, if this cannot be done without judgement. A wrong replay is much worse than that."""


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class ProposedReading(_Part):
    name: str = Field(pattern=r"^\w+$")
    list_id: str = Field(default="", alias="list")
    page: int = 0
    label: str = ""
    line: str = ""
    where: list[str] | str = Field(default_factory=list)
    columns: list[str] = Field(default_factory=list)
    group_by: str = ""
    sort: str = ""
    top: int = Field(default=0, ge=0)
    save_as: str = ""


class Use(_Part):
    step: int
    new: str
    old: str = ""


class ProposedLoop(_Part):
    over: str
    steps: list[int] = Field(min_length=1)
    drop: list[int] = Field(default_factory=list)


class Proposal(_Part):
    readings: list[ProposedReading] = Field(default_factory=list)
    answer: str = ""
    when_empty: str = ""
    uses: list[Use] = Field(default_factory=list)
    loop: ProposedLoop | None = None
    parameters: dict[str, str] = Field(default_factory=dict)
    needs_model: str = ""


def parse_proposal(text: str) -> Proposal | None:
    """Parse a model's reply, mending broken JSON. None if it is no proposal."""
    import json_repair  # slow to import

    written = re.search(r"\{.*\}", text[:20_000], re.DOTALL)
    found = json_repair.loads(written[0]) if written else None
    try:
        return Proposal.model_validate(_without_nulls(found)) if isinstance(found, dict) else None
    except ValidationError:
        return None


def _without_nulls(value: object) -> object:
    """Drop the keys whose value is null or false, which models write for "not needed"."""
    if isinstance(value, dict):
        return {key: _without_nulls(inner) for key, inner in value.items() if inner is not None and inner is not False}
    return [_without_nulls(inner) for inner in value] if isinstance(value, list) else value


def list_called(list_id: str, moves: Sequence[Move]) -> tuple[int, RecordList] | None:
    """Find the list with an id such as L3.1, and the index of the step whose page has it."""
    match = re.fullmatch(r"(?i)L(\d+)\.(\d+)", list_id.strip())
    if not match:
        return None
    step_index, list_index = int(match[1]) - 1, int(match[2]) - 1
    page = moves[step_index].page if 0 <= step_index < len(moves) else None
    if page and 0 <= list_index < len(page.lists):
        return step_index, page.lists[list_index]
    return None


def steps_and_pages(moves: Sequence[Move], request: str, answer: str) -> str:
    """Describe the steps to a model, with what of their pages the answer or a later step may have come from."""
    typed = [move.step.arguments.get(name, "") for move in moves if not move.signs_in for name in ("text", "values")]
    entered = " ".join(map(str, typed))
    looks = [(index, move.page) for index, move in enumerate(moves) if move.page]
    distinct = {page.model_dump_json(include={"lines", "lists"}): index for index, page in reversed(looks)}
    weighed = sorted(distinct.values(), key=lambda index: -_weight(moves, index, f"{answer} {entered}"))
    lines = []
    for index, move in enumerate(moves):
        leads_to = f" -> {move.url}" if move.changes_url else ""
        lines.append(f"Step {index + 1}: {in_words(move.step)}{leads_to}")
        if move.page and index in weighed[:MAX_PAGES]:
            lines += _page_in_short(move.page, index, moves[index + 1 :], request, f"{answer} {entered}")
    return "\n".join(lines)


def _weight(moves: Sequence[Move], index: int, used: str) -> float:
    """Rank a page for showing: one that the next step chose from, the first and the last, then by what it explains."""
    page = moves[index].page or Snapshot()
    weight = len(amounts_in("\n".join(page.lines)) & amounts_in(used))
    if any(_rows_acted_on(found, moves[index + 1 : index + 2]) for found in page.lists):
        weight += 100
    if index in (0, len(moves) - 1):
        weight += 50
    return weight - index / 1000


def _rows_acted_on(found: RecordList, later: Sequence[Move]) -> list[Row]:
    rows = found.rows[:MAX_ROWS_SEARCHED]
    return [row for row in rows if any(is_about_row(move, row, rows) for move in later if move.effect == "page")]


def _page_in_short(page: Snapshot, index: int, later: Sequence[Move], request: str, used: str) -> Iterator[str]:
    def rank(entry: tuple[int, RecordList]) -> tuple[bool, bool, bool, int]:
        found = entry[1]
        is_quoted = any(_is_used(cell, used) for row in found.rows for cell in _cells(row).values())
        size = len(found.rows) * min(len(found.columns), 6)
        return bool(_rows_acted_on(found, later[:1])), found.key == "table", is_quoted and size > 5, size

    numbered = [entry for entry in enumerate(page.lists, 1) if not entry[1].is_layout]
    for number, found in sorted(sorted(numbered, key=rank, reverse=True)[:MAX_LISTS], key=lambda entry: entry[0]):
        yield f'  List L{index + 1}.{number} under "{found.under}", {len(found.rows)} rows, such as:'
        yield from _rows_in_short(found, later, used)
    labelled = [pair for pair in labelled_values(page) if _is_used(pair[1], used) or mentions(request, pair[0])]
    marked = [(mark, text) for mark, text in page.marks.items() if _is_used(text, used)]
    for values in (list(dict.fromkeys(labelled)), marked):
        if values:
            yield "  Labels: " + "; ".join(f'"{label}" = "{one_line(text, 60)}"' for label, text in values[:MAX_VALUES])
    if lines := [line for line in dict.fromkeys(page.lines) if _is_used(line, used) and len(line.split()) > 1]:
        yield "  Lines: " + json.dumps([one_line(line, 200) for line in lines[:MAX_LINES]], ensure_ascii=False)


def _rows_in_short(found: RecordList, later: Sequence[Move], used: str) -> Iterator[str]:
    """Yield the first rows, and those that were acted on or quoted, in the page's order."""
    by_use = sorted(found.rows, key=lambda row: -len([cell for cell in _cells(row).values() if _is_used(cell, used)]))
    wanted = [*found.rows[:2], *_rows_acted_on(found, later)[:2], *by_use]
    shown = list({json.dumps(row): row for row in wanted}.values())[:MAX_ROWS]
    for row in [row for row in found.rows if row in shown][:MAX_ROWS] or [dict.fromkeys(found.columns, "")]:
        cells = {name: one_line(cell, 70) for name, cell in list(_cells(row).items())[:MAX_COLUMNS]}
        yield "    " + json.dumps(cells | ({LINK: row[LINK]} if LINK in row else {}), ensure_ascii=False)


def _cells(row: Row) -> Row:
    return {name: cell for name, cell in row.items() if name != LINK}


def _is_used(text: str, used: str) -> bool:
    return (len(text) > 2 and mentions(used, text)) or bool(amounts_in(text) & amounts_in(used))
