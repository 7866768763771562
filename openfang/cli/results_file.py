"""The results file of `run --each`. It is also the journal that lets a second run go on.

While a batch runs, each change is one more line at the file's end, and a row's last line counts. At the end the file is
written again with one line a row.
"""

import csv
import io
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from openfang.cli.rows import InputRow
from openfang.client import Failed
from openfang.core.spreadsheet import csv_text
from openfang.system.files import write_atomically
from openfang.system.text_files import decode, read_bytes

MAX_BYTES = 500_000_000  # two lines and a confirmation for each row of the largest file
OUTCOME = ("status", "confirmation", "task_id", "row_key")
SETTLED = ("done", "check")  # never run again; "check" sent a form and then failed
_HEADER = re.compile(r'(?im)^.*status[" ]*([,;\t|])[" ]*confirmation\W+task_id\W+row_key.*$')
_KEY = re.compile(r"k[0-9a-f]{8}-\d+-[0-9a-f]{16}|r[0-9a-f]{16}-\d+")


@dataclass
class RowResult:
    """One row, and what came of it. A row that has left the CSV has no cells."""

    row: InputRow
    row_key: str
    status: str = "not run"
    confirmation: str = ""
    task_id: str = ""

    @property
    def outcome(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in OUTCOME}


class Results:
    def __init__(self, path: Path, columns: Sequence[str]) -> None:
        self._path, self._columns = path, columns

    def write(self, entries: Iterable[RowResult]) -> None:
        write_atomically(self._path, "\ufeff" + csv_text([[*self._columns, *OUTCOME], *map(self._line, entries)]))

    def append(self, entry: RowResult) -> None:
        """Add the entry's line, which is on the disk when this returns."""
        with self._path.open("ab") as file:
            file.write(csv_text([self._line(entry)]).encode())
            file.flush()
            os.fsync(file.fileno())

    def _line(self, entry: RowResult) -> list[str]:
        return [*(entry.row.get(name, "") for name in self._columns), *entry.outcome.values()]


def read_results(path: Path) -> list[RowResult]:
    """Read the rows that a task was started for, from a file that a spreadsheet may have saved or a crash cut short."""
    if not path.exists():
        return []
    text = decode(read_bytes(path, MAX_BYTES), str(path), errors="replace").text  # the keys are ASCII
    if not (found := _HEADER.search(text)):
        raise Failed(
            f"{path} exists and is no results file of ours, which has the columns {', '.join(OUTCOME)} side by side. "
            "Put those back if it was edited; else move it, or give --results.",
            2,
        )
    reader = csv.reader(io.StringIO(text[found.start() :]), delimiter=found[1], skipinitialspace=found[1] != "\t")
    try:
        header, *lines = [[cell.strip() for cell in cells] for cells in reader if any(cells)]
    except csv.Error as error:
        raise Failed(f"{path} is damaged: {error}.", 2) from None
    if not (ends := [index for index, name in enumerate(header, 1) if name.lower() == "row_key"]):
        raise Failed(f"{path} is damaged: its header cannot be read.", 2)
    start = ends[-1] - len(OUTCOME)
    entries: dict[str, RowResult] = {}
    for cells in lines:
        status, confirmation, task_id, key = (cells + [""] * len(header))[start : ends[-1]]
        if _KEY.fullmatch(key):
            row = {name: cell for name, cell in zip(header[:start], cells, strict=False) if name}
            entries[key] = RowResult(row if any(row.values()) else {}, key, status.lower(), confirmation, task_id)
        elif _is_damaged(cells, status, is_torn=cells is lines[-1] and not text.endswith("\n")):
            raise Failed(
                f"{path} is damaged, so I cannot tell whether this row was sent: {', '.join(cells)[:200]}. "
                "Mend that line, or delete it to send the row again.",
                2,
            )
    return [entry for entry in entries.values() if entry.task_id or entry.status in SETTLED]


def _is_damaged(cells: list[str], status: str, *, is_torn: bool) -> bool:
    """Whether a line with no valid key may still tell of a row that was sent.

    One that a crash cut short does not: it was never acted on, or follows one that names the row's task.
    """
    has_outcome = status.lower() in (*SETTLED, "started", "waiting") or any(map(_KEY.search, cells))
    return has_outcome and not is_torn
