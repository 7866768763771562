"""Takes a model's proposal only if, run on the recorded pages, it does what was done and says what was said."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from openfang.agent.evidence.figures import amounts_in
from openfang.core.actions import Fingerprint
from openfang.core.data import Json
from openfang.core.errors import OpenFangError
from openfang.core.figures import NUMBER
from openfang.core.snapshot import LINK, RecordList, Row, Snapshot
from openfang.core.text import one_line
from openfang.web.readings.columns import Unreadable
from openfang.web.readings.dates import dates_in
from openfang.web.readings.rows import COUNT, Query, Rows, list_meant, run_query
from openfang.web.readings.values import kind_of, labelled_values, read_value
from openfang.web.scene.lexicon import tokens
from openfang.workflows.choices import address_of, is_about_row, mentions
from openfang.workflows.model import Do, Result
from openfang.workflows.moves import Move
from openfang.workflows.parameters import SLOT, PageText, filled, slot, worded
from openfang.workflows.proposal import Proposal, ProposedLoop, ProposedReading, Use, list_called

_NUMBER_WORDS = ("no none nothing zero", "one a an only", "two both", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")  # fmt: skip
_VERDICT = re.compile(r"(?i)\W*(?:yes|no|ja|nein|oui|non|sí|sì|да|нет)\s*[,.:!—-]")


class Unproved(OpenFangError):
    """The proposal does not hold on the recorded pages."""


@dataclass(frozen=True)
class Proved:
    moves: list[Move]
    result: Result
    parameters: Json


@dataclass(frozen=True)
class _Found:
    """A reading, run on its recorded page."""

    after: int  # the index of the move whose page it reads
    step: Do
    value: PageText | Rows
    whole: Sequence[Row] = ()  # the rows that it found, with all their cells
    among: Sequence[Row] = ()


def prove(proposal: Proposal, moves: Sequence[Move], request: str, answer: str, today: date) -> Proved:
    """Raises Unproved, or the error of a reading or a slot."""
    return _Proof(proposal, moves, request, answer, today).proved()


class _Proof:
    def __init__(self, proposal: Proposal, moves: Sequence[Move], request: str, answer: str, today: date) -> None:
        self._proposal, self._request, self._answer, self._today = proposal, request, answer, today
        self._recorded = list(moves)
        self._moves = [replace(move) for move in moves]
        self._found: dict[str, _Found] = {}
        self._scope: Json = dict(proposal.parameters)

    def proved(self) -> Proved:
        proposal = self._proposal
        if strange := [value for value in proposal.parameters.values() if not mentions(self._request, value)]:
            raise Unproved(f'the parameter "{strange[0]}" is not in the request')
        for reading in sorted(proposal.readings, key=lambda each: each.page or len(self._moves)):
            found = self._rows(reading) if reading.list_id else self._value(reading)
            self._found[reading.name], self._scope[reading.name] = found, found.value
        if proposal.loop:
            self._enter(proposal.loop)
        for use in proposal.uses:
            self._tie(use)
        if proposal.answer:
            self._check_answer(proposal.answer)
        result = Result(answer=proposal.answer or None, when_empty=proposal.when_empty or None)
        return Proved(self._with_readings(), result, dict(proposal.parameters))

    # Readings

    def _value(self, reading: ProposedReading) -> _Found:
        page = self._move(reading.page).page
        if page is None:
            raise Unproved(f"step {reading.page} has no recorded page")
        where = {"label": reading.label} if reading.label else {"line": reading.line}
        text = read_value(page, **filled(where, self._scope, self._today))
        self._refuse_winner(reading.label or reading.line.replace("*", " "), page)
        kind = {} if kind_of(text) == "text" else {"kind": kind_of(text)}
        step = Do(do="read_value", keep_as=reading.name, report=False, **where, **kind)
        return _Found(reading.page - 1, step, PageText(text))

    def _refuse_winner(self, label: str, page: Snapshot) -> None:
        """A row's name that the request does not give is that day's winner, and no label."""
        firsts = [
            row.get(each.columns[0], "")
            for each in page.lists
            if each.key == "table" and len(each.rows) > 1 and not each.columns[0].startswith("column")
            for row in each.rows
        ]
        if any(tokens(first) == tokens(label) for first in firsts) and not mentions(self._request, label):
            raise Unproved(f'"{label}" names a row that the request does not')

    def _rows(self, reading: ProposedReading) -> _Found:
        if not (named := list_called(reading.list_id, self._recorded)):
            raise Unproved(f"there is no list {reading.list_id}")
        index, recorded = named
        page = self._recorded[index].page or Snapshot()
        written = Query(
            source=recorded.key,
            columns=[] if reading.group_by and not reading.columns else self._columns(reading),
            where=[reading.where] if isinstance(reading.where, str) else reading.where,
            **reading.model_dump(include={"group_by", "sort", "top"}),
        )
        query = Query.model_validate(filled(written.model_dump(), self._scope, self._today))
        if not _is_meant(query, page, recorded):
            written, query = (each.model_copy(update={"under": recorded.under}) for each in (written, query))
        if not _is_meant(query, page, recorded):
            raise Unproved(f"nothing tells the list {reading.list_id} from another")
        rows = run_query(query, recorded, page.language, self._today)
        self._check_conditions(written, recorded, rows)
        whole = run_query(query.model_copy(update={"columns": []}), recorded, page.language, self._today).rows
        step = Do(do="read_rows", keep_as=reading.name, report=False, **written.model_dump(exclude_defaults=True))
        return _Found(index, step, rows, whole, recorded.rows)

    def _columns(self, reading: ProposedReading) -> list[str]:
        """Those that it asks for, and those that its slots use."""
        proposal = self._proposal
        names = {reading.name, *(["item"] if proposal.loop and proposal.loop.over == reading.name else [])}
        slots = SLOT.findall(" ".join([proposal.answer, *(use.new for use in proposal.uses)]))
        used = [column for name, _, column in (each.partition(".") for each, _ in slots) if name in names]
        if not reading.columns and (slot(reading.name) in proposal.answer.replace(" ", "")):
            return []
        return [
            name
            for name in dict.fromkeys([*reading.columns, *used])
            if name not in ("", LINK) and not (reading.group_by and name == COUNT)
        ]

    def _check_conditions(self, written: Query, recorded: RecordList, found: Rows) -> None:
        for condition in written.filters:
            for value in (SLOT.sub("", choice) for choice in condition.choices):
                is_fixed_date = re.search(r"(?:19|20)\d\d", value) and not amounts_in(value) <= amounts_in(
                    self._request
                ) | set(range(32))
                is_own_name = (
                    len(found.rows) == 1 < len(recorded.rows) and condition.test in ("=", "has") and len(value) > 3
                )
                is_winner = is_own_name and value.lower() in self._answer.lower() and not mentions(self._request, value)
                if is_fixed_date or (is_winner and not self._is_a_state(value, condition.column, recorded)):
                    raise Unproved(f'the condition on "{value}" holds only for that day')

    def _is_a_state(self, value: str, column: str, recorded: RecordList) -> bool:
        """A column whose values repeat holds states or categories, and not the names of records."""
        cells = [row.get(column, "") for row in recorded.rows]
        return len(set(cells)) <= len(cells) / 2

    # Steps

    def _move(self, number: int) -> Move:
        if not 0 < number <= len(self._moves):
            raise Unproved(f"there is no step {number}")
        return self._moves[number - 1]

    def _enter(self, loop: ProposedLoop) -> None:
        """Each row that the reading finds must have had its turn, and no other."""
        found = self._found.get(loop.over)
        if not found or not isinstance(found.value, Rows) or found.after >= min(loop.steps) - 1:
            raise Unproved("the loop is over no rows that were read before it")
        body, others = (
            [self._move(n) for n in sorted(loop.steps)],
            [self._move(n) for n in loop.drop if n not in loop.steps],
        )

        def rows_of(moves: Sequence[Move]) -> list[Row]:
            return [row for row in found.among if any(is_about_row(move, row, found.among) for move in moves)]

        own, acted_on = rows_of(body), rows_of([*body, *others])
        if len(own) != 1 or len(acted_on) != len(found.whole) or any(row not in found.whole for row in acted_on):
            raise Unproved("the loop's rows are not those that were acted on")
        writes = [move.wrote for move in body].count(True)
        if [move.wrote for move in others].count(True) != writes * (len(acted_on) - 1):
            raise Unproved("the steps that the loop drops do not repeat it")
        item = found.value.model_copy(update={"rows": [found.value.rows[list(found.whole).index(own[0])]]})
        self._found["item"], self._scope["item"] = replace(found, value=item, whole=own), item
        for move in body:
            move.loop = loop.over
        for move in others:
            move.is_dropped = True
        if not any("item." in use.new and use.step in loop.steps for use in self._proposal.uses):
            raise Unproved("no step of the loop uses its row")

    def _tie(self, use: Use) -> None:
        move, value = self._move(use.step), str(filled(use.new, self._scope, self._today))
        sources = [
            self._found[name] for each, _ in SLOT.findall(use.new) if (name := each.partition(".")[0]) in self._found
        ]
        if any(source.after >= use.step - 1 for source in sources):
            raise Unproved(f"step {use.step} uses what is read only later")
        if move.is_dropped:
            return
        if (arguments := _replaced(move.step.arguments, use, value)) != move.step.arguments:
            move.step = move.step.model_copy(update=arguments)
        elif (
            sources
            and sources[0].whole
            and is_about_row(self._recorded[use.step - 1], sources[0].whole[0], sources[0].among)
        ):
            move.step = self._aimed_at_row(move, use.new, value, sources[0])
        elif isinstance(move.step.target, Fingerprint) and _is_same(use.old or move.step.target.name, value):
            name = move.step.target.name
            move.step = move.step.model_copy(
                update={"target": move.step.target.tied_to(name=name.replace(use.old or name, use.new))}
            )
        else:
            raise Unproved(f'step {use.step} did not use "{one_line(value, 60)}"')
        if move.step.do != "fill":
            move.step = move.step.model_copy(update={"expect": move.step.expect.model_copy(update={"path": None})})
        if move.step.cart:
            move.step = move.step.model_copy(update={"cart": move.step.cart.model_copy(update={"product": use.new})})
        move.is_tied = True

    def _aimed_at_row(self, move: Move, new: str, value: str, source: _Found) -> Do:
        """A link is opened by its address, which holds on whichever page of the list its row is."""
        step, row, target = move.step, source.whole[0], move.step.target
        name = next(each for each, _ in SLOT.findall(new)).partition(".")[0]
        if address_of(move) == row.get(LINK) and not move.commits:
            return Do(do="navigate", url=slot(f"{name}.{LINK}"))
        is_unique = [value in each.values() for each in source.among].count(True) == 1
        if not isinstance(target, Fingerprint) or not is_unique or value == row.get(LINK):
            raise Unproved(f'"{one_line(value, 60)}" does not tell its row from the others')
        if value in target.name:
            return step.model_copy(update={"target": target.tied_to(name=target.name.replace(value, new))})
        if (
            any(tokens(cell) == tokens(target.name) for cell in row.values())
            and target.role == "link"
            and "twins" not in target.attributes
        ):
            raise Unproved(f'the link "{target.name}" is that row\'s alone')
        return step.model_copy(update={"target": target.tied_to(near=new)})

    def _with_readings(self) -> list[Move]:
        moves = []
        for index, move in enumerate(self._moves):
            moves += [] if move.is_dropped else [move]
            for name, found in self._found.items():
                if found.after == index and name != "item":
                    moves.append(Move(found.step, move.url, move.url, effect="reads", has_effect=True, loop=move.loop))
        return moves

    # The answer

    def _check_answer(self, template: str) -> None:
        given = worded(template, self._scope, self._today)
        if not given.values and given.rows is None:
            raise Unproved("the answer uses nothing that was read")
        if wrong := [value for value in given.values.values() if not self._was_said(value)]:
            raise Unproved(f'the reading gives "{one_line(wrong[0], 60)}", which the answer did not say')
        for row in given.rows or []:
            if not any(self._was_said(cell) for name, cell in row.items() if name != LINK and cell):
                raise Unproved(
                    f'the reading gives a row that the answer did not: "{one_line(" ".join(row.values()), 60)}"'
                )
        fixed = SLOT.sub(" ", template)
        if _VERDICT.match(fixed) or not amounts_in(fixed) <= amounts_in(self._request):
            raise Unproved("the answer's own words hold only for that day")
        self._check_facts(fixed, given.text)

    def _check_facts(self, fixed: str, whole: str) -> None:
        """No cell stands in the answer's own words, and no value that the request names is left out."""
        for found in self._found.values():
            cells = [cell for row in found.whole[:1] for cell in row.values() if len(cell) > 3]
            if stuck := [
                cell
                for cell in cells
                if mentions(fixed, cell)
                and not mentions(self._request, cell)
                and [cell in row.values() for row in found.among].count(True) == 1
            ]:
                raise Unproved(f'"{one_line(stuck[0], 60)}" stands in the answer as fixed words')
            page = self._recorded[found.after].page or Snapshot()
            for label, value in labelled_values(page) if isinstance(found.value, PageText) else ():
                is_asked = len(label) > 3 and mentions(self._request, label) and not mentions(self._request, value)
                is_line = f"{label}: {value}" in page.lines
                if is_asked and is_line and mentions(self._answer, value) and not mentions(whole, value):
                    raise Unproved(f'the answer leaves out "{label}"')

    def _was_said(self, value: str) -> bool:
        if mentions(self._answer, value) or value in self._answer or not value.strip():
            return True
        if days := list(dates_in(value)):
            return any(set(days[0].readings) & set(said.readings) for said in dates_in(self._answer))
        if value.isdecimal() and int(value) < len(_NUMBER_WORDS):
            is_listed = int(value) == len(re.findall(r"(?m)^\s*(?:[-*]|\d+\.) ", self._answer))
            return is_listed or not set(_NUMBER_WORDS[int(value)].split()).isdisjoint(tokens(self._answer))
        numbers = NUMBER.findall(value)
        return kind_of(value) == "number" and bool(numbers) and bool(amounts_in(numbers[0]) & amounts_in(self._answer))


def _is_meant(query: Query, page: Snapshot, recorded: RecordList) -> bool:
    try:
        return list_meant(query, page) == recorded
    except Unreadable:
        return False


def _is_same(recorded: str, value: str) -> bool:
    is_same_number = kind_of(recorded) == "number" == kind_of(value) and amounts_in(recorded) == amounts_in(value)
    has_same_unit = re.sub(r"[\d.,\s]", "", recorded) == re.sub(r"[\d.,\s]", "", value)
    return recorded.strip() == value.strip() or (is_same_number and has_same_unit)


def _replaced(argument: Any, use: Use, value: str) -> Any:
    if isinstance(argument, dict):
        return {name: _replaced(inner, use, value) for name, inner in argument.items()}
    if not isinstance(argument, str):
        return argument
    if _is_same(argument, value):
        return use.new
    old = use.old if use.old and _is_same(use.old, value) else value
    return re.sub(rf"(?<![\w{{]){re.escape(old)}(?![\w}}])", lambda _: use.new, argument) if old else argument
