"""The cells of an .xlsx workbook."""

import contextlib
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Set
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.workbook import Workbook

from openfang.cli.cell_text import cell_text
from openfang.cli.grid import NOT_CALCULATED, TOP_LINES, GridLine, check_size, filled, gather
from openfang.cli.header import has_columns
from openfang.client import Failed

MAX_UNPACKED_BYTES = 50_000_000
MAX_SHEET_ROWS = 1_048_576  # Excel's own
_ABOUT_THE_WORKBOOK = re.compile(r"(?i)read ?me|instructions?|notes?|about|info|help|cover")


def read_workbook(data: bytes, keys: Set[str], sheet: str | None, name: str) -> list[GridLine]:
    """Return the lines that hold something, from the named sheet or the only one that is filled or fits `keys`."""
    with _opened(data, name, formulas=False) as book:
        title = _named_sheet(book, sheet, name) if sheet else _only_sheet(book, keys, name)
        no_value: set[tuple[int, int]] = set()
        lines = dict(gather(_lines(book[title], name, no_value), name))
    if no_value:
        with _opened(data, name, formulas=True) as book:
            for number, row in _rows(book[title], name):
                for column, cell in enumerate(row):
                    if cell.data_type == "f" and (number, column) in no_value:
                        cells = lines.setdefault(number, [])
                        cells += [""] * (column + 1 - len(cells))
                        cells[column] = NOT_CALCULATED
    width = max(map(len, lines.values()), default=0)
    check_size(0, width * len(lines), name)
    return [(number, cells + [""] * (width - len(cells))) for number, cells in sorted(lines.items())]


@contextlib.contextmanager
def _opened(data: bytes, name: str, *, formulas: bool) -> Iterator[Workbook]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise Failed(f"{name} unpacks to more than {MAX_UNPACKED_BYTES:,} bytes. Save the sheet as CSV.", 2)
        with warnings.catch_warnings(action="ignore"):  # about styles and features that are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=not formulas, keep_links=False)
            with contextlib.closing(book):
                yield book
    except Failed:
        raise
    except Exception as error:  # openpyxl passes on whatever its ZIP and XML parsers raise
        raise Failed(f"{name} is damaged, or is no .xlsx workbook. Save it again, as .xlsx or CSV.", 2) from error


def _named_sheet(book: Workbook, wanted: str, name: str) -> str:
    titles = [sheet.title for sheet in book.worksheets]
    for title in titles:
        if title.strip().casefold() == wanted.strip().casefold():
            return title
    raise Failed(f"{name} has no sheet {wanted!r}. It has: {', '.join(titles)}.", 2)


def _only_sheet(book: Workbook, keys: Set[str], name: str) -> str:
    tops = {
        sheet.title: [cells for _, cells in islice(_lines(sheet, name, set()), TOP_LINES)]
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    }
    tables = [title for title, top in tops.items() if len(top) > 1]
    fitting = [title for title in tables if any(has_columns(cells, keys) for cells in tops[title])] or tables
    fitting = [title for title in fitting if not _is_about_the_workbook(title, tops[title])] or fitting
    if len(fitting) > 1:
        raise Failed(f"{name} has rows on several sheets: {', '.join(fitting)}. Name one with --sheet.", 2)
    return fitting[0] if fitting else book.worksheets[0].title


def _is_about_the_workbook(title: str, top: list[list[str]]) -> bool:
    return bool(_ABOUT_THE_WORKBOOK.fullmatch(title.strip())) and all(filled(cells) == 1 for cells in top)


def _rows(sheet: Any, name: str) -> Iterator[tuple[int, tuple[Any, ...]]]:
    sheet.reset_dimensions()  # some programs state a size that leaves rows out
    cells = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells += len(row)
        check_size(number if number > MAX_SHEET_ROWS else 0, cells, name)  # blank ones cost time too
        yield number, row


def _lines(sheet: Any, name: str, no_value: set[tuple[int, int]]) -> Iterator[GridLine]:
    """Adds to `no_value` the cells that are either blank, or formulas that no spreadsheet has worked out."""
    for number, row in _rows(sheet, name):
        cells = ["" if cell.value is None else cell_text(cell.value, cell.number_format) for cell in row]
        no_value.update(
            (number, column)
            for column, cell in enumerate(row)
            if cell.value is None and cell is not EMPTY_CELL and cell.data_type == "n"
        )
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells
