"""Finds what a model chose from the day's data. Replayed as it is, such a step would act on yesterday's winner."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import zip_longest
from urllib.parse import unquote_plus, urljoin, urlsplit

from openfang.core.actions import Fingerprint
from openfang.core.snapshot import LINK, RecordList, Row, Snapshot
from openfang.core.text import one_line
from openfang.core.words import tokens
from openfang.web.evidence.figures import amounts_in, without_dates
from openfang.web.readings.values import labelled_values
from openfang.web.scene.terms import anywhere
from openfang.web.workflows.compile.moves import Move
from openfang.web.workflows.compile.relative_dates import PERIOD
from openfang.web.workflows.format import Do
from openfang.web.workflows.parameters import SLOT

SELECTS = anywhere("answers", "selects")
COMPUTES = anywhere("answers", "computes")
_NOT_ITS_WORDS = re.compile(r'\S+://\S+|"[^"]*"|“[^”]*”')
_ADDRESS = re.compile(r"\S+://\S+")
_BOUND = re.compile(r"[^\W\d]\w*:? ?[<>]=? ?(-?\d+(?:\.\d+)?)(?![\w/-])")
MAX_ROWS_SEARCHED = 300
_SMALL = 12  # a number up to this is on most pages by chance


def unquoted_words(request: str) -> str:
    """Return the request without its addresses and what it quotes."""
    return _NOT_ITS_WORDS.sub(" ", request)


def mentions(text: str, phrase: str) -> bool:
    """Whether the text has the phrase's words, in a row."""
    return _spaced(phrase) != "  " and _spaced(phrase) in _spaced(text)


@lru_cache(maxsize=8192)
def _spaced(text: str) -> str:
    return f" {' '.join(tokens(text))} "


def chooses_among_records(request: str) -> bool:
    return SELECTS.found_in(unquoted_words(request)) or bool(PERIOD.search(unquoted_words(request)))


def why_not_replayable(moves: Sequence[Move], request: str, said: str, *, selects: bool) -> str:
    """Say why these steps would not hold on another day; empty if they would. `said` is all that the user gave.

    A record that the user did not name counts only if the task `selects`, and no reading does that for it.
    """
    pages: list[Snapshot] = []
    is_relative = bool(PERIOD.search(unquoted_words(request)))
    for move, following in zip_longest(moves, moves[1:]):
        is_detour = following is not None and following.opens_its_own_page and not move.has_effect
        if selects and not is_detour and (record := _record_chosen(move, pages, said)):
            return f'the model chose "{one_line(record, 60)}" from the page, and no reading makes the same choice.'
        if move.retypes:
            return "the model typed a text again as it stood that day, which would undo later changes to it."
        if not move.signs_in and (value := _value_carried(move.step, pages, request, said)):
            return f'the model entered "{one_line(value, 60)}" from that day\'s data, and no reading gives it.'
        if is_relative and (day := _fixed_date(move.step, said)):
            return f'a step has the date "{day}", which the request gave relative to today.'
        if bound := _own_bound(move.step, said):
            return f'the model filtered by "{bound}", which the request does not give and other data may not fit.'
        if move.page:
            pages.append(move.page)
    return _repeated_change(moves, said) if selects else ""


def _repeated_change(moves: Sequence[Move], said: str) -> str:
    """Describe a change made to several records that the user did not name, even if their list was not recorded."""
    unnamed: list[tuple[str, str]] = []
    entries: set[str] = set()  # what comes again in each round does not name its record
    is_named = False
    for move in moves:
        target = move.step.target
        if not isinstance(target, Fingerprint) or move.loop:
            continue
        record = target.name if target.role == "link" else target.near.partition(" ‖ ")[0]
        entered = str(move.step.arguments.get("text", ""))
        is_new_entry = entered not in entries and mentions(said, entered)
        is_new_record = record not in entries and mentions(said, record)
        if move.is_tied or is_new_entry or is_new_record:
            is_named = True
        entries |= {entered, record}
        if not move.step.expect.write:
            continue
        if not is_named:
            if (target.role, target.name) in unnamed:
                return f'the model used "{one_line(target.name, 60)}" on several records, and no reading finds them.'
            unnamed.append((target.role, target.name))
        is_named = False
    return ""


def is_about_row(move: Move, row: Row, rows: Sequence[Row]) -> bool:
    """Whether the step acts on that one of a list's rows."""
    if leads_to_row(address_of(move), row):
        return len([each for each in rows if leads_to_row(address_of(move), each)]) == 1
    target = move.step.target
    if not isinstance(target, Fingerprint):
        return False
    names = [target.name, *target.near.split(" ‖ ")] if "twins" in target.attributes else [target.name]
    if not any(_holds(row, name) for name in names):
        return False
    holders = [[each for each in rows if _holds(each, name)] for name in names]
    telling = [found for found in holders if found and (len(found) < len(rows) or len(rows) == 1)]
    return bool(telling) and [each for each in rows if all(each in found for found in telling)] == [row]


def leads_to_row(address: str, row: Row) -> bool:
    """Whether the address is the row's own page, or one under that, such as its form."""
    link = row.get(LINK, "").removesuffix("/")
    return any(urlsplit(link)[2:]) and bool(re.fullmatch(rf"{re.escape(link)}(?:[/?#&].*)?", address))


def address_of(move: Move) -> str:
    """Return the address that the step opens or whose link it clicks, if any."""
    target = move.step.target
    if move.step.do == "navigate":
        return str(move.step.arguments["url"])
    if isinstance(target, Fingerprint) and "href" in target.attributes:
        return urljoin(move.url_before, target.attributes["href"])
    return ""


def is_in_one_row(cell: str, rows: Sequence[Row]) -> bool:
    """Whether exactly one row has that cell, so that it tells that row from the others."""
    return len([row for row in rows if cell in row.values()]) == 1


