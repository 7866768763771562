"""Searching a site with its own search box, and keeping the results that are what was asked for."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Literal
from urllib.parse import urljoin

from pydantic import Field

from openfang.core.actions import Fill, Navigate, Scroll, Select, Target
from openfang.core.data import Data
from openfang.core.errors import ActionError
from openfang.core.money import Money
from openfang.session.session import Session
from openfang.web.scene.matching import is_accessory, is_named, keywords, mentions, singular
from openfang.web.skills import words
from openfang.web.skills.controls import click, named, read_controls
from openfang.web.skills.fields import FormField, read_fields
from openfang.web.skills.listing import find_next_page, read_items
from openfang.web.skills.offers import Item
from openfang.web.skills.product import product_here, read_product

Sort = Literal["site", "cheapest", "best_rated"]

MAX_RESULT_PAGES = 5
_LAZY_LIST_ITEMS = 8  # a shorter list does not grow when it is scrolled


class Wanted(Data, frozen=True):
    query: str
    max_price: Decimal | None = None
    min_price: Decimal | None = None
    currency: str | None = None  # of the limits
    sort: Sort = "site"
    limit: int = 5

    def can_afford(self, item: Item) -> bool:
        if item.price is None:
            return self.max_price is None and self.min_price is None
        return (self.min_price or 0) <= item.price and (self.max_price is None or item.price <= self.max_price)


class Found(Data, frozen=True):
    wanted: Wanted
    items: list[Item]
    exact: bool = True  # False: no name holds the words, so these are the site's own suggestions
    complete: bool = True  # False: there were more pages than were read, and one may hold a better item
    passed_over: list[Item] = Field(default_factory=list)  # matches that are sold out or outside the price limits


async def search_site(session: Session, wanted: Wanted, *, here: bool = False) -> Found:
    """The first matches in stock and within the limits. `here`, or an empty query, takes the open page's list."""
    seen = await _submit_query(session, wanted.query) if wanted.query and not here else await read_items(session)
    if not matching(seen, wanted.query):
        if product := await product_here(session, wanted.query):  # a single hit leads straight to its page
            return judge([product], wanted)
        if not seen and singular(wanted.query) != wanted.query:
            seen = await _submit_query(session, singular(wanted.query))
    if wanted.max_price is not None:
        currency = wanted.currency or next((item.currency for item in seen), None)
        session.progress(f"Applying price filter: max {round_amount(wanted.max_price, currency)}...")
        is_short = len(judge(seen, wanted).items) < wanted.limit or wanted.sort == "best_rated"
        if is_short and await find_next_page(session) and await _use_price_filter(session, wanted.max_price):
            seen = await read_items(session)
    is_sorted = len(seen) > 1 and wanted.sort != "site" and await _use_sort_control(session, wanted.sort)
    if is_sorted:
        seen = await read_items(session)

    for _ in range(MAX_RESULT_PAGES - 1):
        found = judge(seen, wanted)
        in_order = wanted.sort == "site" or (is_sorted and seen == _ordered(seen, wanted.sort))
        if in_order and found.exact and len(found.items) == wanted.limit:
            return found
        if not (more := await _more_items(session, seen)):
            return found
        seen += more
    return judge(seen, wanted).model_copy(update={"complete": not await find_next_page(session)})


async def best_offer(session: Session, query: str) -> Item | None:
    """The product of that name, else the cheapest match. One that is sold out counts when there is no other."""
    if product := await product_here(session, query, exactly=True):
        return product
    found = await search_site(session, Wanted(query=query, sort="cheapest", limit=1))
    candidates = [*found.items, *found.passed_over] if found.exact else []
    item = next((item for item in candidates if is_named(item.title, query)), next(iter(candidates), None))
    return item and await completed(session, item, stock=True)


async def completed(session: Session, item: Item, *, reviews: bool = False, stock: bool = False) -> Item:
    """The item, with a title that was cut short, and whatever else is asked for, taken from its own page."""
    is_lacking = (reviews and item.reviews is None) or (stock and (item.in_stock is None or item.price is None))
    if not item.url or not (is_lacking or _is_cut_short(item.title)):
        return item
    await open_item(session, item)
    product = await read_product(session)
    merged = product.model_dump() | item.model_dump(exclude_none=True)
    return Item(**merged | ({"title": product.title} if _is_cut_short(item.title) else {}))


async def open_item(session: Session, item: Item) -> None:
    """By a click where that is possible, so that a single-page app keeps its state."""
    if item.url == session.url:
        return
    listed = [
        each for each in await read_items(session) if (each.title, each.url) == (item.title, item.url) and each.ref
    ]
    if listed:
        await click(session, listed[0].ref)
    elif item.url:
        await session.act(Navigate(url=item.url))
    else:
        raise ActionError(f'"{item.title}" is no longer on the page.', "not_found")


def matching(items: Sequence[Item], query: str) -> list[Item]:
    """The thing itself must be in the title. The words that narrow it down may be in the description."""
    thing = " ".join([word for word in query.split() if keywords(word) and not re.search(r"\d", word)][-1:])
    fitting = [
        item
        for item in items
        if mentions(_whole_name(item), query)
        or (mentions(item.title, thing) and mentions(f"{item.title} {item.description or ''}", query))
    ]
    return [item for item in fitting if not query or not is_accessory(item.title, query)]


