"""Putting a product into the cart, and seeing that it arrived."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from openfang.core.actions import Navigate
from openfang.core.approvals import OrderSummary
from openfang.core.data import Data
from openfang.core.errors import ActionError, NeedsHuman
from openfang.core.text import one_line
from openfang.session.session import Session
from openfang.web.scene.matching import is_named, mentions
from openfang.web.skills import words
from openfang.web.skills.controls import Control, alerts_in, click, read_controls
from openfang.web.skills.details import Values
from openfang.web.skills.forms import read_errors
from openfang.web.skills.listing import read_items
from openfang.web.skills.offers import Item
from openfang.web.skills.product import find_add_button, product_here, read_product
from openfang.web.skills.quantities import CartLine
from openfang.web.skills.reports import explain_no_match
from openfang.web.skills.search import Wanted, matching, open_item, search_site
from openfang.web.skills.variants import Unavailable, choose_variant, require_variant

MAX_CANDIDATES = 5
MAX_REPEATS = 5
_BEFORE_THE_CART = re.compile(r"(?i)^\W*(?:\d+ items? in|view|go to|open|zum|voir|ver)?\W*")


class Added(Data, frozen=True):
    item: Item
    options: dict[str, str]
    quantity: int | None  # now in the cart; None if the cart does not say
    cart: OrderSummary
    url: str  # of the cart


class Pressed(Data, frozen=True):
    """A product that should now be in the cart, in some number."""

    item: Item
    options: dict[str, str]
    page: str  # that has the button
    complaints: list[str]


async def add_to_cart(
    session: Session, wanted: Wanted, options: Values, quantity: int | None = None, *, more: bool = False
) -> Added:
    pressed = await press_add(session, wanted, options)
    session.progress("Verifying cart...")
    return await settle(session, pressed, quantity, more=more)


async def settle(session: Session, pressed: Pressed, quantity: int | None, *, more: bool = False) -> Added:
    """Makes the cart hold `quantity`, or at least one, so that a second run doubles nothing. `more` adds on top."""
    item, options = pressed.item, pressed.options
    line = CartLine(session, item.title, list(options.values()))
    cart, held = await _look_in_cart(line)
    if not held and (cart.items or not await _cart_page_names(session, item.title)):
        if pressed.complaints:
            raise NeedsHuman("question", f"The shop says: {' '.join(pressed.complaints[:2])} What shall I choose?")
        raise ActionError(f'I pressed the button, but "{item.title}" is not in the cart at {session.url}.')
    goal = held - 1 + (quantity or 1) if more else quantity or max(held - 1, 1)
    if held and held != goal:
        has_controls = await line.change(cart, held, goal)
        cart, held = await _look_in_cart(line)
        while not has_controls and 0 < goal - held <= MAX_REPEATS:
            await session.act(Navigate(url=pressed.page))
            await press_add(session, Wanted(query=item.title), options)
            before, (cart, held) = held, await _look_in_cart(line)
            if held <= before:
                break
        if held != goal:
            problem = f'The cart holds {held} of "{item.title}", and I could not make that {goal}.'
            raise ActionError(" ".join([problem, *(await read_errors(session))[:2]]))
    return Added(item=item, options=options, quantity=held or None, cart=cart, url=session.url)


async def _look_in_cart(line: CartLine) -> tuple[OrderSummary, int]:
    await open_cart(line.session)
    cart = await line.session.summary()
    return cart, await line.quantity(cart)


async def open_cart(session: Session) -> None:
    for _ in range(2):  # the first click may only open a drawer
        if await is_cart_page(session):
            return
        controls = await read_controls(session)
        link = _cart_link(controls)
        if _shows_cart(controls) and not (link and link.url):
            return
        if not link:
            break
        if (await click(session, link.ref)).navigated:
            return
    if not await is_cart_page(session) and not (await session.summary()).items:
        raise ActionError(f"I found no way to the cart from {session.url}.", "not_found")


async def is_cart_page(session: Session) -> bool:
    return bool(words.CART_PATH.search(session.url) or words.CART_HEADING.search(await session.call("titleText")))


async def _cart_page_names(session: Session, title: str) -> bool:
    """For a cart whose lines cannot be made out."""
    text = await session.text()
    return await is_cart_page(session) and mentions(text, title) and not words.EMPTY_CART.search(text)


def _shows_cart(controls: Sequence[Control]) -> bool:
    """A drawer, or the cart beside the products of a one-page shop."""
    return any(
        words.CHECKOUT.search(control.name) and (control.region == "dialog" or not control.url) for control in controls
    )


def _cart_link(controls: Sequence[Control]) -> Control | None:
    return max(filter(_likeness_to_cart, controls), key=_likeness_to_cart, default=None)


def _likeness_to_cart(control: Control) -> int:
    if words.NOT_THE_CART.search(control.name) or find_add_button([control], own_only=False) or control.disabled:
        return 0
    place = urlsplit(control.url)
    by_address = bool(words.CART_PATH.search(f"{place.path}?{place.query}#{place.fragment}".rstrip("?#")))
    # "Tote bag" is a product, and "Bag (2)" is not.
    by_name = bool(words.CART_HEADING.search(_BEFORE_THE_CART.sub("", control.name)))
    has_hint = bool(words.CART.search(control.hints)) or "🛒" in control.name
    by_hint = has_hint and not words.CHECKOUT.search(control.name)
    score = 4 * by_address + 4 * by_name + by_hint
    return score and score + 2 * (control.region == "dialog")


async def press_add(session: Session, wanted: Wanted, options: Values) -> Pressed:
    """For the first match that can be had with these options. An empty query means the open page's product."""
    if not wanted.query or (wanted.sort == "site" and await product_here(session, wanted.query)):
        return await _add_open_product(session, wanted, options)
    refusals: list[str] = []
    for item in await _candidates(session, wanted, options):
        if refusals and not item.url:
            await search_site(session, wanted)
        try:
            return await _add_listed(session, item, wanted, options)
        except Unavailable as refusal:
            refusals.append(str(refusal))
    raise ActionError(" ".join(refusals), "not_found")


