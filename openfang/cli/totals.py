"""The lines of a table that sum it up or comment on it, and are no rows."""

import re

from openfang.cli.grid import NOT_CALCULATED, GridLine, filled, refusal
from openfang.cli.output import warn
from openfang.core.figures import decimal_mark_of, parse_figure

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
        if rows and _is_total(line, header, rows, group, name, is_last=line is body[-1]):
            warn(f"{name}: line {line[0]} is a total, and is left out.")
            group = len(rows)
        else:
            rows.append(line)
    _refuse_notes(rows, name)
    return rows


def _is_total(line: GridLine, header: list[str], rows: list[GridLine], group: int, name: str, *, is_last: bool) -> bool:
    number, cells = line
    label = next(filter(None, cells))
    is_labelled = bool(_TOTAL.fullmatch(label))
    if not (is_labelled or is_last or _NAMED_TOTAL.fullmatch(label)):
        return False
    others = [column for column, cell in enumerate(cells) if cell][1:]
    figures = [column for column in others if _is_figure(cells[column])]
    is_short = filled(cells) < filled(header)

    def adds_up(columns: list[int]) -> bool:
        return any(_is_sum(cells[column], part, column) for part in (rows[group:], rows) for column in columns)

    if is_labelled and figures == others and ((is_short and is_last) or adds_up(figures)):
        return True
    if is_labelled:
        is_doubtful = (figures == others and (is_short or bool(figures))) or (is_last and adds_up(figures))
    elif _NAMED_TOTAL.fullmatch(label):
        is_doubtful = bool(figures) and figures == others and (is_short or (is_last and adds_up(figures)))
    else:  # sums with no label, under rows that all have one
        lacks_label = not cells[0] and all(row[0] for _, row in rows) and _is_figure(label) and figures == others
        is_doubtful = lacks_label and (label == NOT_CALCULATED or adds_up([cells.index(label), *figures]))
    if is_doubtful:
        raise refusal(name, number, "this looks like a total. Delete it, or reword its first cell if it is a row.")
    return False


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
    """A lone cell among fuller rows is a row with gaps, unless it is marked as a comment or set apart at the end."""
    last_full = max((index for index, (_, cells) in enumerate(rows) if filled(cells) > 1), default=None)
    if last_full is None:
        return
    lone = [number for number, cells in rows if filled(cells) == 1 and cells[0].startswith(("# ", "//", "* "))]
    (number, cells), *after = rows[last_full:]
    if after and after[0][0] > number + 1 + sum(cell.count("\n") for cell in cells):
        lone.append(after[0][0])
    if lone:
        raise refusal(name, lone[0], "this looks like a note and not like a row. Delete it, or fill its other cells.")