def _holds(row: Row, text: str) -> bool:
    return any(mentions(cell, text) for name, cell in row.items() if name != LINK)


def _record_chosen(move: Move, pages: Sequence[Snapshot], said: str) -> str:
    """Return the name of the product or the row that the step acts on, unless the user gave it."""
    if move.is_tied or move.signs_in:
        return ""
    names = _names_of_record(move, pages)
    if any(mentions(said, name) or mentions(said, name.removesuffix("s")) for name in names):
        return ""
    return names[0] if names else ""


def _names_of_record(move: Move, pages: Sequence[Snapshot]) -> list[str]:
    step, target = move.step, move.step.target
    product = step.cart.product if step.cart else step.arguments.get("product")
    if product:
        return [str(product)]
    if move.effect != "page" or step.do in ("press", "dialog"):
        return []
    is_one_of_several = isinstance(target, Fingerprint) and target.attributes.get("twins", "1") != "1"
    if step.do in ("fill", "type", "select") and not is_one_of_several:
        return []
    for rows, row in _records_of(pages if is_one_of_several or step.do == "navigate" else pages[-1:]):
        if is_about_row(move, row, rows):
            own = [cell for name, cell in row.items() if name != LINK and is_in_one_row(cell, rows)]
            return sorted((cell for cell in own if re.search(r"[^\W\d]{3}", cell)), key=len, reverse=True) or own
    return []


def _records_of(pages: Sequence[Snapshot]) -> Iterator[tuple[list[Row], Row]]:
    """Yield each record on the pages, after all the rows of its list. The latest page comes first."""
    for page in reversed(pages):
        for found in filter(_holds_records, page.lists):
            yield from ((found.rows, row) for row in found.rows[:MAX_ROWS_SEARCHED])


def _holds_records(found: RecordList) -> bool:
    """Whether it is a table with a header, a list of links, or like rows that have figures or several cells."""
    if found.is_layout:
        return False
    if found.key == "table":
        has_header = not all(name.startswith("column") for name in found.columns[:3])
        if has_header:
            return True
        if not all(LINK in row for row in found.rows):
            return False
    elif found.key.endswith(" li") and LINK in found.columns:
        return True
    alike = [row for row in found.rows if row.keys() >= found.rows[0].keys()]
    has_figures = any(re.search(r"\d", cell) for row in found.rows for name, cell in row.items() if name != LINK)
    return len(alike) > len(found.rows) / 2 and (has_figures or len(found.columns) > 2)


def _value_carried(step: Do, pages: Sequence[Snapshot], request: str, said: str) -> str:
    """Return a text that the step enters and that came from a page, not from the user. Empty if there is none."""
    values = step.arguments.get("values")
    entered = list(values.values()) if isinstance(values, dict) else [step.arguments.get("text")]
    is_derived = SELECTS.found_in(unquoted_words(request)) or COMPUTES.found_in(unquoted_words(request))
    for text in (SLOT.sub(" ", text) for text in entered if isinstance(text, str) and "{{vault:" not in text):
        if _has_carried_number(text, pages, said, is_derived=is_derived):
            return text
        for value in _values_of(pages, is_derived=is_derived):
            if mentions(text, value) and not mentions(said, value):
                return text
    return ""


def _has_carried_number(text: str, pages: Sequence[Snapshot], said: str, *, is_derived: bool) -> bool:
    """Whether the text has a number that the user did not give, and that was worked out or stands on a page."""
    rest = without_dates(_ADDRESS.sub(lambda found: "" if found[0] in said else found[0], text))
    numbers = [amounts_in(number) for number in re.findall(r"\d+(?:[.,]\d+)*", rest)]
    not_given = [amounts for amounts in numbers if not amounts & _numbers_in(said)]
    if not not_given:
        return False
    if is_derived:
        return True
    shown = amounts_in("\n".join(line for page in pages for line in page.lines))
    return any(max(amounts) > _SMALL and amounts & shown for amounts in not_given)


def _values_of(pages: Sequence[Snapshot], *, is_derived: bool) -> Iterator[str]:
    """Yield the values that a typed text may have come from.

    Unless the request derives one, the last page is left out, since a form shows its own choices and defaults.
    """
    for page in pages if is_derived else pages[:-1]:
        cells = [cell for rows, row in _records_of([page]) for cell in row.values()] if is_derived else []
        yield from (value for value in [*cells, *(value for _, value in labelled_values(page))] if len(value) > 3)


def _own_bound(step: Do, said: str) -> str:
    """Return a comparison that the model made up for a query, such as an "amount>0" that would miss a later refund."""
    query = SLOT.sub(" ", unquote_plus(urlsplit(str(step.arguments.get("url", ""))).query))
    bounds = _BOUND.finditer(f"{query} {step.arguments.get('text', '')}")
    own = (found for found in bounds if found[0] not in unquote_plus(said))
    return next((found[0] for found in own if not amounts_in(found[1]) & _numbers_in(said)), "")


def _numbers_in(said: str) -> set[Decimal]:
    """Return the numbers that the user gave, which the digits of an address are not."""
    return amounts_in(_ADDRESS.sub(" ", said))


def _fixed_date(step: Do, said: str) -> str:
    """Return a date or a year that the step has and the user did not give."""
    target = step.target.name if isinstance(step.target, Fingerprint) else ""
    text = SLOT.sub(" ", " ".join([target, *map(str, step.arguments.values())]))
    days = re.findall(r"(?<![\d:])20\d\d[-/]\d\d(?:[-/]\d\d)?|\d\d?[./]\d\d?[./]20\d\d|(?<![\w:])20\d\d(?!\w)", text)
    return next((day for day in days if day not in said), "")
