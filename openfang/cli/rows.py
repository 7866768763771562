"""A CSV file as people save it: any usual separator and encoding, blank rows, a title above the header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from functools import cache
from pathlib import Path

import charset_normalizer

from openfang.client import Failed
from openfang.core.figures import decimal_mark_of, parse_figure
from openfang.core.files import decode

MAX_BYTES, MAX_ROWS = 20_000_000, 100_000
SEPARATORS = ",;\t|"
_TOTAL = re.compile(r"(?i)(?:grand )?(?:totals?|sum|summe|gesamt):?")
_UNIT = re.compile(r"[(\[].{1,12}[)\]]|[$€£¥%]|USD|EUR|GBP|kg|pcs")
_LIKE_DATA = re.compile(r"@|^\W*\d")
_SIGN_IN_A_WORD = re.compile(r"[£¥¯¹³¿¾][a-z]|[a-z][£¥¯¹¿¾]")  # Polish letters, read as western ones
_WINDOWS_CODE_PAGES = [*(f"cp{page}" for page in range(1250, 1258)), "cp932", "gb18030", "cp949", "big5"]

Row = dict[str, str]
Line = tuple[int, list[str]]


@cache
def column_key(name: str) -> str:
    """ "First Name" and first_name are one column."""
    return "_".join(re.findall(r"[^\W_]+", name.casefold()))


def read_rows(path: Path, wanted: Collection[str] = (), encoding: str | None = None) -> list[Row]:
    """`wanted` are columns that the task names; they help to tell the header from a title."""
    text, keys = _text(path, encoding), {column_key(name) for name in wanted}
    declared = re.match(r'"?sep=(.)"?\n', text)
    text = "\n" + text[declared.end() :] if declared else text
    separators = declared[1] if declared else [each for each in SEPARATORS if each == "," or each in text]
    readings = ((each, _lines(text, each, path)) for each in separators)
    separator, lines = max(readings, key=lambda reading: _fit(reading[1], keys))
    if any("\n" in cell for _, cells in lines for cell in cells):
        _check_quotes(text, separator, path)
    start = _header_index(lines, keys)
    if start is None or not lines[start + 1 :]:
        raise Failed(f"{path} needs a header and at least one row.", 2)
    header, body = lines[start][1], lines[start + 1 :]
    if twice := [name for name, count in Counter(map(column_key, filter(None, header))).items() if count > 1]:
        raise Failed(f"{path}, line {lines[start][0]}: two columns are called {twice[0]!r}. Rename one.", 2)
    if len(body) > MAX_ROWS:
        raise Failed(f"{path} has more than {MAX_ROWS:,} rows. Split it.", 2)
    for number, cells in body:
        if any(cells[len(header) :]):
            raise Failed(
                f"{path}, line {number}: more cells than the header has. Put quotes around a cell with a separator.",
                2,
            )
    if body[1:] and _ends_with_total(body, header, path):
        body.pop()
    if body[1:] and _is_short(body[0][1], header) and all(_UNIT.fullmatch(cell) for cell in body[0][1] if cell):
        raise Failed(f"{path}, line {body[0][0]}: this looks like units and not like a row. Delete it.", 2)
    padded = (cells + [""] * len(header) for _, cells in body if cells != header)
    return [{name: cell for name, cell in zip(header, cells, strict=False) if name} for cells in padded]


def _is_short(cells: list[str], header: list[str]) -> bool:
    return sum(map(bool, cells)) < sum(map(bool, header))


def _ends_with_total(body: list[Line], header: list[str], path: Path) -> bool:
    number, last = body[-1]
    (_, label), *rest = [(column, cell) for column, cell in enumerate(last) if cell]
    if not _TOTAL.fullmatch(label):
        return False
    if _is_short(last, header) or any(_adds_up(body, column) for column, _ in rest):
        return True
    if rest and all(parse_figure(cell) and "@" not in cell for _, cell in rest):
        raise Failed(f"{path}, line {number}: this looks like a total. Delete it, or move it up if it is a row.", 2)
    return False


def _adds_up(body: list[Line], column: int) -> bool:
    cells = [cells[column] for _, cells in body if cells[column:] and cells[column]]
    mark = decimal_mark_of(cells)
    *parts, total = [parse_figure(cell, mark) for cell in cells]
    return total is not None and total.amount == sum(part.amount for part in parts if part)


def _text(path: Path, encoding: str | None) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise Failed(f"{path} is larger than {MAX_BYTES:,} bytes. Split it.", 2)
    data = path.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Failed(f"{path} is a workbook. Save it as CSV.", 2)
    try:
        return decode(data.decode(encoding).encode() if encoding else data)
    except (UnicodeError, LookupError):
        guesses = [] if encoding else list(charset_normalizer.from_bytes(data, cp_isolation=_WINDOWS_CODE_PAGES))
    if not guesses:
        raise Failed(f"{path} is not {encoding or 'a known kind of'} text. Save it as UTF-8, or give --encoding.", 2)
    # A few accented letters fit many code pages equally, and Excel's western one is by far the likeliest.
    western = (
        each
        for each in guesses
        if "cp1252" in each.could_be_from_charset
        and each.chaos <= guesses[0].chaos + 0.1
        and not _SIGN_IN_A_WORD.search(str(each))
    )
    return decode(str(next(western, guesses[0])).encode())


def _lines(text: str, separator: str, path: Path) -> list[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")
    try:
        lines = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise Failed(f"{path}, line {reader.line_num}: {error}.", 2) from None
    return [(number, cells) for number, cells in lines if any(cells) and not cells[0].startswith("```")]


def _check_quotes(text: str, separator: str, path: Path) -> None:
    """A quote that is never closed takes the rows after it into its cell."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t", strict=True)
    begins = 1
    while True:
        try:
            next(reader)
        except StopIteration:
            return
        except csv.Error:
            if reader.line_num > begins:
                raise Failed(f"{path}, line {begins}: a quote is opened and not closed. Close it.", 2) from None
        begins = reader.line_num + 1


def _fit(lines: list[Line], keys: set[str]) -> tuple[bool, bool, int]:
    """The right separator finds the named columns, splits the header, and gives most rows its width."""
    if (start := _header_index(lines, keys)) is None:
        return False, False, 0
    header = lines[start][1]
    alike = sum(len(cells) == len(header) for _, cells in lines[start:])
    return keys <= set(map(column_key, header)), len(header) > 1 and alike > 1, alike * len(header)


def _header_index(lines: list[Line], keys: set[str]) -> int | None:
    top = [cells for _, cells in lines[:30]]
    named = (index for index, cells in enumerate(top) if keys and keys <= set(map(column_key, cells)))
    filled = [sum(map(bool, cells)) for cells in top]
    usual = Counter(filled[::-1]).most_common(1)[0][0] if filled else 0
    wide = next((index for index, count in enumerate(filled) if count >= usual), None)
    if wide and _is_header_with_gaps(lines[wide - 1 : wide + 2]):
        wide -= 1
    return next(named, wide)


def _is_header_with_gaps(lines: list[Line]) -> bool:
    """Whether the line above the first full one is no title, but a header that leaves some columns unnamed."""
    (above_number, above), (number, full), *below = lines
    names = [cell for cell in above if cell]
    could_be_title = len(names) == 1 and bool(above[0])
    if could_be_title or number > above_number + 1 or any(map(_LIKE_DATA.search, names)):
        return False
    if any(map(_LIKE_DATA.search, full)):
        return len(names) * 2 >= len(full)
    data_begins_below = any(_LIKE_DATA.search(cell) for _, cells in below for cell in cells)
    return not data_begins_below and len(names) == len(full) - 1
