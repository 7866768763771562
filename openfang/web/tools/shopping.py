"""The skills that fill a cart and check it out."""

import asyncio

from openfang.core.conversation import ToolResult
from openfang.core.errors import UserError
from openfang.core.events import Warned
from openfang.core.field_kinds import kind_of_words
from openfang.core.matching import mentions
from openfang.core.products import Item
from openfang.core.secrets import placeholder
from openfang.core.text import markdown_text
from openfang.core.urls import origin_of
from openfang.host.tools.tool import tool
from openfang.web.door.order_review import price_rises
from openfang.web.scene.summary import summarise
from openfang.web.skills import cart, checkout, reports, search
from openfang.web.skills.details import own_details
from openfang.web.skills.search_controls import Sort
from openfang.web.skills.shopping_list import fill_cart
from openfang.web.task import BrowserTask
from openfang.web.tools.skills import as_json, go_to, log_in, reported, vault_placeholders, wanted_from

MAX_QUANTITY = 999
MAX_LIST_LINES = 200


@tool(phase="interact", effect="skill", is_skill=True, is_repairable=False, topic="shop")
async def add_to_cart(
    task: BrowserTask,
    product: str = "",
    site: str = "",
    url: str = "",
    options: dict[str, str] | None = None,
    quantity: int | None = None,
    more: bool = False,
    max_price: str = "",
    sort: Sort = "site",
    items: list[str] | None = None,
) -> ToolResult:
    """Find a product (or use its url, or this page), choose options such as size, add it. quantity is the cart's total
    unless more. items takes a whole list: ["2 x milk"]."""
    if items:
        about_one_product = (product, url, options, quantity, more, max_price)
        if any(about_one_product):
            raise UserError("With items, give only the site.", fix='Write a quantity into its line: "2 x milk".')
        return await _add_list(task, site, [line for line in items if line.strip()])
    if quantity is not None and not 0 < quantity <= MAX_QUANTITY:
        raise UserError(f"The quantity must be from 1 to {MAX_QUANTITY}.")
    wanted = wanted_from("" if url else product, max_price, "", sort, 1)
    if url:
        task.page.progress(f"Navigating to {product or 'the'} product page...")
        await search.open_item(task.page, Item(title=product, url=await task.site_url(url)))
    else:
        await go_to(task, site)
    added = await cart.add_to_cart(task.page, wanted, options or {}, quantity, more=more, remembered=task.personal)
    chosen = [f"{name} {value}" for name, value in added.options.items() if not mentions(added.item.title, value)]
    facts = ", ".join([str(added.item.money or "no price shown"), *chosen])
    found = f"Found {markdown_text(added.item.title)} ({markdown_text(facts)}) and added it to the cart."
    text = f"{found}\n{reports.cart_report(added.cart)}"
    return reported(text, found, items=as_json([added.item]), **added.model_dump(mode="json", exclude={"item"}))


async def _add_list(task: BrowserTask, site: str, lines: list[str]) -> ToolResult:
    """What is missing or dearer is a warning, so that the person reads it beside the question about paying."""
    if not 0 < len(lines) <= MAX_LIST_LINES:
        raise UserError(f"A list has at most {MAX_LIST_LINES} lines, and at least one.")
    await go_to(task, site)
    filled = await fill_cart(task.page, lines, task.personal)
    notes = [*filled.problems, *await price_rises(task.store, filled.url, filled.cart)]
    for note in notes:
        task.page.emit(Warned(code="shopping_list", message=note))
    added = f"{len(filled.items)} of the list's {len(lines)} lines are in the cart."
    report = "\n".join([added, *(f"- {markdown_text(note, 400)}" for note in notes)])
    text = f"{report}\nThe cart:\n{reports.cart_report(filled.cart)}"
    return reported(text, report, **filled.model_dump(mode="json"))


@tool(phase="interact", effect="skill", is_skill=True, is_repairable=False, topic="shop")
async def change_cart(task: BrowserTask, product: str, quantity: int, site: str = "") -> ToolResult:
    """Set a cart line's quantity; 0 removes it. "*" is all."""
    if not 0 <= quantity <= MAX_QUANTITY:
        raise UserError(f"The quantity must be from 0 to {MAX_QUANTITY}.")
    if not product.strip():
        raise UserError("Which product?", fix='Name a line of the cart, or "*" for all.')
    await go_to(task, site)
    lines, scene = await cart.change_cart(task.page, product.strip(), quantity)
    titles = markdown_text(", ".join(line.item.title for line in lines), 600)
    if not lines:
        done = "The cart was empty already."
    else:
        done = f"The cart now holds {quantity} × {titles}." if quantity else f"Removed {titles} from the cart."
    summary = summarise([scene])
    report = f"{done}\n\n{reports.cart_report(summary)}" if summary.items else done
    items = as_json([Item(title=line.item.title) for line in lines if quantity])
    return reported(report, report, items=items, cart=summary.model_dump(mode="json"), url=task.page.url)


@tool(phase="interact", effect="skill", is_skill=True, is_repairable=False, topic="shop", walks_checkout=True)
async def check_out(task: BrowserTask, details: dict[str, str] | None = None) -> ToolResult:
    """Do the whole checkout, with details (email, name, address, payment, delivery, coupon) and memory."""

    async def sign_in() -> bool:
        if "password" not in await vault_placeholders(task):
            return False
        await log_in(task, {})
        return True

    given = details or {}
    names_a_card = any(kind_of_words(key) == "cc-number" for key in given)
    values = given if names_a_card else await _card_in_vault(task) | given
    confirmation = await checkout.check_out(task.page, values, own_details(task.personal), sign_in)
    return reported(confirmation, f'The shop says: "{markdown_text(confirmation)}"')


async def _card_in_vault(task: BrowserTask) -> dict[str, str]:
    """Placeholders by kind of field, for each part of a card of which the vault holds just one for this site."""
    entries = await asyncio.to_thread(task.services.vault.entries)
    parts: dict[str, list[str]] = {}
    for entry in (entry for entry in entries if origin_of(task.page.url) in entry.origins):
        by_name = kind_of_words(entry.name) if entry.kind == "text" else None
        kind = {"card": "cc-number", "card_code": "cc-csc"}.get(entry.kind, by_name)
        if kind and kind.startswith("cc-"):
            parts.setdefault(kind, []).append(placeholder(entry.name))
    return {kind: names[0] for kind, names in parts.items() if len(names) == 1}
