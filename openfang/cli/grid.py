"""The cells of a CSV file or a sheet, before anything is known of what they mean."""

import re
from collections.abc import Iterable
from functools import lru_cache

from openfang.client import Failed

MAX_BYTES, MAX_ROWS, MAX_CELLS = 20_000_000, 100_000, 5_000_000
TOP_LINES = 30  # the header is among these
NOT_CALCULATED = "#FORMULA"  # stands for a formula whose result the workbook does not hold

GridLine = tuple[int, list[str]]  # its number in the file, and its cells


@lru_cache(maxsize=20_000)
def column_key(name: str) -> str:
    """Return the key by which a column is known: "First Name" and first_name are one column."""
    return "_".join(re.findall(r"[^\W_]+", name.casefold()))


def filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def gather(lines: Iterable[GridLine], name: str) -> list[GridLine]:
    """Collect the lines, failing at the first that is over a limit, so that a huge file is never held."""
    gathered: list[GridLine] = []
    cells = 0
    for line in lines:
        gathered.append(line)
        cells += len(line[1])
        check_size(len(gathered) - TOP_LINES, cells, name)
    return gathered


def check_size(rows: int, cells: int, name: str) -> None:
    if rows > MAX_ROWS:
        raise Failed(f"{name} has more than {MAX_ROWS:,} rows. Split it.", 2)
    if cells > MAX_CELLS:
        raise Failed(f"{name} has more than {MAX_CELLS:,} cells. Split it, or delete some columns.", 2)


def refusal(name: str, number: int, cause: str) -> Failed:
    return Failed(f"{name}, line {number}: {cause}", 2)
