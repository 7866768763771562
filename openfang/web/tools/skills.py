"""The skills, each worth several primitive calls. Every result's `data` has a `report` for a person."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from typing import Literal, assert_never

from openfang.core.actions import Navigate
from openfang.core.conversation import ToolResult
from openfang.core.data import Json
from openfang.core.errors import ActionError, Blocked, NeedsHuman, UserError
from openfang.core.field_kinds import kind_of_words
from openfang.core.money import parse_price
from openfang.core.products import Item
from openfang.core.secrets import SecretKind, placeholder
from openfang.core.text import markdown_text
from openfang.core.urls import origin_of
from openfang.host.tools.paging import one_part
from openfang.host.tools.tool import tool
from openfang.web.skills import forms, login, reports, search
from openfang.web.skills.cart_page import open_cart
from openfang.web.skills.content import read_tables
from openfang.web.skills.details import own_details
from openfang.web.skills.listing import read_listing
from openfang.web.skills.product import read_product
from openfang.web.skills.reports import SiteOffer
from openfang.web.skills.search import SearchResults, Wanted
from openfang.web.skills.search_controls import Sort
from openfang.web.task import BrowserTask

MAX_LISTED_LINES = 50


@tool(phase="navigate", effect="reads", is_skill=True, topic="shop")
async def search_site(
    task: BrowserTask,
    query: str,
    site: str = "",
    max_price: str = "",
    min_price: str = "",
    sort: Sort = "site",
    limit: int = 5,
    reviews: bool = False,
) -> ToolResult:
    """Search a site (name or URL; default: this one) for matching items in stock. "Top 3" means in the site's
    order, unless the user asks for the cheapest or best rated."""
    wanted = wanted_from(query, max_price, min_price, sort, limit)
    await go_to(task, site)
    found = await search.search_site(task.page, wanted, check_stock=True)
    task.page.progress(f"Extracting top {wanted.limit} {'results' if wanted.limit > 1 else 'result'}...")
    items = [await search.completed(task.page, item, reviews=reviews) for item in found.items]
    found = found.model_copy(update={"items": items})
    text = "\n".join([*_lines(items), *reports.caveats(found)]) if items else reports.explain_no_match(found)
    return reported(
        text, reports.top_list(found), items=as_json(items), exact=found.exact, passed_over=len(found.passed_over)
    )


@tool(phase="navigate", effect="reads", is_skill=True, topic="shop")
async def compare_prices(task: BrowserTask, product: str, sites: list[str]) -> ToolResult:
    """A product's price and stock on each site."""
    offers = [await _offer(task, product, site, alone=len(sites) <= 1) for site in sites or [""]]
    items = [{"site": offer.site, **offer.item.model_dump(mode="json")} for offer in offers if offer.item]
    text = "\n".join(f"{offer.site}: {_line(offer.item) if offer.item else offer.problem}" for offer in offers)
    if len(offers) > 1:
        report = reports.comparison(product, offers)
    elif offers[0].item:
        report = reports.product_report(offers[0].item)
    else:
        report = f'I found no "{markdown_text(product)}" there.'
    unread = reports.unread_sites(offers)
    text, report = "\n".join([text, *unread]), "\n\n".join([report, *unread])
    missing = [
        {"site": offer.site, "url": offer.url, "state": "unreachable" if offer.has_failed else "not_listed"}
        for offer in offers
        if not offer.item
    ]
    comparison = {"compared": product or " ".join(sorted(sites)), "missing_shops": missing} if len(offers) > 1 else {}
    return reported(text, report, items=items, **comparison).model_copy(update={"ok": bool(items)})


@tool(phase="interact", effect="skill", is_skill=True, shows_page=True, is_done_once_sent=True)
async def fill_form(task: BrowserTask, values: dict[str, str], site: str = "", submit: bool = True) -> ToolResult:
    """Fill a form from {label: value}, submit it, and check the outcome."""
    await go_to(task, site)
    form = await forms.fill_form(task.page, values, own_details(task.personal), submit=submit)
    report = reports.form_report(form)
    return reported(report, report, **form.model_dump(mode="json")).model_copy(update={"ok": form.state != "rejected"})


@tool(phase="interact", effect="skill", is_skill=True, shows_page=True, topic="sign_in")
async def log_in(
    task: BrowserTask, site: str = "", username: str = "", password: str = "", code: str = ""
) -> ToolResult:
    """Sign in. What is left out comes from the vault."""
    await go_to(task, site)
    stored = await vault_placeholders(task)
    emails = (value for key, value in own_details(task.personal).items() if kind_of_words(key) == "email")
    username = username or stored.get("text") or next(emails, "")
    password, code = password or stored.get("password", ""), code or stored.get("totp", "")
    try:
        was_asked = await login.log_in(task.page, username, password, code)
    except NeedsHuman as stop:
        if stop.need == "login" and not password and (why := task.services.vault.why_locked):
            raise NeedsHuman("login", f"{stop} {why}") from None
        raise
    report = f"{'Signed in' if was_asked else 'The site asks for no sign-in'}. The page is now {task.page.url}"
    return reported(f"{report}\n{await task.page.observe()}", report)


