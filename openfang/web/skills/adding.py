"""Finding the product that was asked for, and pressing its add-to-cart button."""

from contextlib import suppress
from dataclasses import dataclass, field

from openfang.core.errors import ActionError, NeedsHuman
from openfang.core.purchases import WantedLine
from openfang.core.text import one_line
from openfang.session.session import Session
from openfang.web.scene import terms
from openfang.web.scene.facts import Control
from openfang.web.scene.matching import is_named, mentions
from openfang.web.scene.offers import Item
from openfang.web.scene.page import Page
from openfang.web.skills.asking import ADD_BUTTON, ask_which
from openfang.web.skills.controls import click, close_dialog, read_controls
from openfang.web.skills.details import Values
from openfang.web.skills.extras import decline_extras
from openfang.web.skills.filling import set_field
from openfang.web.skills.forms import read_errors
from openfang.web.skills.listing import read_items, read_results
from openfang.web.skills.product import find_add_button, product_here, read_product
from openfang.web.skills.reports import explain_no_match
from openfang.web.skills.search import Wanted, matching, open_item, search_site
from openfang.web.skills.variants import Unavailable, Variant, choose_variant, require_variant

_ANIMATION_SECONDS = 1.5  # a shop may send nothing until the product's picture has flown to the cart
MAX_CANDIDATES = 5


@dataclass(frozen=True)
class Wish:
    """A product as the user described it. An empty query means the open page's."""

    wanted: Wanted
    options: Values = field(default_factory=dict)
    remembered: Values = field(default_factory=dict)
    count: int = 1  # for the product page's own quantity box


@dataclass(frozen=True)
class Pressed:
    """A product that should now be in the cart, in some number."""

    item: Item
    line: WantedLine
    page: str  # that has the button
    complaints: list[str] = field(default_factory=list)


async def press_add(session: Session, wish: Wish) -> Pressed:
    """For the first match that can be had with these options."""
    query = wish.wanted.query
    if query and session.cart_changed and (page := await session.scene()).front == "dialog":
        await close_dialog(session, page)  # it says that the product before this one was added
    here = await product_here(session, query) if query and wish.wanted.sort == "site" else None
    if not query or (here and is_named(here.title, query)):
        return await _add_open_product(session, wish)
    refusals: list[str] = []
    for item in await _candidates(session, wish, here):
        if refusals and not item.url:
            await search_site(session, wish.wanted)
        try:
            return await _add_listed(session, item, wish)
        except Unavailable as refusal:
            refusals.append(str(refusal))
    raise ActionError(" ".join(refusals), "not_found")


async def _candidates(session: Session, wish: Wish, here: Item | None) -> list[Item]:
    """`here` is the open page's product, if the words fit it. One that has exactly that name still comes first."""
    wanted = wish.wanted
    shown = [item for item in matching(await read_results(session), wanted.query) if is_named(item.title, wanted.query)]
    if shown:
        return shown[:1]
    found = await search_site(session, wanted.model_copy(update={"limit": MAX_CANDIDATES}))
    # A product that was asked for by its name has no stand-in.
    if the_one := [item for item in [*found.items, *found.passed_over] if is_named(item.title, wanted.query)]:
        return the_one[:MAX_CANDIDATES]
    if here:
        return [here]
    if not found.exact or not found.items:
        raise ActionError(explain_no_match(found), "not_found")
    if wanted.sort != "site":
        return found.items
    with_options = " ".join([wanted.query, *wish.options.values()])
    return sorted(found.items, key=lambda item: not mentions(item.title, with_options))


async def _add_listed(session: Session, item: Item, wish: Wish) -> Pressed:
    if not item.url and not wish.options:  # a shop with no product pages
        card = next((each.card for each in await read_items(session) if each.title == item.title), None)
        if button := card and find_add_button(await read_controls(session, card), own_only=False):
            return await _press(session, item, button, wish, Variant())
    session.progress(f"Navigating to {item.title} product page...")
    await open_item(session, item)
    return await _add_open_product(session, wish)


async def _add_open_product(session: Session, wish: Wish) -> Pressed:
    plain = await read_product(session)
    variant = await choose_variant(session, plain.title, wish.options, wish.remembered)
    page = await session.scene(lambda page: find_add_button(page.controls) or plain.availability == "sold_out")
    declined = await decline_extras(session, page, [*wish.options, *wish.options.values()])
    page = await session.scene() if declined else page
    product = await read_product(session) if variant.options or declined else plain
    if variant.surcharge and product.price is not None and product.price == plain.price:  # the page did not add it
        product = product.model_copy(update={"price": product.price + variant.surcharge})
    if product.availability == "sold_out":
        raise Unavailable(f'"{product.title}" is sold out.', "not_found")
    await require_variant(session, page, product.title)
    button = find_add_button(page.controls)
    if button and button.disabled and not variant.options:
        raise NeedsHuman("question", f'"{product.title}" needs a choice first, such as a size. Which one?')
    if button is None and product.price is not None:
        button = await ask_which(session, ADD_BUTTON, [control for control in page.controls if control.own])
    if button:
        await _enter_count(session, page, button, wish.count)
    return await _press(session, product, button, wish, variant)


async def _enter_count(session: Session, page: Page, button: Control, count: int) -> None:
    """The cart is counted afterwards, so a box that does not take it is no failure."""
    for box in page.fields:
        is_quantity = terms.QUANTITY.found_in(f"{box.label} {box.identifiers}") and box.type in ("text", "number")
        if is_quantity and box.form == button.form and not box.disabled:
            with suppress(ActionError):
                await set_field(session, box, str(count))
            return


async def _press(session: Session, item: Item, button: Control | None, wish: Wish, variant: Variant) -> Pressed:
    if item.availability == "sold_out":
        raise Unavailable(f'"{item.title}" is sold out.', "not_found")
    if not button or button.disabled:
        raise Unavailable(f'I found no working add-to-cart button for "{item.title}".', "not_found")
    if not wish.wanted.can_afford(item):
        cost = item.price_in_words or "an unknown amount"
        raise Unavailable(f'"{item.title}" costs {cost}, which is outside your limit.', "not_found")
    session.progress(f'Clicking "{one_line(button.name, 60) or "Add to Cart"}"...')
    page, before = session.url, await session.text()
    outcome = await click(session, button.ref)
    if not (outcome.navigated or outcome.submitted) and await session.text() == before:
        await session.until_drawn(_ANIMATION_SECONDS)
    for alert in outcome.alerts:
        if (terms.FAILURE | terms.CHOOSE).found_in(alert):
            raise NeedsHuman("question", f'The shop says: "{alert}" What shall I choose?')
    if item.availability in ("pre_order", "back_order"):
        note = f'"{item.title}" is not in stock. The shop lists it as: {item.stock_in_words}.'
        session.purchase = session.purchase.with_note(note)
    line = WantedLine(
        title=item.title,
        url=item.url or "",
        options=variant.options,
        other_options=variant.others,
        price_seen=item.price,
        max_price=wish.wanted.max_price,
    )
    return Pressed(item, line, page, await read_errors(session))
