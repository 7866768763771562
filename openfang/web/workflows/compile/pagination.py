"""Takes the turning of a list's pages out of the steps, since a reading follows the list as far as it goes that day."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from openfang.core.actions import Fingerprint
from openfang.core.snapshot import RecordList, Snapshot
from openfang.web.readings.joining import joined
from openfang.web.skills.records import PAGE_IN_ADDRESS, is_page_turn
from openfang.web.workflows.compile.moves import Move


def with_pages_joined(moves: Sequence[Move]) -> list[Move]:
    """A model's own `read_rows` is taken out too: the list that it read becomes part of the page."""
    kept: list[Move] = []
    first_pages: dict[str, str] = {}
    for move in (replace(move) for move in moves):
        before = next((each for each in reversed(kept) if each.page or each.url != each.url_before), None)
        if before and before.page and move.page and not move.commits and _goes_on_with(before.page, move):
            before.page = _joined(before.page, move.page, is_whole=move.step.do == "read_rows")
            first_pages[move.url] = before.url
        else:
            move.url_before = first_pages.get(move.url_before, move.url_before)
            move.url = move.url_before if move.url in first_pages and not move.opens_its_own_page else move.url
            kept.append(move)
    return kept


def _goes_on_with(page: Snapshot, move: Move) -> bool:
    target = move.step.target
    name = target.name if isinstance(target, Fingerprint) else ""
    stays = urlsplit(move.url).path == urlsplit(move.url_before).path
    is_turn = (
        is_page_turn(name)
        or (name.isdecimal() and stays)
        or (stays and not name and bool(PAGE_IN_ADDRESS.search(move.url)))
    )
    has_same_list = any(_twin_of(each, page.lists) for each in (move.page or page).lists)
    return (move.step.do == "read_rows" and not move.has_effect) or (
        move.step.do in ("click", "navigate") and is_turn and has_same_list
    )


def _twin_of(found: RecordList, lists: Sequence[RecordList]) -> RecordList | None:
    alike = [
        each
        for each in lists
        if each.key == found.key and (each.key != "table" or each.columns[:2] == found.columns[:2])
    ]
    return next((each for each in alike if each.under == found.under), alike[0] if len(alike) == 1 else None)


def _joined(page: Snapshot, following: Snapshot, *, is_whole: bool) -> Snapshot:
    lists = []
    for found in page.lists:
        twin = _twin_of(found, following.lists)
        if twin and is_whole:
            lists.append(twin if _twin_of(twin, page.lists) is found else found)
        else:
            lists.append(joined(found, twin) if twin and any(row not in found.rows for row in twin.rows) else found)
    if is_whole:  # it may have been drawn only after the first look
        lists += [found for found in following.lists if found not in lists]
    return page.model_copy(update={"lists": lists, "items": [*page.items, *following.items]})
