"""What a model chose from the day's data. Replayed as it is, such a step would act on yesterday's winner."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import urljoin

from openfang.agent.evidence.figures import amounts_in, without_dates
from openfang.core.actions import Fingerprint
from openfang.core.snapshot import LINK, Row, Snapshot
from openfang.core.text import one_line
from openfang.web.readings.values import labelled_values
from openfang.web.scene.lexicon import tokens
from openfang.web.scene.terms import anywhere
from openfang.workflows.model import Do
from openfang.workflows.moves import Move
from openfang.workflows.parameters import SLOT
from openfang.workflows.relative_dates import PERIOD

SELECTS = anywhere("answers", "selects")
COMPUTES = anywhere("answers", "computes")
_ADDRESS = re.compile(r"\S+://\S+")
_SMALL = 12  # a number up to this is on most pages by chance


def words_of(request: str) -> str:
    return _ADDRESS.sub(" ", request)


def mentions(text: str, phrase: str) -> bool:
    wanted = " ".join(tokens(phrase.rstrip("…")))
    return bool(wanted) and f" {wanted} " in f" {' '.join(tokens(text))} "


def frozen_choice(moves: Sequence[Move], request: str, said: str) -> str:
    """Why these steps would not hold on another day, if they would not. `said` is all that the user gave."""
    pages: list[Snapshot] = []
    selects = SELECTS.found_in(words_of(request)) or bool(PERIOD.search(request))
    for move in moves:
        if selects and (record := _record_chosen(move, pages)) and not mentions(said, record):
            return (
                f'the model chose "{one_line(record, 60)}" from that day\'s page, and no reading makes the same choice.'
            )
        if value := _value_carried(move.step, pages, request, said):
            return f'the model entered "{one_line(value, 60)}" from that day\'s data, and no reading gives it.'
        if PERIOD.search(request) and (day := _fixed_date(move.step, said)):
            return f'a step has the date "{day}", which the request gave relative to today.'
        pages += [move.page] if move.page else []
    return ""


def is_about_row(move: Move, row: Row, rows: Sequence[Row]) -> bool:
    """Whether the step acts on that one of a list's rows."""
    if address_of(move) and address_of(move) == row.get(LINK):
        return True
    target = move.step.target
    if not isinstance(target, Fingerprint):
        return False
    names = [target.name, *target.near.split(" ‖ ")] if "twins" in target.attributes else [target.name]
    holders = [[each for each in rows if _holds(each, name)] for name in names]
    telling = [found for found in holders if found and (len(found) < len(rows) or len(rows) == 1)]
    return bool(telling) and [each for each in rows if all(each in found for found in telling)] == [row]


def address_of(move: Move) -> str:
    target = move.step.target
    if move.step.do == "navigate":
        return str(move.step.arguments["url"])
    return (
        urljoin(move.url_before, target.attributes["href"])
        if isinstance(target, Fingerprint) and "href" in target.attributes
        else ""
    )


def _holds(row: Row, text: str) -> bool:
    return any(mentions(cell, text) for name, cell in row.items() if name != LINK)


def _record_chosen(move: Move, pages: Sequence[Snapshot]) -> str:
    step = move.step
    if move.is_tied or step.cart:
        return step.cart.product if step.cart and not move.is_tied else ""
    if move.effect == "skill":
        return str(step.arguments.get("product") or "")
    if move.effect != "page" or step.do in ("fill", "type", "press", "select", "dialog"):
        return ""
    target = step.target
    if isinstance(target, Fingerprint) and "twins" in target.attributes and target.attributes["twins"] != "1":
        return target.near.partition(" ‖ ")[0] or target.name
    for rows, row in _records_of(pages):
        if is_about_row(move, row, rows):
            named = (
                target.near.partition(" ‖ ")[0]
                if isinstance(target, Fingerprint) and "twins" in target.attributes
                else ""
            )
            own = target.name if isinstance(target, Fingerprint) else ""
            return named or own or max((cell for name, cell in row.items() if name != LINK), key=len, default="")
    return ""


def _records_of(pages: Sequence[Snapshot]) -> Iterator[tuple[list[Row], Row]]:
    """A menu is a list too, but its rows are a single text."""
    for found in pages[-1].lists if pages else ():
        has_figures = any(re.search(r"\d", cell) for row in found.rows for name, cell in row.items() if name != LINK)
        if found.key == "table" or len(set(found.columns) - {LINK}) > 2 or (has_figures and len(found.columns) == 2):
            yield from ((found.rows, row) for row in found.rows)


def _value_carried(step: Do, pages: Sequence[Snapshot], request: str, said: str) -> str:
    values = step.arguments.get("values")
    entered = list(values.values()) if isinstance(values, dict) else [step.arguments.get("text")]
    is_derived = SELECTS.found_in(words_of(request)) or COMPUTES.found_in(words_of(request))
    for text in (SLOT.sub(" ", text) for text in entered if isinstance(text, str) and "{{vault:" not in text):
        rest = without_dates(text)
        own = {number for number in re.findall(r"\d+(?:[.,]\d+)*", rest) if not amounts_in(number) & amounts_in(said)}
        shown = amounts_in("\n".join(line for page in pages for line in page.lines)) if own else set()
        if any(is_derived or (max(amounts_in(n)) > _SMALL and amounts_in(n) & shown) for n in own):
            return text
        if any(
            mentions(text, value) and not mentions(said, value) for value in _values_of(pages, is_derived=is_derived)
        ):
            return text
    return ""


def _values_of(pages: Sequence[Snapshot], *, is_derived: bool) -> Iterator[str]:
    """Of the pages before the one that is typed into, since a form shows its own choices and defaults."""
    for page in pages if is_derived else pages[:-1]:
        cells = [cell for rows, row in _records_of([page]) for cell in row.values()] if is_derived else []
        yield from (value for value in [*cells, *(value for _, value in labelled_values(page))] if len(value) > 3)


def _fixed_date(step: Do, said: str) -> str:
    target = step.target.name if isinstance(step.target, Fingerprint) else ""
    text = SLOT.sub(" ", " ".join([target, *map(str, step.arguments.values())]))
    days = re.findall(r"(?<![\d:])20\d\d[-/]\d\d(?:[-/]\d\d)?|\d\d?[./]\d\d?[./]20\d\d|(?<![\w:])20\d\d(?!\w)", text)
    return next((day for day in days if day not in said), "")
