"""Searching a site with its own search box, and keeping the results that are what was asked for."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import count
from typing import NamedTuple
from urllib.parse import urldefrag, urljoin, urlsplit

from pydantic import Field

from openfang.core.actions import Navigate, Scroll
from openfang.core.data import Data
from openfang.core.errors import ActionError
from openfang.core.matching import is_accessory, is_named, keywords, mentions, singular
from openfang.core.money import Money
from openfang.core.products import Item
from openfang.web.door.page import GuardedPage
from openfang.web.scene import browsing
from openfang.web.scene.terms import anywhere
from openfang.web.skills.controls import click, follow, named, read_controls
from openfang.web.skills.listing import find_next_page, read_items, read_results
from openfang.web.skills.product import product_here, read_product
from openfang.web.skills.search_controls import Sort, find_search_box, submit_query, use_price_filter, use_sort_control

MAX_RESULT_PAGES = 5
MAX_UNSORTED_PAGES = 30
MAX_LOOKUPS = 8  # of a price or of stock: each costs a page
_THANKS = anywhere("page", "thanks")
_LAZY_LIST_ITEMS = 8  # a shorter list does not grow when it is scrolled


class Wanted(Data, frozen=True):
    query: str
    max_price: Decimal | None = None
    min_price: Decimal | None = None
    currency: str | None = None  # of the limits
    sort: Sort = "site"
    limit: int = 5

    @property
    def needs_prices(self) -> bool:
        return self.max_price is not None or self.min_price is not None or self.sort == "cheapest"

    def can_afford(self, item: Item) -> bool:
        """Whether the item is within the price limits, whichever variant is taken."""
        return self._allows(item.price) and self._allows(item.highest_price or item.price)

    def may_afford(self, item: Item) -> bool:
        """Whether at least one variant of the item is within the price limits."""
        return self._allows(item.price) or (item.highest_price is not None and self._allows(item.highest_price))

    def _allows(self, price: Decimal | None) -> bool:
        if price is None:
            return self.max_price is None and self.min_price is None
        return (self.min_price or 0) <= price and (self.max_price is None or price <= self.max_price)


class SearchResults(Data, frozen=True):
    wanted: Wanted
    items: list[Item]
    exact: bool = True  # False: no name holds the words, so these are the site's own suggestions
    complete: bool = True  # False: there were more pages than were read, and one may hold a better item
    was_searched: bool = True  # False: no search box was found, so only the pages at hand were read
    passed_over: list[Item] = Field(default_factory=list)  # matches that are not in stock, or outside the price limits
    stock_is_unchecked: bool = False  # the list says nothing of stock, and some items' own pages were not read
    beyond_limit: int = 0  # how many more fit than were asked for


class BestMatch(NamedTuple):
    item: Item | None
    complete: bool = True  # False: a cheaper match may be on a page that was not read


async def search_site(
    page: GuardedPage, wanted: Wanted, *, here: bool = False, check_stock: bool = False
) -> SearchResults:
    """The first matches in stock and within the limits. `here`, or an empty query, takes the open page's list.

    `check_stock` opens the matches whose cards do not tell.
    """
    other_spellings = []
    if here or not wanted.query:
        seen, is_catalogue = await read_items(page), False
    else:
        seen, is_catalogue = await _look_for(page, wanted.query)
        if not is_catalogue and not matching(seen, wanted.query):
            other_spellings = _other_spellings(wanted.query)
    if product := await _single_hit(page, seen, wanted.query):
        return judge([product], wanted)
    for spelling in other_spellings:
        results, _ = await _look_for(page, spelling)
        if product := await _single_hit(page, results, wanted.query):
            return judge([product], wanted)
        if matching(results, wanted.query) or not seen:
            seen = results
        if matching(seen, wanted.query):
            break
    return await _narrow_down(page, seen, wanted, is_catalogue=is_catalogue, check_stock=check_stock)


async def _narrow_down(
    page: GuardedPage, seen: list[Item], wanted: Wanted, *, is_catalogue: bool, check_stock: bool
) -> SearchResults:
    """Goes on from the first page of results: filters and sorts, reads further pages, and looks up what cards lack."""
    if wanted.max_price is not None:
        currency = wanted.currency or next((item.currency for item in seen), None)
        page.progress(f"Applying price filter: max {round_amount(wanted.max_price, currency)}...")
        is_short = len(judge(seen, wanted).items) < wanted.limit or wanted.sort == "best_rated"
        if is_short and await find_next_page(page) and await use_price_filter(page, wanted.max_price):
            seen = await read_results(page)
    is_sorted = len(seen) > 1 and wanted.sort != "site" and await use_sort_control(page, wanted.sort)
    if is_sorted:
        seen = await read_results(page)

    seen, is_complete = await _read_on(page, seen, wanted, is_sorted=is_sorted)
    if is_catalogue:  # the rest of it is no answer to the query
        seen = matching(seen, wanted.query)
    if wanted.needs_prices:
        unpriced = [item for item in matching(seen, wanted.query) if not item.price and not item.availability]
        unpriced.sort(key=lambda item: not is_named(item.title, wanted.query))
        is_complete = is_complete and len(unpriced) <= MAX_LOOKUPS
        for item in unpriced[:MAX_LOOKUPS]:
            seen[seen.index(item)] = await completed(page, item, stock=True)
    # A shop that marks some cards as sold out marks them all.
    is_silent_on_stock = not any(item.in_stock is False for item in seen)
    found = await _judge_by_own_pages(page, seen, wanted) if check_stock and is_silent_on_stock else judge(seen, wanted)
    return found.model_copy(update={"complete": is_complete, "was_searched": not is_catalogue})


def _other_spellings(query: str) -> list[str]:
    """The query without punctuation, which a site may take for operators, and then without plurals."""
    plain = " ".join(word for word in re.sub(r'["“”():;,+|*]', " ", query).split() if re.search(r"\w", word))
    return [spelling for spelling in dict.fromkeys([plain, singular(plain)]) if spelling not in ("", query)]


async def _judge_by_own_pages(page: GuardedPage, seen: Sequence[Item], wanted: Wanted) -> SearchResults:
    """Judges the items, and opens the matches whose stock is unknown. One that is out makes room for the next."""
    opened: list[Item] = []
    while True:
        found = judge(seen, wanted)
        unknown = [item for item in found.items if item.price and item.url and not item.availability]
        unopened = [item for item in unknown if item not in opened]
        if not unopened or not found.exact:
            return found
        if len(opened) + len(unopened) > MAX_LOOKUPS or not _has_pages_to_spare(page):
            return found.model_copy(update={"stock_is_unchecked": True})
        opened.append(await completed(page, unopened[0], stock=True))
        seen = [opened[-1] if item is unopened[0] else item for item in seen]


def _has_pages_to_spare(page: GuardedPage) -> bool:
    """Whether the task has used under half of its pages. The rest are kept for whatever it does next."""
    return page.policy.max_pages is None or page.pages_visited < page.policy.max_pages / 2


async def _single_hit(page: GuardedPage, seen: Sequence[Item], query: str) -> Item | None:
    """The open page's product, if the search led straight there. Any list on it is of its relatives, or of itself."""
    matches = matching(seen, query)
    if not matches:
        return await product_here(page, query)
    leading_elsewhere = [item for item in matches if item.url not in (None, page.url)]
    if not query or any(is_named(item.title, query) for item in leading_elsewhere):
        return None
    product = await product_here(page, query, exactly=True)
    return product if product and product.price is not None else None


