"""Which row of a CSV is which row of an earlier run."""

import hashlib
import json
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from openfang.cli.grid import column_key
from openfang.cli.results_file import SETTLED, RowResult
from openfang.cli.rows import InputRow
from openfang.core.spreadsheet import csv_text

_BY_VALUES_ALONE = "r"  # begins the keys that 0.1.0 stored: a digest of a row's sorted values, with no task or column


@dataclass(frozen=True)
class Job:
    """What is done for each row. A row is known by this, and by its values in the columns that this uses."""

    task: str
    url: str | None
    settings: dict[str, object]
    columns: Collection[str]  # as `column_key` gives them

    @property
    def key(self) -> str:
        address = (self.url or "").removeprefix("https://").rstrip("/")
        return "k" + _digest([" ".join(self.task.split()).rstrip("."), address, sorted(self.settings.items())])[:8]


def match_rows(
    job: Job, rows: Sequence[InputRow], earlier: Iterable[RowResult]
) -> tuple[list[RowResult], list[RowResult]]:
    """Return an entry for each row, with its earlier outcome; and the earlier entries that are of no row here."""
    unclaimed = {entry.row_key: entry for entry in earlier}
    entries, seen, prefix = [], Counter[str](), job.key
    for row in rows:
        digest = _digest(_values(row, job.columns))
        seen[digest] += 1
        key = f"{prefix}-{seen[digest]}-{digest}"
        entries.append(replace(unclaimed.pop(key), row=row) if key in unclaimed else RowResult(row, key))
    _claim_by_cells(job, entries, unclaimed)
    _claim_by_digest(entries, unclaimed)
    return entries, [_without_cells(entry) for entry in unclaimed.values()]


def _claim_by_cells(job: Job, entries: list[RowResult], unclaimed: dict[str, RowResult]) -> None:
    """Match rows by their cells where the keys cannot agree.

    Then the file is of 0.1.0, or the task uses every column, and one came or went.
    """
    prefixes = (job.key, _BY_VALUES_ALONE)
    stored = [entry for entry in unclaimed.values() if entry.row and entry.row_key.startswith(prefixes)]
    if not stored:
        return
    shared = set(job.columns) & set(map(column_key, stored[0].row))
    if job.columns and not shared:
        return
    by_cells: defaultdict[str, deque[RowResult]] = defaultdict(deque)
    for entry in stored:
        by_cells[_as_written(entry.row, shared)].append(entry)
    for entry in filter(_is_new, entries):
        if alike := by_cells.get(_as_written(entry.row, shared)):
            _take_over(entry, unclaimed.pop(alike.popleft().row_key))
            added = [name for name, _ in _values(entry.row, set(job.columns) - shared)]
            if added and entry.status in SETTLED:
                entry.status, entry.confirmation = "check", f"It was sent before the column {added[0]!r} was added."


def _claim_by_digest(entries: list[RowResult], unclaimed: dict[str, RowResult]) -> None:
    """Match by their key those rows of 0.1.0 whose cells are gone from the results, or were reformatted."""
    by_digest: defaultdict[str, deque[RowResult]] = defaultdict(deque)
    for key, stored in unclaimed.items():
        if key.startswith(_BY_VALUES_ALONE) and not key.startswith(_digest_of_values(stored.row)):
            by_digest[key.partition("-")[0]].append(stored)
    if not by_digest:
        return
    for entry in filter(_is_new, entries):
        if alike := by_digest.get(_digest_of_values(entry.row)):
            _take_over(entry, unclaimed.pop(alike.popleft().row_key))


def _is_new(entry: RowResult) -> bool:
    return entry.status == "not run"


def _take_over(entry: RowResult, stored: RowResult) -> None:
    entry.status, entry.confirmation, entry.task_id = stored.status, stored.confirmation, stored.task_id


def _without_cells(entry: RowResult) -> RowResult:
    """Drop an entry's cells, unless its key is of 0.1.0 and so does not say which value was in which column."""
    return entry if entry.row_key.startswith(_BY_VALUES_ALONE) else replace(entry, row={})


def _values(row: InputRow, columns: Collection[str]) -> list[tuple[str, str]]:
    return sorted((key, value) for name, value in row.items() if value and (key := column_key(name)) in columns)


def _as_written(row: InputRow, columns: Collection[str]) -> str:
    return csv_text(_values(row, columns))


def _digest_of_values(row: InputRow) -> str:
    return _BY_VALUES_ALONE + _digest(sorted(filter(None, row.values())))


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
