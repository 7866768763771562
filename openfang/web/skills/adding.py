"""Finding the product that was asked for, and pressing its add-to-cart button."""

from contextlib import suppress
from dataclasses import dataclass, field

from openfang.core.errors import ActionError, NeedsHuman
from openfang.core.matching import is_named, mentions
from openfang.core.products import Item
from openfang.core.purchases import WantedLine
from openfang.core.text import one_line
from openfang.web.door.page import GuardedPage
from openfang.web.scene import terms
from openfang.web.scene.facts import Control
from openfang.web.scene.scene import Scene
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
class AddedProduct:
    """A product that should now be in the cart, in some number."""

    item: Item
    line: WantedLine
    url: str  # of the page that has the button
    complaints: list[str] = field(default_factory=list)


async def press_add(page: GuardedPage, wish: Wish) -> AddedProduct:
    """Presses the add button of the first match that can be had with the wished options."""
    query = wish.wanted.query
    if not query:
        return await _add_open_product(page, wish)
    if page.cart_changed and (scene := await page.scene()).front == "dialog":
        await close_dialog(page, scene)  # it says that the product before this one was added
    here = await product_here(page, query) if wish.wanted.sort == "site" else None
    if here and is_named(here.title, query):
        return await _add_open_product(page, wish)
    refusals: list[str] = []
    for item in await _candidates(page, wish, here):
        if refusals and not item.url:
            await search_site(page, wish.wanted)
        try:
            return await _add_listed(page, item, wish)
        except Unavailable as refusal:
            refusals.append(str(refusal))
    raise ActionError(" ".join(refusals), "not_found")


async def _candidates(page: GuardedPage, wish: Wish, here: Item | None) -> list[Item]:
    """The products to try, the best first.

    `here` is the open page's product, if the words fit it. One that has exactly that name still comes first.
    """
    wanted = wish.wanted
    shown = [item for item in matching(await read_results(page), wanted.query) if is_named(item.title, wanted.query)]
    if shown:
        return shown[:1]
    found = await search_site(page, wanted.model_copy(update={"limit": MAX_CANDIDATES}))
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


async def _add_listed(page: GuardedPage, item: Item, wish: Wish) -> AddedProduct:
    if not item.url and not wish.options:  # a shop with no product pages
        card = next((each.card for each in await read_items(page) if each.title == item.title), None)
        if card and (button := find_add_button(await read_controls(page, card), own_only=False)):
            return await _press(page, item, button, wish, Variant())
    page.progress(f"Navigating to {item.title} product page...")
    await open_item(page, item)
    return await _add_open_product(page, wish)


async def _add_open_product(page: GuardedPage, wish: Wish) -> AddedProduct:
    plain = await read_product(page)
    variant = await choose_variant(page, plain.title, wish.options, wish.remembered)
    scene = await page.scene(lambda scene: find_add_button(scene.controls) or plain.availability == "sold_out")
    declined = await decline_extras(page, scene, [*wish.options, *wish.options.values()])
    if declined:
        scene = await page.scene()
    product = await read_product(page) if variant.options or declined else plain
    if variant.surcharge and product.price is not None and product.price == plain.price:  # the page did not add it
        product = product.model_copy(update={"price": product.price + variant.surcharge})
    if product.availability == "sold_out":
        raise Unavailable(f'"{product.title}" is sold out.', "not_found")
    await require_variant(page, scene, product.title)
    button = find_add_button(scene.controls)
    if button and button.disabled and not variant.options:
        raise NeedsHuman("question", f'"{product.title}" needs a choice first, such as a size. Which one?')
    if button is None and product.price is not None:
        button = await ask_which(page, ADD_BUTTON, [control for control in scene.controls if control.own])
    if button:
        await _enter_count(page, scene, button, wish.count)
    return await _press(page, product, button, wish, variant)


async def _enter_count(page: GuardedPage, scene: Scene, button: Control, count: int) -> None:
    """Types the count into the page's quantity box, if it takes it. The cart is counted afterwards anyway."""
    for box in scene.fields:
        is_quantity = terms.QUANTITY.found_in(f"{box.label} {box.identifiers}") and box.type in ("text", "number")
        if is_quantity and box.form == button.form and not box.disabled:
            with suppress(ActionError):
                await set_field(page, box, str(count))
            return


async def _press(page: GuardedPage, item: Item, button: Control | None, wish: Wish, variant: Variant) -> AddedProduct:
    if item.availability == "sold_out":
        raise Unavailable(f'"{item.title}" is sold out.', "not_found")
    if not button or button.disabled:
        raise Unavailable(f'I found no working add-to-cart button for "{item.title}".', "not_found")
    if not wish.wanted.can_afford(item):
        cost = item.price_in_words or "an unknown amount"
        raise Unavailable(f'"{item.title}" costs {cost}, which is outside your limit.', "not_found")
    page.progress(f'Clicking "{one_line(button.name, 60) or "Add to Cart"}"...')
    url, before = page.url, await page.text()
    outcome = await click(page, button.ref)
    if not (outcome.navigated or outcome.submitted) and await page.text() == before:
        await page.until_drawn(_ANIMATION_SECONDS)
    for alert in outcome.alerts:
        if (terms.FAILURE | terms.CHOOSE).found_in(alert):
            raise NeedsHuman("question", f'The shop says: "{alert}" What shall I choose?')
    if item.availability in ("pre_order", "back_order"):
        note = f'"{item.title}" is not in stock. The shop lists it as: {item.stock_in_words}.'
        page.purchase = page.purchase.with_note(note)
    line = WantedLine(
        title=item.title,
        url=item.url or "",
        options=variant.options,
        other_options=variant.others,
        price_seen=item.price,
        max_price=wish.wanted.max_price,
    )
    return AddedProduct(item, line, url, await read_errors(page))