async def _read_on(page: GuardedPage, seen: list[Item], wanted: Wanted, *, is_sorted: bool) -> tuple[list[Item], bool]:
    """Adds the items of as many more pages as may change the answer. Also returns whether those were all read."""
    for pages_read in count(1):
        found = judge(seen, wanted)
        in_order = wanted.sort == "site" or (is_sorted and seen == _ordered(seen, wanted.sort))
        has_enough = in_order and found.exact and len(found.items) == wanted.limit
        if not seen or (has_enough and not _lacks_the_named_one(seen, wanted.query)):
            break
        # The cheapest of a list that the site cannot sort may be on its last page.
        goes_on = not in_order and pages_read < MAX_UNSORTED_PAGES and _has_pages_to_spare(page)
        is_last = pages_read >= MAX_RESULT_PAGES and not goes_on
        if is_last and await find_next_page(page):
            return seen, False
        if not (more := await _more_items(page, seen)):
            break
        seen = [*seen, *more]
        if is_last:  # it grows as it is scrolled, and has not ended
            return seen, False
    return seen, True


def _lacks_the_named_one(seen: Sequence[Item], query: str) -> bool:
    """Whether a product of just that name may be still to come, as "Beanie" after "Beanie with Logo"."""
    words = keywords(query)
    if not words or any(is_named(item.title, query) for item in seen):
        return False
    return query.istitle() or any(keywords(item.title)[: len(words)] == words for item in seen)


