"""The lines of a table that sum it up or comment on it, and are no rows."""

import re
from typing import Literal

from openfang.cli.grid import NOT_CALCULATED, GridLine, filled, refusal
from openfang.cli.output import warn
from openfang.core.figures import decimal_mark_of, parse_figure

_Kind = Literal["row", "total", "doubtful"]

_TOTAL = re.compile(
    r"(?i)(?:(?:grand|sub)[ -]?)?(?:totals?|sum|(?:zwischen|gesamt)?summe|gesamt|insgesamt|totale|totaal|somme"
    r"|suma|summa|sous-total|total général|razem|celkem|toplam|итого|всего|合計|合计|总计|小計|합계)(?: ?\(.*\))? ?:?"
)
_NAMED_TOTAL = re.compile(r"(?i)(?:sub-?)?total\b.*|.*\s(?:sub-?)?total:?")  # a company may be called so too


def without_totals(body: list[GridLine], header: list[str], name: str) -> list[GridLine]:
    """Leaves out what is surely a total, and refuses a line that may be one, or a note."""
    if len(body) < 2:
        return body
    rows: list[GridLine] = []
    group = 0  # where the rows since the last subtotal begin
    for line in body:
        number, cells = line
        kind = _kind_of_line(cells, header, rows, group, is_last=line is body[-1]) if rows else "row"
        if kind == "doubtful":
            raise refusal(name, number, "this looks like a total. Delete it, or reword its first cell if it is a row.")
        if kind == "total":
            warn(f"{name}: line {number} is a total, and is left out.")
            group = len(rows)
        else:
            rows.append(line)
    _refuse_notes(rows, name)
    return rows


def _kind_of_line(cells: list[str], header: list[str], rows: list[GridLine], group: int, *, is_last: bool) -> _Kind:
    """Tell a total from a row. `rows` are those above it, and the last subtotal stood before the one at `group`."""
    label = next(filter(None, cells))
    if not (is_last or _TOTAL.fullmatch(label) or _NAMED_TOTAL.fullmatch(label)):
        return "row"
    others = [column for column, cell in enumerate(cells) if cell][1:]
    figures = [column for column in others if _is_figure(cells[column])]
    has_only_figures = figures == others
    is_short = filled(cells) < filled(header)

    def adds_up(columns: list[int]) -> bool:
        return any(_is_sum(cells[column], part, column) for part in (rows[group:], rows) for column in columns)

    if not has_only_figures:
        is_doubtful = is_last and bool(_TOTAL.fullmatch(label)) and adds_up(figures)
    elif _TOTAL.fullmatch(label):
        if (is_short and is_last) or adds_up(figures):
            return "total"
        is_doubtful = is_short or bool(figures)
    elif _NAMED_TOTAL.fullmatch(label):
        is_doubtful = bool(figures) if is_short else is_last and adds_up(figures)
    else:  # sums with no label, under rows that all have one
        lacks_label = not cells[0] and all(row[0] for _, row in rows) and _is_figure(label)
        is_doubtful = lacks_label and (label == NOT_CALCULATED or adds_up([cells.index(label), *figures]))
    return "doubtful" if is_doubtful else "row"


def _is_figure(cell: str) -> bool:
    return cell == NOT_CALCULATED or ("@" not in cell and parse_figure(cell) is not None)


def _is_sum(total: str, rows: list[GridLine], column: int) -> bool:
    if total == NOT_CALCULATED:
        return True
    cells = [cells[column] for _, cells in rows if cells[column:] and cells[column]]
    mark = decimal_mark_of([*cells, total])
    stated, parts = parse_figure(total, mark), [parse_figure(cell, mark) for cell in cells]
    return bool(cells) and stated is not None and stated.amount == sum(part.amount for part in parts if part)


def _refuse_notes(rows: list[GridLine], name: str) -> None:
    """Refuse a lone cell that is marked as a comment or set apart at the end. Any other is a row with gaps."""
    last_full = max((index for index, (_, cells) in enumerate(rows) if filled(cells) > 1), default=None)
    if last_full is None:
        return
    lone = [number for number, cells in rows if filled(cells) == 1 and cells[0].startswith(("# ", "//", "* "))]
    (number, cells), *after = rows[last_full:]
    if after and after[0][0] > number + 1 + sum(cell.count("\n") for cell in cells):
        lone.append(after[0][0])
    if lone:
        raise refusal(name, lone[0], "this looks like a note and not like a row. Delete it, or fill its other cells.")
