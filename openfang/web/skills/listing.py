"""Reading a category page or search results."""

import re

from openfang.core.data import Data
from openfang.core.products import Item
from openfang.web.door.page import GuardedPage
from openfang.web.scene import browsing
from openfang.web.scene.facts import Control
from openfang.web.scene.listing import ListingFacts, items_of, results_of
from openfang.web.skills.controls import read_controls, read_when_drawn
from openfang.web.skills.product import LATE_PRICE_SECONDS, currency_signs

LATE_LIST_SECONDS = 1.5


class Listing(Data, frozen=True):
    items: list[Item]
    next_page: str | None = None  # a URL, or the ref of a button


async def read_listing(page: GuardedPage) -> Listing:
    items = items_of(await _read_drawn_page(page, expects_list=True))
    following = await find_next_page(page)
    if not following:
        return Listing(items=items)
    return Listing(items=items, next_page=following.url or following.ref)


async def read_items(page: GuardedPage, *, waits: bool = True) -> list[Item]:
    """The page's largest list, even if that only suggests things."""
    return items_of(await _read_drawn_page(page, expects_list=False, waits=waits))


async def read_results(page: GuardedPage, *, expects_list: bool = False) -> list[Item]:
    """The items that the page is there to list, and no adverts. A list that is expected gets a second look."""
    return results_of(await _read_drawn_page(page, expects_list=expects_list))


async def find_next_page(page: GuardedPage) -> Control | None:
    controls = [
        control
        for control in await read_controls(page)
        if not control.disabled
        and control.region != "related"
        and not re.search("(?i)carousel|slid|swiper", control.hints)
    ]
    by_relation = [control for control in controls if control.url and "next" in control.hints.split()]
    by_name = [control for control in controls if browsing.NEXT_PAGE.found_in(control.name) and len(control.name) < 30]
    in_place = [
        control for control in controls if browsing.SHOW_MORE.found_in(control.name) and control.region == "main"
    ]
    return next(iter(by_relation + sorted(by_name, key=lambda control: not control.url) + in_place), None)


async def _read_drawn_page(page: GuardedPage, *, expects_list: bool, waits: bool = True) -> ListingFacts:
    async def read() -> ListingFacts:
        return ListingFacts(**await page.call("readListing", await currency_signs(page)))

    def patience(facts: ListingFacts) -> float:
        if facts.awaits_prices:
            return LATE_PRICE_SECONDS
        is_missing = expects_list and not facts.says_nothing_is_here and not items_of(facts)
        return LATE_LIST_SECONDS if is_missing else 0

    return await (read_when_drawn(page, read, patience) if waits else read())
