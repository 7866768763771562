"""Reads any page as data, and follows a list over its pages."""

import contextlib
import json
import re
from collections.abc import Awaitable, Callable
from datetime import date
from typing import TypeVar
from urllib.parse import urlsplit

from openfang.core.actions import History, Navigate
from openfang.core.snapshot import RecordList, Snapshot
from openfang.core.words import tokens
from openfang.web.door.page import GuardedPage
from openfang.web.readings.columns import Unreadable
from openfang.web.readings.joining import has_same_rows, joined
from openfang.web.readings.rows import Query, list_meant, run_query
from openfang.web.scene import browsing
from openfang.web.scene.facts import Control
from openfang.web.scene.lexicon import meanings
from openfang.web.skills.controls import click, read_controls

MAX_PAGES = 200
MAX_LINE_CHARS = 200
SECOND_LOOK_SECONDS = 0.5
_PAGER = re.compile(r"(?i)pagin|pager|page[-_]?(?:link|item|btn|button|num)")
_PAGE_WORDS = tokens("page results rows items entries records seite pagina strona страница sayfa ページ 页 페이지")
PAGE_IN_ADDRESS = re.compile(r"(?i)[?&/](?:p|pg|page|paged|offset|start|skip|@startwith)[=/]\d")

T = TypeVar("T")


def page_lines(text: str) -> list[str]:
    return [line for raw in text.splitlines() if 0 < len(line := " ".join(raw.split())) <= MAX_LINE_CHARS]


async def read_records(page: GuardedPage, known_list: str = "") -> Snapshot:
    records = page.credentials.mask_all(json.loads(await (await page.tab()).call("readRecords", known_list)))
    return Snapshot(lines=page_lines(await page.text()), **records)


async def when_shown(page: GuardedPage, read: Callable[[], Awaitable[T]]) -> T:
    """Reads the page. If something is missing, reads once more after the page has been still for a moment."""
    await page.until_drawn(0)
    with contextlib.suppress(Unreadable):
        return await read()
    await page.until_drawn(SECOND_LOOK_SECONDS)
    return await read()


async def read_whole_list(page: GuardedPage, query: Query, today: date) -> Snapshot:
    """The open page, with the rows of all the list's pages as its one list. That page is open again afterwards."""

    async def look() -> Snapshot:
        snapshot = await read_records(page, query.source)
        return snapshot.model_copy(update={"lists": [list_meant(query, snapshot)]})

    first = await when_shown(page, look)
    if await _turn_to_first_page(page):
        first = await when_shown(page, look)
    address = page.url
    whole = latest = first.lists[0]
    query, number = query.model_copy(update={"source": whole.key}), 1
    with page.uncounted():
        while not _is_enough(query, whole, first.language, today) and await turn_page(page, number):
            number += 1
            following = (await when_shown(page, look)).lists[0]
            if has_same_rows(following, latest):
                await page.until_drawn(SECOND_LOOK_SECONDS)
                following = (await look()).lists[0]
            if has_same_rows(following, latest) or has_same_rows(following, first.lists[0]):
                break  # the control was another list's, or the last
            if number > MAX_PAGES:
                raise Unreadable(f"The list has more than {MAX_PAGES} pages.")
            whole, latest = joined(whole, following), following
        if page.url != address:
            await page.act(Navigate(url=address))
        elif len(whole.rows) > len(latest.rows) and page.is_reloadable:
            await page.act(History(move="reload"))
    if whole.is_cut and not _is_enough(query, whole, first.language, today):
        raise Unreadable(f"The page draws only {len(whole.rows):,} of the list's rows at a time.")
    return first.model_copy(update={"lists": [whole]})


async def _turn_to_first_page(page: GuardedPage) -> bool:
    """Turns a list back to its first page, and returns whether it did.

    An application may keep its list on a later page, even through a reload, with nothing of that in its address.
    """
    if PAGE_IN_ADDRESS.search(page.url):  # then that page was asked for
        return False
    numbered = [control for control in await read_controls(page) if control.name.isdecimal() and _is_in_pager(control)]
    first = next((control for control in numbered if control.name == "1" and not control.submits), None)
    if not first or first.disabled:
        return False
    is_on_later_page = not first.chosen and any(control.chosen for control in numbered)
    if not is_on_later_page:
        return False
    with page.uncounted():
        await click(page, first.ref)
    return True


async def turn_page(page: GuardedPage, number: int) -> bool:
    """Turns from the page of that number to the next. False if there is none."""
    controls = [control for control in await read_controls(page) if not control.disabled and not control.submits]
    here = urlsplit(page.url)
    own = [control for control in controls if not control.url or urlsplit(control.url).netloc == here.netloc]
    onward = [control for control in own if is_page_turn(control.name) and control.url != page.url]
    numbered = [control for control in own if control.name == str(number + 1) and _is_in_pager(control)]
    onward.sort(key=lambda control: not _is_in_pager(control))
    if not (candidates := onward + numbered):
        return False
    with page.uncounted():
        await click(page, candidates[0].ref)
    return True


def is_page_turn(name: str) -> bool:
    """True for "Next page" and "Load 50 more"; false for "Next month", which leads to other data."""
    words = " ".join(word for word in tokens(name) if not word.isdecimal())
    if not words:
        return browsing.NEXT_PAGE.found_in(name) and name.strip() != "»"  # which often leads to the last page
    said = meanings("browsing", words)
    phrase = said.get("next_page") or said.get("show_more")
    if not phrase:
        return False
    return set(tokens(words)) <= {*tokens(phrase), *_PAGE_WORDS}


def _is_in_pager(control: Control) -> bool:
    return bool(_PAGER.search(control.hints) or PAGE_IN_ADDRESS.search(control.url))


def _is_enough(query: Query, found: RecordList, language: str, today: date) -> bool:
    """Whether the query wants only the first rows in the page's own order, and those have been found."""
    if not query.top or query.sort or query.group_by:
        return False
    return len(run_query(query, found, language, today).rows) == query.top
