"""A site's own search box, price filter and sort control."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

from openfang.core.actions import Fill, Select, Target
from openfang.web.door.page import GuardedPage
from openfang.web.scene import browsing
from openfang.web.scene.fields import FormField
from openfang.web.skills.controls import click, named, read_controls, read_fields
from openfang.web.skills.listing import read_items

Sort = Literal["site", "cheapest", "best_rated"]


async def submit_query(page: GuardedPage, box: FormField, query: str) -> None:
    before = page.url, await page.text()
    await page.act(Fill(target=Target(ref=box.ref), text=query, submit=True))
    if before == (page.url, await page.text()):  # this box does not listen for Enter
        beside = [control for control in await read_controls(page) if control.form == box.form]
        if button := named(beside, browsing.SEARCH | browsing.APPLY_FILTER):
            await click(page, button.ref)
        elif len(beside) == 1:
            await click(page, beside[0].ref)


async def find_search_box(page: GuardedPage) -> FormField | None:
    """Finds the site's search box, and first presses the button that hides it, if there is one."""
    if box := _search_box(await read_fields(page)):
        return box
    controls = [control for control in await read_controls(page) if len(control.name) < 30]
    by_hint = (control for control in controls if browsing.SEARCH.found_in_markup(control.hints))
    if opener := named(controls, browsing.SEARCH) or next(by_hint, None):
        await click(page, opener.ref)
        return _search_box((await page.scene(lambda scene: _search_box(scene.fields))).fields)
    return None


def _search_box(fields: Sequence[FormField]) -> FormField | None:
    lines = [field for field in fields if field.type in ("text", "search") and not field.disabled]
    if marked := next((field for field in lines if field.kind == "search"), None):
        return marked
    if len(lines) != 1 or lines[0].kind != "other":
        return None
    # A lone box with no label is a search box. One labelled "Voucher" is not.
    box = lines[0]
    return box if not box.label or box.region == "frame" else None


async def use_price_filter(page: GuardedPage, limit: Decimal) -> bool:
    boxes = [field for field in await read_fields(page) if field.type in ("text", "number")]
    box = next((field for field in boxes if browsing.MAX_PRICE.found_in_markup(field.wording)), None)
    if box:
        await page.act(
            Fill(target=Target(ref=box.ref), text=str(limit.to_integral_value("ROUND_CEILING")), submit=True)
        )
    return box is not None


async def use_sort_control(page: GuardedPage, sort: Sort) -> bool:
    order = browsing.CHEAPEST_FIRST if sort == "cheapest" else browsing.BEST_RATED_FIRST
    for field in await read_fields(page):
        if not any(browsing.CHEAPEST_FIRST.found_in(option.label) for option in field.choices):
            continue  # not a sort control, though it may be a filter by rating
        if option := next((option for option in field.choices if order.found_in(option.label)), None):
            before = await read_items(page)
            outcome = await page.act(Select(target=Target(ref=field.ref), option=option.label))
            if not outcome.navigated and before == await read_items(page):
                beside = [control for control in await read_controls(page) if control.form == field.form]
                if button := named(beside, browsing.APPLY_FILTER):
                    await click(page, button.ref)
            return True
    links = [
        control
        for control in await read_controls(page)
        if len(control.name) < 30 and "sort" in control.url + control.hints
    ]
    if link := named(links, order):
        await click(page, link.ref)
    return link is not None
