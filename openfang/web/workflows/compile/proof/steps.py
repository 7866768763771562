"""Ties recorded steps to readings, and folds repeated ones into a loop, where the recording bears that out."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from openfang.core.actions import Fingerprint
from openfang.core.data import Json
from openfang.core.snapshot import LINK, Row
from openfang.core.text import one_line
from openfang.web.evidence.figures import amounts_in
from openfang.web.readings.rows import Rows
from openfang.web.readings.values import kind_of
from openfang.web.workflows.compile.model_choices import address_of, is_about_row, is_in_one_row
from openfang.web.workflows.compile.moves import Move
from openfang.web.workflows.compile.proof.record_pages import generalise_record_pages
from openfang.web.workflows.compile.proof.recording import ProvedReading, Recording, Unproved
from openfang.web.workflows.compile.proposal import ProposedLoop, Use
from openfang.web.workflows.format import Do
from openfang.web.workflows.parameters import filled, slot, slots_in

ITEM = "item"


class Steps:
    def __init__(self, recording: Recording, parameters: Mapping[str, str]) -> None:
        self.scope: Json = dict(parameters)
        self.found: dict[str, ProvedReading] = {}
        self._recording = recording
        self._aimed: dict[int, str] = {}  # the index of each move that acts on a reading's row, and that reading
        self._moves = [replace(move) for move in recording.moves]

    def add_reading(self, name: str, found: ProvedReading) -> None:
        self.found[name], self.scope[name] = found, found.value

    def make_loop(self, loop: ProposedLoop, uses: Sequence[Use]) -> None:
        """Mark the loop's moves and drop their repeats. Raises unless just the reading's rows each had their turn."""
        found = self.found.get(loop.over)
        if not found or not isinstance(found.value, Rows) or found.after >= min(loop.steps) - 1:
            raise Unproved("the loop is over no rows that were read before it")
        if not any(use.step in loop.steps and ITEM in dict(slots_in(use.new)).values() for use in uses):
            raise Unproved("no step of the loop uses its row")
        body = [self._move(number) for number in sorted(loop.steps)]
        others = [self._move(number) for number in loop.drop if number not in loop.steps]
        own, acted_on = _rows_acted_on(body, found.among), _rows_acted_on([*body, *others], found.among)
        if len(own) != 1 or len(acted_on) != len(found.whole) or any(row not in found.whole for row in acted_on):
            raise Unproved("the loop's rows are not those that were acted on")
        if _count_changes(others) != _count_changes(body) * (len(acted_on) - 1):
            raise Unproved("the steps that the loop drops do not repeat it")
        item = found.value.model_copy(update={"rows": [found.value.rows[found.whole.index(own[0])]]})
        self.add_reading(ITEM, replace(found, value=item, whole=own))
        for move in body:
            move.loop = loop.over
        for move in others:
            move.is_dropped = True

    def tie(self, use: Use) -> None:
        """Put a slot into a step. Raises unless the slot gives what the step used that day."""
        move = self._move(use.step)
        if move.is_dropped:
            return
        names = [name for _, name in slots_in(use.new) if name in self.found]
        if any(self.found[name].after >= use.step - 1 for name in names):
            raise Unproved(f"step {use.step} uses what is read only later")
        step = self._tied(move, use, names)
        if step.do != "fill":
            step = step.expecting(path=None)
        if step.cart:
            step = step.model_copy(update={"cart": step.cart.model_copy(update={"product": use.new})})
        move.step, move.is_tied = step, True
        if names and self.found[names[0]].whole and not move.fields_set:
            self._aimed[use.step - 1] = names[0]

    def tie_the_rest(self, name: str) -> None:
        """Tie to a reading each later step that acts on the row it chose, in case the proposal forgot one."""
        found = self.found[name]
        for number, move in enumerate(self._moves[found.after + 1 :], found.after + 2):
            if move.is_tied or move.is_dropped:
                continue
            target = move.step.target
            is_in_a_row = isinstance(target, Fingerprint) and "twins" in target.attributes
            if is_in_a_row and is_about_row(move, found.whole[0], found.among):
                own = found.value.rows[0] if isinstance(found.value, Rows) else {}
                column = next((column for column, cell in own.items() if cell in str(target)), None)
                if column is None:
                    raise Unproved(f"step {number} acts on the chosen row, and nothing ties it to the choice")
                self.tie(Use(step=number, new=slot(f"{name}.{column}")))

    def follow_the_rows(self) -> None:
        """Make the steps on each chosen row's own pages fit any row."""
        for index, name in self._aimed.items():
            generalise_record_pages(self._moves, index, name, self.found[name])

    def with_readings(self) -> list[Move]:
        moves = []
        for index, move in enumerate(self._moves):
            if not move.is_dropped:
                moves.append(move)
            for name, found in self.found.items():
                if found.after == index and name != ITEM:
                    moves.append(Move(found.step, move.url, move.url, "reads", has_effect=True, loop=move.loop))
        return moves

    def _move(self, number: int) -> Move:
        return self._moves[self._recording.index_of(number)]

    def _tied(self, move: Move, use: Use, names: Sequence[str]) -> Do:
        """Return the move's step with the slot in its arguments, in its address or in its target, whichever fits."""
        step, value = move.step, str(filled(use.new, self.scope, self._recording.today))
        source = self.found[names[0]] if names else None
        recorded = self._recording.moves[use.step - 1]
        if (arguments := _replaced(step.arguments, use, value)) != step.arguments:
            return step.model_copy(update=arguments)
        if source and source.whole and is_about_row(recorded, source.whole[0], source.among):
            link = source.whole[0].get(LINK)
            if link and address_of(move).startswith(link) and not move.commits:  # which holds on any page of the list
                return Do(do="navigate", url=slot(f"{names[0]}.{LINK}") + address_of(move).removeprefix(link))
            return _aimed_at_row(step, use.new, value, source)
        if isinstance(step.target, Fingerprint) and _is_same(old := use.old or step.target.name, value):
            return step.model_copy(update={"target": step.target.tied_to(name=step.target.name.replace(old, use.new))})
        raise Unproved(f'step {use.step} did not use "{one_line(value, 60)}"')


def _rows_acted_on(moves: Sequence[Move], rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if any(is_about_row(move, row, rows) for move in moves)]


def _count_changes(moves: Sequence[Move]) -> int:
    return len([move for move in moves if move.commits])


def _aimed_at_row(step: Do, new: str, value: str, source: ProvedReading) -> Do:
    target, row = step.target, source.whole[0]
    if not isinstance(target, Fingerprint) or not is_in_one_row(value, source.among) or value == row.get(LINK):
        raise Unproved(f'"{one_line(value, 60)}" does not tell its row from the others')
    if value in target.name:
        return step.model_copy(update={"target": target.tied_to(name=target.name.replace(value, new))})
    if target.name in row.values() and is_in_one_row(target.name, source.among):
        raise Unproved(f'the control "{target.name}" is that row\'s alone')
    return step.model_copy(update={"target": target.tied_to(near=new)})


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
