"""The cells of a CSV file, with any usual separator."""

import csv
import io
import re
from collections.abc import Iterator, Set
from itertools import islice
from typing import TYPE_CHECKING

from openfang.cli.grid import GridLine, column_key, gather, refusal
from openfang.cli.header import likely_header
from openfang.client import Failed

if TYPE_CHECKING:
    from _csv import Reader

SEPARATORS = ",;\t|"
MAX_COLUMNS = 16_384  # as many as a spreadsheet has
_CONTROL_CODES = re.compile(r"\x1b\[[\d;]*m|[\x00\x1a]")  # a terminal's colours, padding, and the end of a DOS file
_SAMPLE_LINES = 1000


def read_csv(text: str, keys: Set[str], name: str) -> list[GridLine]:
    """Return the lines that hold something. `keys` are columns that the header should have."""
    text = _CONTROL_CODES.sub("", text)
    if declared := re.match(r'"?sep=(.)"?\n', text):
        text, separator = "\n" + text[declared.end() :], declared[1]
    else:
        present = [each for each in SEPARATORS if each == "," or each in text]
        separator = max(present, key=lambda each: _fit(text, each, keys, name))
    lines = gather(_lines(text, separator, name), name)
    if '"' in text:
        _check_quotes(text, separator, name)
        _check_folded_rows(lines, separator, name)
    return lines


def _records(text: str, separator: str, *, strict: bool = False) -> "Reader":
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t", strict=strict)


def _lines(text: str, separator: str, name: str) -> Iterator[GridLine]:
    reader, begins = _records(text, separator), 1
    try:
        for record in reader:
            if len(record) > MAX_COLUMNS:
                raise refusal(name, begins, f"more than {MAX_COLUMNS:,} columns.")
            cells = [cell.strip() for cell in record] if any(record) else []
            if any(cells) and not cells[0].startswith("```"):
                yield begins, cells
            begins = reader.line_num + 1
    except csv.Error:
        if reader.line_num > begins:
            raise _open_quote(name, begins) from None
        raise refusal(name, begins, f"a cell is longer than {csv.field_size_limit():,} characters.") from None


def _fit(text: str, separator: str, keys: Set[str], name: str) -> tuple[bool, bool, int]:
    """Score a separator. The right one finds the named columns, splits the header, and gives most rows its width."""
    lines: list[GridLine] = []
    try:
        lines.extend(islice(_lines(text, separator, name), _SAMPLE_LINES))
    except Failed:  # said when the file is read, if this separator still fits best
        lines.append((0, [""]))
    if not lines:
        return False, False, 0
    start = likely_header(lines, keys)
    header = lines[start][1]
    alike = sum(len(cells) == len(header) for _, cells in lines[start:])
    return keys <= set(map(column_key, header)), len(header) > 1 and alike > 1, alike * len(header)


def _check_quotes(text: str, separator: str, name: str) -> None:
    """Refuse a quote that is never closed, which would take the rows after it into its cell."""
    reader, begins = _records(text, separator, strict=True), 1
    while True:
        try:
            next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if reader.line_num > begins or "end of data" in str(error):
                raise _open_quote(name, begins) from None
        begins = reader.line_num + 1


def _check_folded_rows(lines: list[GridLine], separator: str, name: str) -> None:
    """Refuse a cell made of whole rows, as when a later stray quote, such as in 12", closes an open one."""
    for number, cells in lines:
        for column, cell in enumerate(cells):
            if "\n" not in cell or len(cells) == 1 or f"{separator} " in cell:  # a space after it is a sign of prose
                continue
            first, *whole, last = (part.count(separator) for part in cell.split("\n"))
            if column + first == len(cells) - 1 and last == column and set(whole) <= {len(cells) - 1}:
                raise _open_quote(name, number)


def _open_quote(name: str, number: int) -> Failed:
    return refusal(name, number, "a quote is opened and not closed. Close it.")
