"""The rows of a table as people save it: with blank lines, a title above the header and a total below."""

import re
from collections import Counter
from collections.abc import Collection, Set
from pathlib import Path

from openfang.cli.csv_file import read_csv
from openfang.cli.grid import MAX_BYTES, NOT_CALCULATED, GridLine, check_size, column_key, filled, refusal
from openfang.cli.header import find_header
from openfang.cli.output import warn
from openfang.cli.totals import without_totals
from openfang.client import Failed
from openfang.core.text import one_line
from openfang.system.text_files import NotText, decode, read_bytes

_ZIP, _OLD_OR_LOCKED_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_UNIT = re.compile(r"[(\[].{1,12}[)\]]|[$€£¥%]|USD|EUR|GBP|kg|pcs")
_RULE = re.compile(r":?[-=]{3,}:?")
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!|NAME\?|#{4,})")
_SHORTENED_NUMBER = re.compile(r"\d[.,]\d{1,5}E\+1[1-9]")  # what Excel makes of a long id or phone number

InputRow = dict[str, str]


def read_rows(
    path: Path, wanted: Collection[str] = (), *, encoding: str | None = None, sheet: str | None = None
) -> list[InputRow]:
    """Read a table's rows, and say on stderr what is left out. `wanted` are the columns that the task names."""
    name, keys = str(path), {column_key(column) for column in wanted}
    lines = _lines(path, keys, encoding, sheet)
    start = find_header(lines, keys, name) if lines else 0
    if not lines[start + 1 :]:
        raise Failed(f"{path} needs a header and at least one row.", 2)
    (_, header), *body = lines[start:]
    _check_header(lines[start], name)
    body = _without_layout(body, header, name)
    _check_shape(body, header, name)
    body = without_totals(body, header, name)
    columns = {index: column for index, column in enumerate(header) if column}
    check_size(len(body), len(body) * len(columns), name)
    if not body:
        raise Failed(f"{path} needs a header and at least one row.", 2)
    _check_values(body, {i: column for i, column in columns.items() if not keys or column_key(column) in keys}, name)
    _say_what_is_left_out(lines[: start + 1], body, name)
    return [{column: cells[i] if i < len(cells) else "" for i, column in columns.items()} for _, cells in body]


def _lines(path: Path, keys: Set[str], encoding: str | None, sheet: str | None) -> list[GridLine]:
    data = read_bytes(path, MAX_BYTES, fix="Split it.")
    if data.startswith(_OLD_OR_LOCKED_WORKBOOK):
        raise Failed(f"{path} is an old workbook, or has a password. Save it as .xlsx or CSV, with no password.", 2)
    if data.startswith(_ZIP):
        from openfang.cli.workbook import read_workbook  # slow to import

        return read_workbook(data, keys, sheet, str(path))
    if sheet:
        raise Failed(f"{path} is no workbook, so it has no sheets. Leave --sheet out.", 2)
    try:
        decoded = decode(data, str(path), encoding=encoding)
    except NotText as error:
        raise Failed(f"{error} If it is a CSV file, name its encoding with --encoding.", 2) from None
    if not (encoding or decoded.is_unicode):
        sample = re.search(r"\w{0,20}[^\x00-\x7f]\w{0,20}", decoded.text)
        shown = f", as in {sample[0]!r}" if sample else ""
        warn(f"{path} was read as {decoded.encoding}{shown}. If that is wrong, give --encoding.")
    return read_csv(decoded.text, keys, str(path))


def _check_header(line: GridLine, name: str) -> None:
    number, header = line
    keys = Counter(column_key(column) or column for column in header if column)
    if twice := [key for key, count in keys.items() if count > 1]:
        raise refusal(name, number, f"two columns are called {twice[0]!r}. Rename one.")


def _without_layout(body: list[GridLine], header: list[str], name: str) -> list[GridLine]:
    """Leaves out rules of dashes, and the header where it is repeated."""
    if body[1:] and filled(first := body[0][1]) < filled(header) and all(map(_UNIT.fullmatch, filter(None, first))):
        raise refusal(name, body[0][0], "this looks like units and not like a row. Delete it.")
    return [(n, cells) for n, cells in body if cells != header and not all(map(_RULE.fullmatch, filter(None, cells)))]


def _check_shape(body: list[GridLine], header: list[str], name: str) -> None:
    for number, cells in body:
        if any(cells[len(header) :]):
            raise refusal(name, number, "more cells than the header has. Put quotes around a cell with a separator.")
        if not any(column and cell for column, cell in zip(header, cells, strict=False)):
            raise refusal(name, number, "only columns with no name are filled. Name them, or delete the line.")


def _check_values(body: list[GridLine], columns: dict[int, str], name: str) -> None:
    """Refuse what a spreadsheet leaves in place of a value, which must not reach a form."""
    for number, cells in body:
        for index, cell in enumerate(cells):
            if index in columns and ("#" in cell or "E+" in cell) and (fault := _fault_of(cell)):
                raise refusal(name, number, f"the column {columns[index]!r} holds {fault}")


def _fault_of(cell: str) -> str | None:
    if cell == NOT_CALCULATED:
        return "a formula with no result. Open the workbook in a spreadsheet, and save it."
    if _SPREADSHEET_ERROR.fullmatch(cell):
        return f"the spreadsheet's error {cell}. Correct the cell, or empty it."
    if _SHORTENED_NUMBER.fullmatch(cell):
        return f"{cell}, a number whose digits a spreadsheet dropped. Format the column as text, and enter it anew."
    return None


def _say_what_is_left_out(top: list[GridLine], body: list[GridLine], name: str) -> None:
    *titles, (number, header) = top
    if titles:
        warn(f"{name}: the header is line {number} ({one_line(', '.join(filter(None, header)), 80)}).")
    unnamed = {index + 1 for _, cells in body for index, cell in enumerate(cells) if cell and not header[index]}
    if unnamed:
        warn(f"{name}: column {one_line(', '.join(map(str, sorted(unnamed))), 80)} has no name, and is left out.")
