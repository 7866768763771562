"""What a proposal is proved against."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from openfang.core.errors import OpenFangError
from openfang.core.snapshot import Row, Snapshot
from openfang.web.readings.rows import Rows
from openfang.web.workflows.compile.moves import Move
from openfang.web.workflows.format import Do
from openfang.web.workflows.parameters import PageText


class Unproved(OpenFangError):
    """The proposal does not hold on the recorded pages."""


@dataclass(frozen=True)
class Recording:
    moves: Sequence[Move]
    request: str
    answer: str
    today: date
    files: Mapping[str, str]  # what the task wrote, by path

    def index_of(self, number: int) -> int:
        if not 0 < number <= len(self.moves):
            raise Unproved(f"there is no step {number}")
        return number - 1

    def page_after(self, index: int) -> Snapshot:
        """Return the page after a step. One that only read, or changed nothing, left the page of the step before."""
        for move in reversed(self.moves[: index + 1]):
            if move.page:
                return move.page
            if move.changes_url:
                break
        raise Unproved(f"step {index + 1} has no recorded page")


@dataclass(frozen=True)
class ProvedReading:
    """A reading, run on its recorded page."""

    after: int  # the index of the move whose page it reads
    step: Do
    value: PageText | Rows
    whole: Sequence[Row] = ()  # the rows that it found, with all their cells
    among: Sequence[Row] = ()  # all rows of their list
    narrowing: Sequence[str] = ()  # its conditions that left one of those out