def round_amount(amount: Decimal, currency: str | None) -> str:
    return str(Money(amount, currency)).replace(".00", "")


def _whole_name(item: Item) -> str:
    """The end of a title that was cut short is often in the address."""
    return f"{item.title} {item.url or ''}" if _is_cut_short(item.title) else item.title


def _is_cut_short(title: str) -> bool:
    return title.endswith(("…", "..."))


def judge(seen: Sequence[Item], wanted: Wanted) -> Found:
    matches = matching(seen, wanted.query)
    candidates = _ordered(matches or seen, wanted.sort)
    fitting = [item for item in candidates if item.in_stock is not False and wanted.can_afford(item)]
    if wanted.limit == 1:
        fitting.sort(key=lambda item: not is_named(item.title, wanted.query))
    passed_over = [item for item in candidates if item not in fitting] if matches else []
    return Found(wanted=wanted, items=fitting[: wanted.limit], exact=bool(matches) or not seen, passed_over=passed_over)


def _ordered(items: Sequence[Item], sort: Sort) -> list[Item]:
    if sort == "cheapest":
        return sorted(items, key=lambda item: (item.price is None, item.price))
    return sorted(items, key=lambda item: -(item.rating or 0)) if sort == "best_rated" else list(items)


async def _submit_query(session: Session, query: str) -> list[Item]:
    session.progress(f'Searching for "{query}"...')
    box = await _find_search_box(session)
    home = urljoin(session.url, "/")
    if not box and not await _browse_for(session, query) and session.url != home:  # a checkout has no search box
        await session.act(Navigate(url=home))
        if not (box := await _find_search_box(session)):
            await _browse_for(session, query)
    if not box:
        return await read_items(session)
    before = session.url, await session.text()
    await session.act(Fill(target=Target(ref=box.ref), text=query, submit=True))
    if before == (session.url, await session.text()):  # this box does not listen for Enter
        beside = [control for control in await read_controls(session) if control.form == box.form]
        if button := named(beside, words.SEARCH, words.APPLY) or (beside[0] if len(beside) == 1 else None):
            await click(session, button.ref)
    return await read_items(session)


async def _find_search_box(session: Session) -> FormField | None:
    """It may be hidden behind a button."""
    if box := _search_box(await read_fields(session)):
        return box
    controls = [control for control in await read_controls(session) if len(control.name) < 30]
    by_hint = (control for control in controls if words.SEARCH.search(control.hints))
    if opener := named(controls, words.SEARCH) or next(by_hint, None):
        await click(session, opener.ref)
        return _search_box(await read_fields(session))
    return None


async def _browse_for(session: Session, query: str) -> bool:
    """A small shop has no search. It lists everything, or has a department of that name, or one page of products."""
    if matching(await read_items(session), query) and not words.ORDER_PLACED.search(await session.call("titleText")):
        return True
    links = [control for control in await read_controls(session) if control.url not in ("", session.url)]
    departments = (link for link in links if keywords(link.name) and mentions(query, link.name))
    if link := next(departments, None) or named(links, words.CATALOGUE):
        await click(session, link.ref)
    return link is not None


def _search_box(fields: Sequence[FormField]) -> FormField | None:
    lines = [field for field in fields if field.type in ("text", "search") and not field.disabled]
    # A lone box with no label is a search box. One labelled "Voucher" is not.
    unnamed = [
        field
        for field in lines
        if len(lines) == 1 and field.kind == "other" and (not field.label or field.region == "frame")
    ]
    return next((field for field in lines if field.kind == "search"), next(iter(unnamed), None))


async def _use_price_filter(session: Session, limit: Decimal) -> bool:
    boxes = [field for field in await read_fields(session) if field.type in ("text", "number")]
    box = next((field for field in boxes if words.MAX_PRICE.search(field.wording)), None)
    if box:
        await session.act(
            Fill(target=Target(ref=box.ref), text=str(limit.to_integral_value("ROUND_CEILING")), submit=True)
        )
    return box is not None


async def _use_sort_control(session: Session, sort: Sort) -> bool:
    pattern = words.CHEAPEST_FIRST if sort == "cheapest" else words.BEST_RATED_FIRST
    for field in await read_fields(session):
        if not any(words.CHEAPEST_FIRST.search(option.label) for option in field.choices):
            continue  # not a sort control, though it may be a filter by rating
        if option := next((option for option in field.choices if pattern.search(option.label)), None):
            before = await read_items(session)
            outcome = await session.act(Select(target=Target(ref=field.ref), option=option.label))
            if not outcome.navigated and before == await read_items(session):
                beside = [control for control in await read_controls(session) if control.form == field.form]
                if button := named(beside, words.APPLY):
                    await click(session, button.ref)
            return True
    links = [
        control
        for control in await read_controls(session)
        if len(control.name) < 30 and "sort" in control.url + control.hints
    ]
    if link := named(links, pattern):
        await click(session, link.ref)
    return link is not None


async def _more_items(session: Session, seen: Sequence[Item]) -> list[Item]:
    if following := await find_next_page(session):
        await click(session, following.ref)
    elif len(seen) >= _LAZY_LIST_ITEMS:
        await session.act(Scroll(to="bottom"))
    else:
        return []
    known = {(item.title, item.url) for item in seen}
    return [item for item in await read_items(session) if (item.title, item.url) not in known]
