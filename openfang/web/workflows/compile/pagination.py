"""Takes the turning of a list's pages out of the steps, since a reading follows the list as far as it goes that day."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from openfang.core.actions import Fingerprint
from openfang.core.snapshot import RecordList, Snapshot
from openfang.web.readings.joining import joined
from openfang.web.skills.records import PAGE_IN_ADDRESS, is_page_turn
from openfang.web.tools.readings import read_rows
from openfang.web.workflows.compile.moves import Move


def with_pages_joined(moves: Sequence[Move]) -> list[Move]:
    """Drop each move that turns a list's page or reads its rows, and add those rows to the list's first page."""
    kept: list[Move] = []
    first_pages: dict[str, str] = {}
    for move in (replace(move) for move in moves):
        before = next((each for each in reversed(kept) if each.page or each.changes_url), None)
        if before and before.page and move.page and _continues_list(before.page, move):
            before.page = _joined(before.page, move.page, is_whole=move.step.do == read_rows.name)
            first_pages[move.url] = before.url
            continue
        move.url_before = first_pages.get(move.url_before, move.url_before)
        if move.url in first_pages and not move.opens_its_own_page:
            move.url = move.url_before
        kept.append(move)
    return kept


def _continues_list(page: Snapshot, move: Move) -> bool:
    """Whether the move only shows more of a list that is on the page."""
    if move.commits or not move.page:
        return False
    if move.step.do == read_rows.name:
        return not move.has_effect
    return _turns_page(move) and any(_same_list(each, page.lists) for each in move.page.lists)


def _turns_page(move: Move) -> bool:
    """Whether it clicks "Next" or a page's number, or opens the same path with a page in its address."""
    if move.step.do not in ("click", "navigate"):
        return False
    name = move.step.target.name if isinstance(move.step.target, Fingerprint) else ""
    if is_page_turn(name):
        return True
    if urlsplit(move.url).path != urlsplit(move.url_before).path:
        return False
    return name.isdecimal() if name else bool(PAGE_IN_ADDRESS.search(move.url))


def _same_list(found: RecordList, lists: Sequence[RecordList]) -> RecordList | None:
    """Find, among another page's lists, the one that is this list."""
    alike = [each for each in lists if each.key == found.key]
    if found.key == "table":
        alike = [each for each in alike if each.columns[:2] == found.columns[:2]]
    for each in alike:
        if each.under == found.under:
            return each
    return alike[0] if len(alike) == 1 else None


def _joined(page: Snapshot, following: Snapshot, *, is_whole: bool) -> Snapshot:
    """Add the following page's rows and products to the page. `is_whole`: its lists were read over all their pages."""
    lists = []
    for found in page.lists:
        twin = _same_list(found, following.lists)
        if twin and is_whole:
            lists.append(twin if _same_list(twin, page.lists) is found else found)
        elif twin and any(row not in found.rows for row in twin.rows):
            lists.append(joined(found, twin))
        else:
            lists.append(found)
    if is_whole:  # it may have been drawn only after the first look
        lists += [found for found in following.lists if found not in lists]
    return page.model_copy(update={"lists": lists, "items": [*page.items, *following.items]})