async def best_offer(page: GuardedPage, query: str) -> BestMatch:
    """The product of that name, else the cheapest match. One that is sold out counts when there is no other."""
    if product := await product_here(page, query, exactly=True):
        return BestMatch(product)
    found = await search_site(page, Wanted(query=query, sort="cheapest", limit=1))
    candidates = [*found.items, *found.passed_over] if found.exact else []
    if not candidates:
        return BestMatch(None, found.complete)
    item = next((item for item in candidates if is_named(item.title, query)), candidates[0])
    return BestMatch(await completed(page, item, stock=True), found.complete or is_named(item.title, query))


async def completed(page: GuardedPage, item: Item, *, reviews: bool = False, stock: bool = False) -> Item:
    """The item, with a title that was cut short, and whatever else is asked for, taken from its own page."""
    lacks_reviews = reviews and item.reviews is None
    lacks_stock = stock and (item.in_stock is None or item.price is None)
    needs_own_page = lacks_reviews or lacks_stock or _is_cut_short(item.title)
    if not item.url or not needs_own_page:
        return item
    await open_item(page, item)
    product = await read_product(page)
    merged = item.completed_by(product)
    if product.price_varies and product.price == item.price:  # a card may show only where the prices start
        merged = merged.model_copy(update={"price_varies": True, "highest_price": product.highest_price})
    return merged.model_copy(update={"title": product.title}) if _is_cut_short(item.title) else merged


async def open_item(page: GuardedPage, item: Item) -> None:
    """Opens the item's page, by a click where that is possible, so that a single-page app keeps its state."""
    if item.url == page.url:
        return
    listed = [each for each in await read_items(page) if (each.title, each.url) == (item.title, item.url) and each.ref]
    if listed:
        await follow(page, listed[0].ref, item.url)
    elif item.url:
        await page.act(Navigate(url=item.url))
    else:
        raise ActionError(f'"{item.title}" is no longer on the page.', "not_found")


def matching(items: Sequence[Item], query: str) -> list[Item]:
    """The items that fit the query. Its last noun must be in the title; other words may be in the description."""
    words = [word for word in query.split() if keywords(word) and not re.search(r"\d", word)]
    noun = words[-1] if words else ""

    def fits(item: Item) -> bool:
        if mentions(_whole_name(item), query):
            return True
        return mentions(item.title, noun) and mentions(f"{item.title} {item.description or ''}", query)

    if not query:
        return list(items)
    return [item for item in items if fits(item) and not is_accessory(item.title, query)]


def round_amount(amount: Decimal, currency: str | None) -> str:
    return str(Money(amount, currency)).replace(".00", "")


def _whole_name(item: Item) -> str:
    """The title, and the address too if the title was cut short, since its end is often there."""
    return f"{item.title} {item.url or ''}" if _is_cut_short(item.title) else item.title


def _is_cut_short(title: str) -> bool:
    return title.endswith(("…", "..."))


def judge(seen: Sequence[Item], wanted: Wanted) -> SearchResults:
    """Picks the best of the items that were seen: those that match, are in stock and are within the limits."""
    seen = _each_once(seen)
    matches = matching(seen, wanted.query)
    candidates = _ordered(matches or seen, wanted.sort)
    fitting = [item for item in candidates if item.in_stock is not False and wanted.may_afford(item)]
    if wanted.limit == 1 or wanted.sort == "site":
        fitting.sort(key=lambda item: not is_named(item.title, wanted.query))
    return SearchResults(
        wanted=wanted,
        items=fitting[: wanted.limit],
        exact=bool(matches) or not seen,
        passed_over=[item for item in candidates if item not in fitting] if matches else [],
        beyond_limit=len(fitting[wanted.limit :]),
    )


