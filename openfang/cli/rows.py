"""A CSV file as people save it: any usual separator and encoding, blank rows, a title above the header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path

import charset_normalizer

from openfang.client import Failed
from openfang.core.files import decode

MAX_BYTES, MAX_ROWS = 20_000_000, 100_000
SEPARATORS = ",;\t|"
_TOTAL = re.compile(r"(?i)(?:grand )?(?:totals?|sum|summe|gesamt):?")
_UNIT = re.compile(r"[(\[].{1,12}[)\]]|[$€£¥%]|USD|EUR|GBP|kg|pcs")

Row = dict[str, str]
Line = tuple[int, list[str]]


def column_key(name: str) -> str:
    """ "First Name" and first_name are one column."""
    return "_".join(re.findall(r"[^\W_]+", name.casefold()))


def read_rows(path: Path, wanted: Collection[str] = (), encoding: str | None = None) -> list[Row]:
    """`wanted` are columns that the task names; they help to tell the header from a title."""
    text, keys = _text(path, encoding), {column_key(name) for name in wanted}
    declared = re.match(r'"?sep=(.)"?\n', text)
    readings = [
        _lines(text[declared.end() if declared else 0 :], each, path)
        for each in (declared[1] if declared else SEPARATORS)
    ]
    lines = max(readings, key=lambda lines: _fit(lines, keys))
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
    if _is_short(body[-1][1], header) and _TOTAL.fullmatch(next(filter(None, body[-1][1]))) and body[1:]:
        body.pop()
    if body[1:] and _is_short(body[0][1], header) and all(_UNIT.fullmatch(cell) for cell in body[0][1] if cell):
        raise Failed(f"{path}, line {body[0][0]}: this looks like units and not like a row. Delete it.", 2)
    padded = (cells + [""] * len(header) for _, cells in body if cells != header)
    return [{name: cell for name, cell in zip(header, cells, strict=False) if name} for cells in padded]


def _is_short(cells: list[str], header: list[str]) -> bool:
    return sum(map(bool, cells)) < sum(map(bool, header))


def _text(path: Path, encoding: str | None) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise Failed(f"{path} is larger than {MAX_BYTES:,} bytes. Split it.", 2)
    data = path.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Failed(f"{path} is a workbook. Save it as CSV.", 2)
    try:
        return decode(data.decode(encoding).encode() if encoding else data)
    except (UnicodeError, LookupError):
        guesses = [] if encoding else list(charset_normalizer.from_bytes(data))
    if not guesses:
        raise Failed(f"{path} is not {encoding or 'a known kind of'} text. Save it as UTF-8, or give --encoding.", 2)
    # A few accented letters fit many code pages equally, and Excel's western one is by far the likeliest.
    western = (
        each for each in guesses if "cp1252" in each.could_be_from_charset and each.chaos <= guesses[0].chaos + 0.1
    )
    return decode(str(next(western, guesses[0])).encode())


def _lines(text: str, separator: str, path: Path) -> list[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")
    try:
        lines = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise Failed(f"{path}, line {reader.line_num}: {error}.", 2) from None
    return [(number, cells) for number, cells in lines if any(cells) and not cells[0].startswith("```")]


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
    wide = (index for index, count in enumerate(filled) if count >= usual)
    return next(named, next(wide, None))
