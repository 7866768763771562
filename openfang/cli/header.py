"""Which line of a table is its header. A title may stand above it, and it may leave columns unnamed."""

import re
from collections import Counter
from collections.abc import Set

from openfang.cli.grid import TOP_LINES, GridLine, column_key, filled, refusal

_LIKE_DATA = re.compile(r"\w@\w|^https?://|^\W*\d")
_NEVER_A_NAME = re.compile(r"\S+@\S+\.\w+|https?://\S+|\+\d[\d ()-]{6,}")
_USUAL_NAMES = frozenset(
    column_key(name)
    for name in (
        *("name", "first name", "last name", "full name", "surname", "username", "user", "id", "email", "e-mail"),
        *("email address", "phone", "address", "street", "city", "state", "zip", "postcode", "country", "company"),
        *("title", "date", "amount", "price", "quantity", "qty", "sku", "product", "item", "url", "note", "notes"),
        *("message", "subject", "description", "status", "vorname", "nachname", "nom", "prénom", "nombre", "nome"),
    )
)


def likely_header(lines: list[GridLine], keys: Set[str]) -> int:
    """Return the index of the line that names the columns `keys`, or else of the first that is as full as most."""
    top = [cells for _, cells in lines[:TOP_LINES]]
    named = (index for index, cells in enumerate(top) if has_columns(cells, keys))
    counts = [filled(cells) for cells in top]
    usual = Counter(counts[::-1]).most_common(1)[0][0]
    return next(named, next(index for index, count in enumerate(counts) if count >= usual))


def has_columns(cells: list[str], keys: Set[str]) -> bool:
    return bool(keys) and keys <= set(map(column_key, cells))


def find_header(lines: list[GridLine], keys: Set[str], name: str) -> int:
    """Return the header's index. Refuses where a header and a first row cannot be told from a title and a header."""
    index = likely_header(lines, keys)
    if has_columns(lines[index][1], keys):
        return index
    if lines[index + 2 :] and _is_title_over(lines[index][1], lines[index + 1][1]):
        index += 1
    elif index and _header_is_above(lines[index - 1 : index + TOP_LINES], name):
        index -= 1
    number, header = lines[index]
    if value := next(filter(_NEVER_A_NAME.fullmatch, header), None):
        raise refusal(name, number, f"{value!r} is no column's name. Put a header above the rows.")
    return index


def _is_title_over(line: list[str], below: list[str]) -> bool:
    """Whether the line is a title above the header, though as full as the rows that leave a column empty."""
    is_fuller = filled(below) > filled(line)
    return is_fuller and not _holds_data(below) and _usual_names(below) > max(1, _usual_names(line))


def _header_is_above(lines: list[GridLine], name: str) -> bool:
    """Whether the line above the first full one is no title, but a header that leaves some columns unnamed."""
    (above_number, above), (number, full), *below = lines
    if _holds_data(above) or _usual_names(full) > _usual_names(above):
        return False
    has_names = _usual_names(above) > _usual_names(full)
    data_begins_below = _data_begins_below(full, [cells for _, cells in below])
    if has_names and not data_begins_below:
        return True
    stands_apart = number > above_number + 1 or len(above) == 1
    if not has_names and (data_begins_below or stands_apart):
        return False
    could_be_title = filled(above) == 1 and bool(above[0])
    fits_as_header = _holds_data(full) or filled(above) == len(full) - 1
    if fits_as_header and not could_be_title and not data_begins_below:
        return True
    raise refusal(
        name,
        above_number,
        "I cannot tell whether this is a title or the header. Give every column a name, or delete the title.",
    )


def _data_begins_below(line: list[str], below: list[list[str]]) -> bool:
    """Whether some column has a word in this line, and numbers or addresses in all the rows under it."""
    for column, cell in enumerate(line):
        values = [cells[column] for cells in below if column < len(cells) and cells[column]]
        is_word = bool(cell) and not _LIKE_DATA.search(cell)
        if is_word and values and all(map(_LIKE_DATA.search, values)):
            return True
    return False


def _holds_data(cells: list[str]) -> bool:
    return any(map(_LIKE_DATA.search, cells))


def _usual_names(cells: list[str]) -> int:
    return len(_USUAL_NAMES.intersection(map(column_key, cells)))