@tool(phase="navigate", effect="reads", shows_page=True, is_skill=True, is_repairable=False, topic="shop")
async def extract(
    task: BrowserTask, what: Literal["listing", "product", "tables", "cart"], site: str = ""
) -> ToolResult:
    """Read this page as data. cart opens the cart."""
    await go_to(task, site)
    page = task.page
    match what:
        case "listing":
            listing = await read_listing(page)
            items = listing.items
            lines = [*_lines(items), *([f"Next page: {listing.next_page}"] if listing.next_page else [])]
            report = reports.top_list(SearchResults(wanted=Wanted(query=""), items=items))
            return reported("\n".join(lines) or "No list is on this page.", report, items=as_json(items))
        case "product":
            product = await read_product(page)
            return reported(_line(product), reports.product_report(product), items=as_json([product]))
        case "tables":
            tables = await read_tables(page)
            report = "\n\n".join(table.as_markdown() for table in tables) or "No table is on this page."
            return reported(one_part(report, 1), report, tables=[table.model_dump() for table in tables])
        case "cart":
            await open_cart(page)
            summary = await page.summary()
            report = reports.cart_report(summary)
            return reported(report, report, cart=summary.model_dump(mode="json"))
        case _:
            assert_never(what)


async def go_to(task: BrowserTask, site: str) -> None:
    if not site and not task.page.is_open:
        raise UserError("No site is open.", fix="Name one, as in: on shop.example.")
    if site:
        url = await task.site_url(site)
        task.page.progress(f"Navigating to {site}...")
        outcome = await task.page.act(Navigate(url=url))
        if outcome.status and outcome.status >= 400:
            raise ActionError(f"{outcome.url} answered with HTTP {outcome.status}.", "network")


async def _offer(task: BrowserTask, product: str, site: str, *, alone: bool) -> SiteOffer:
    """In a comparison, one site that fails or turns us away must not cost the others."""
    url = ""
    try:
        url = site and await task.site_url(site)
        await go_to(task, site)
        site = site or task.page.url
        item, complete = await search.best_offer(task.page, product)
        return SiteOffer(site=site, url=url, item=item, complete=complete)
    except (ActionError, Blocked, NeedsHuman) as error:
        if alone or (isinstance(error, NeedsHuman) and error.approval):
            raise
        has_answered = bool(url) and isinstance(error, ActionError) and error.kind == "not_found"
        return SiteOffer(site=site, url=url, problem=str(error), has_failed=not has_answered)


async def vault_placeholders(task: BrowserTask) -> dict[SecretKind, str]:
    """For each kind of which the vault holds just one for this site. "text" is the user name."""
    entries = await asyncio.to_thread(task.services.vault.entries)
    here = [entry for entry in entries if origin_of(task.page.url) in entry.origins and not entry.refused]
    usable = [entry for entry in here if entry.is_user_name or (entry.kind != "text" and not entry.http_user)]
    kinds = Counter(entry.kind for entry in usable)
    return {entry.kind: placeholder(entry.name) for entry in usable if kinds[entry.kind] == 1}


def wanted_from(query: str, max_price: str, min_price: str, sort: Sort, limit: int) -> Wanted:
    high, low = parse_price(max_price), parse_price(min_price)
    if (max_price and not high) or (min_price and not low):
        raise UserError("A price limit must be an amount.", fix="Write one such as 20 or $19.99.")
    return Wanted(
        query=query.strip(),
        max_price=high and high.amount,
        min_price=low and low.amount,
        currency=next((price.currency for price in (high, low) if price and price.currency), None),
        sort=sort,
        limit=max(limit, 1),
    )


def _lines(items: Sequence[Item]) -> list[str]:
    """For a model, which pays for each. The report and the data hold every item."""
    lines = [_line(item) for item in items[:MAX_LISTED_LINES]]
    if len(items) > MAX_LISTED_LINES:
        lines.append(
            f"These are the first {MAX_LISTED_LINES} of {len(items)}. search_site can filter and sort them all."
        )
    return lines


def _line(item: Item) -> str:
    facts = [
        item.title,
        item.price_in_words,
        item.price_on_record and f"price uncertain: the shop's record says {item.price_on_record}",
        item.rating is not None and f"{item.rating:g}/5",
        item.reviews is not None and f"{item.reviews} reviews",
        "can be ordered; stock not stated" if item.stock_is_inferred else item.stock_in_words,
        item.url or item.ref,
    ]
    return " | ".join(str(fact) for fact in facts if fact)


def as_json(items: Sequence[Item]) -> list[Json]:
    return [item.model_dump(mode="json") for item in items]


def reported(text: str, report: str, **data: object) -> ToolResult:
    return ToolResult(text=text, data={**data, "report": report}, from_page=True)