def _each_once(items: Sequence[Item]) -> list[Item]:
    """The items without repeats, since one page or two may list a product twice."""
    first: dict[tuple[str, object], Item] = {}
    for item in items:
        first.setdefault((item.title, item.url or item.price), item)
    return list(first.values())


def _ordered(items: Sequence[Item], sort: Sort) -> list[Item]:
    if sort == "cheapest":
        return sorted(items, key=lambda item: (item.price is None, item.price))
    return sorted(items, key=lambda item: -(item.rating or 0)) if sort == "best_rated" else list(items)


async def _look_for(page: GuardedPage, query: str) -> tuple[list[Item], bool]:
    """The first page of results, and whether that is a mere catalogue, because the site has no search."""
    page.progress(f'Searching for "{query}"...')
    box = await find_search_box(page)
    home = urljoin(page.url, "/")
    if not box and not await _browse_for(page, query) and page.url != home:  # a checkout has no search box
        await page.act(Navigate(url=home))
        if not (box := await find_search_box(page)):
            await _browse_for(page, query)
    if not box:
        return await read_results(page), True
    await submit_query(page, box, query)
    results = await read_results(page)
    if not results and not await product_here(page, query):
        results = await read_results(page, expects_list=True)
    return [*results, *await _overlooked(page, results, query)], False


async def _overlooked(page: GuardedPage, results: Sequence[Item], query: str) -> list[Item]:
    """Matches that the reading of a list missed: links in its column that name the thing, and are in no card."""
    if not results or await product_here(page, query, exactly=True):
        return []
    known = {_page_of(url) for url in (page.url, *(item.url for item in results if item.url))}
    titles = {item.title for item in results}
    controls = [control for control in await read_controls(page) if control.region == "main" and control.url]
    openers = [control for control in controls if control.ref in {item.ref for item in results}]
    alike = [
        control
        for control in controls
        if any(control.hints == opener.hints and control.box.left == opener.box.left for opener in openers)
    ]
    links = {_page_of(each.url): each for each in alike if _page_of(each.url) not in known and each.name not in titles}
    return matching([Item(title=link.name, url=link.url) for link in links.values()], query)


def _page_of(url: str) -> str:
    return urldefrag(url).url


async def _browse_for(page: GuardedPage, query: str) -> bool:
    """On a shop with no search, opens the department of that name or the catalogue. False if it found no list."""
    is_receipt = _THANKS.found_in(await page.call("titleText"))
    shown = [] if is_receipt else matching(await read_results(page), query)
    if any(is_named(item.title, query) for item in shown) and singular(query) == query:
        return True
    links = [
        control
        for control in await read_controls(page)
        if control.url not in ("", page.url) and _is_host_or_subdomain(control.url, page.url)
    ]
    catalogue = named(links, browsing.CATALOGUE)
    departments = (link for link in links if keywords(link.name) and mentions(query, link.name))
    # The matches on this page may be a few that it features.
    link = catalogue if shown else next(departments, catalogue)
    if link:
        await click(page, link.ref)
    return bool(shown or link)


def _is_host_or_subdomain(url: str, other: str) -> bool:
    """Whether the hosts are the same, or one is a subdomain of the other, as a shop often is of its owner's site."""
    host, other_host = (f".{urlsplit(each).netloc.removeprefix('www.')}" for each in (url, other))
    return host.endswith(other_host) or other_host.endswith(host)


async def _more_items(page: GuardedPage, seen: Sequence[Item]) -> list[Item]:
    if following := await find_next_page(page):
        await click(page, following.ref)
    elif len(seen) >= _LAZY_LIST_ITEMS:
        await page.act(Scroll(to="bottom"))
    else:
        return []
    known = {(item.title, item.url) for item in seen}
    return [item for item in await read_results(page) if (item.title, item.url) not in known]