async def _candidates(session: Session, wanted: Wanted, options: Values) -> list[Item]:
    shown = [item for item in matching(await read_items(session), wanted.query) if is_named(item.title, wanted.query)]
    if shown:
        return shown[:1]
    found = await search_site(session, wanted.model_copy(update={"limit": MAX_CANDIDATES}))
    # A product that was asked for by its name has no stand-in.
    if the_one := [item for item in [*found.items, *found.passed_over] if is_named(item.title, wanted.query)]:
        return the_one[:MAX_CANDIDATES]
    if not found.exact or not found.items:
        raise ActionError(explain_no_match(found), "not_found")
    if wanted.sort != "site":
        return found.items
    return sorted(found.items, key=lambda item: not mentions(item.title, " ".join([wanted.query, *options.values()])))


async def _add_listed(session: Session, item: Item, wanted: Wanted, options: Values) -> Pressed:
    if not item.url and not options:  # a shop with no product pages
        card = next((each.card for each in await read_items(session) if each.title == item.title), None)
        if button := card and find_add_button(await read_controls(session, card), own_only=False):
            return await _press(session, item, button, wanted, options)
    session.progress(f"Navigating to {item.title} product page...")
    await open_item(session, item)
    return await _add_open_product(session, wanted, options)


async def _add_open_product(session: Session, wanted: Wanted, options: Values) -> Pressed:
    title = await session.call("titleText")
    await choose_variant(session, title, options)
    product = await read_product(session)
    if product.in_stock is not False:
        await require_variant(session, title)
    button = find_add_button(await read_controls(session))
    if product.in_stock is not False and button and button.disabled and not options:
        raise NeedsHuman("question", f'"{product.title}" needs a choice first, such as a size. Which one?')
    return await _press(session, product, button, wanted, options)


async def _press(session: Session, item: Item, button: Control | None, wanted: Wanted, options: Values) -> Pressed:
    if item.in_stock is False:
        raise Unavailable(f'"{item.title}" is sold out.', "not_found")
    if not button or button.disabled:
        raise Unavailable(f'I found no working add-to-cart button for "{item.title}".', "not_found")
    if not wanted.can_afford(item):
        raise Unavailable(
            f'"{item.title}" costs {item.money or "an unknown amount"}, which is outside your limit.', "not_found"
        )
    session.progress(f'Clicking "{one_line(button.name, 60) or "Add to Cart"}"...')
    page = session.url
    for alert in alerts_in(await click(session, button.ref)):
        if words.FAILURE.search(alert) or words.CHOOSE.search(alert):
            raise NeedsHuman("question", f'The shop says: "{alert}" What shall I choose?')
    return Pressed(item=item, options=dict(options), page=page, complaints=await read_errors(session))
