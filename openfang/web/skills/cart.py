"""Making a cart hold what was asked for, and seeing that it does."""

from openfang.core.actions import Navigate
from openfang.core.approvals import OrderSummary
from openfang.core.data import Data
from openfang.core.errors import ActionError, NeedsHuman
from openfang.core.matching import is_named, mentions
from openfang.core.money import Money
from openfang.core.products import Item
from openfang.core.purchases import EVERYTHING, WantedLine
from openfang.web.door.page import GuardedPage
from openfang.web.scene.cart_lines import lines_of, variants_of
from openfang.web.scene.items import CartLine
from openfang.web.scene.scene import Scene
from openfang.web.scene.summary import summarise
from openfang.web.skills.adding import AddedProduct, Wish, press_add
from openfang.web.skills.asking import ADD_BUTTON, forget_answer
from openfang.web.skills.cart_page import note_what_cart_holds, open_cart
from openfang.web.skills.details import Values
from openfang.web.skills.forms import read_errors
from openfang.web.skills.quantities import can_be_raised, count_in, set_quantity
from openfang.web.skills.search import Wanted

MAX_REPEATS = 5


class Added(Data, frozen=True):
    item: Item
    options: dict[str, str]
    quantity: int | None  # now in the cart; None if the cart does not say
    cart: OrderSummary
    url: str  # of the cart


async def add_to_cart(
    page: GuardedPage,
    wanted: Wanted,
    options: Values,
    quantity: int | None = None,
    *,
    more: bool = False,
    remembered: Values | None = None,
) -> Added:
    await note_what_cart_holds(page)
    pressed = await press_add(page, Wish(wanted, options, remembered or {}))
    page.progress("Verifying cart...")
    with page.uncounted():
        added = await settle(page, pressed, quantity, more=more)
        cart = await remove_what_was_slipped_in(page, await open_cart(page))
    return added.model_copy(update={"cart": summarise([cart])})


async def settle(page: GuardedPage, pressed: AddedProduct, quantity: int | None, *, more: bool = False) -> Added:
    """Makes the cart hold `quantity`, or at least one, so that a second run doubles nothing. `more` adds on top."""
    cart = await open_cart(page)
    wanted = _as_the_cart_calls_it(page, pressed.line, cart)
    if not lines_of(wanted, cart.lines):  # the shop may not have finished adding it
        cart = await page.scene(lambda _: False)
        wanted = _as_the_cart_calls_it(page, pressed.line, cart)
    held = count_in(cart, wanted)
    if not held and not _is_named_in_unreadable(cart, wanted):
        raise await _not_added(page, pressed, cart)
    held_before = max(held - 1, 0)  # the press added one
    if more:
        goal = held_before + (quantity or 1)
    elif quantity:
        goal = quantity
    else:
        goal = max(held_before, 1)
    if held:
        cart = await _bring_to_quantity(page, cart, wanted, goal, pressed)
        await _keep_to_limit(page, cart, wanted)
    elif goal > 1:
        raise ActionError(f'I cannot read the lines of this cart, so I could not make "{wanted.title}" {goal}.')
    price = next((line.item.price for line in lines_of(wanted, cart.lines) if line.shows_unit_price), None)
    page.purchase = page.purchase.with_line(wanted.model_copy(update={"quantity": goal, "price_in_cart": price}))
    summary = summarise([cart])
    return Added(item=pressed.item, options=wanted.options, quantity=goal if held else None, cart=summary, url=page.url)


async def change_cart(page: GuardedPage, product: str, quantity: int) -> tuple[list[CartLine], Scene]:
    """Sets the quantity of the line that `product` names, or of all. Gives those lines as they were, and the cart."""
    cart = await open_cart(page)
    if not cart.lines and not cart.says_cart_is_empty:
        raise ActionError(f"I cannot read the lines of the cart at {page.url}.")
    lines = cart.lines if product == EVERYTHING else [_line_called(product, cart)]
    for line in lines:
        wanted = _as_wanted_line(line, cart)
        with page.uncounted():
            cart = await _bring_to_quantity(page, cart, wanted, quantity)
        asked = [each for each in page.purchase.lines if lines_of(each, [line])]
        others = [each for each in page.purchase.lines if each not in asked]
        page.purchase = page.purchase.model_copy(update={"lines": others})
        if asked and quantity:
            page.purchase = page.purchase.with_line(asked[0].model_copy(update={"quantity": quantity}))
    return lines, cart


async def restore_quantities(page: GuardedPage, cart: Scene) -> Scene:
    """Sets each wanted line back to its quantity, which a sign-in may have changed by merging an old cart."""
    for wanted in page.purchase.lines:
        if count_in(cart, wanted) not in (0, wanted.quantity):
            page.progress(f"Setting {wanted.title} back to {wanted.quantity}...")
            cart = await set_quantity(page, cart, wanted, wanted.quantity)
    return cart


async def remove_what_was_slipped_in(page: GuardedPage, cart: Scene) -> Scene:
    """Removes the priced lines that the shop added beside ours. One that stays is named in the approval."""
    purchase = page.purchase
    if purchase.in_cart_before is None or not all(lines_of(wanted, cart.lines) for wanted in purchase.lines):
        return cart
    asked = [line for wanted in purchase.lines for line in lines_of(wanted, cart.lines)]
    for line in [line for line in cart.lines if line not in asked and line.item.title not in purchase.in_cart_before]:
        if line.item.price:  # a free gift does no harm
            page.progress(f'Removing "{line.item.title}", which the shop added...')
            cart = await set_quantity(page, cart, _as_wanted_line(line, cart), 0)
    return cart


async def _bring_to_quantity(
    page: GuardedPage, cart: Scene, wanted: WantedLine, goal: int, pressed: AddedProduct | None = None
) -> Scene:
    """Makes the cart hold `goal` of a line, or raises. With no control for more, it adds the product again."""
    if count_in(cart, wanted) > goal or can_be_raised(cart, wanted):
        cart = await set_quantity(page, cart, wanted, goal)
    held = count_in(cart, wanted)
    for _ in range(MAX_REPEATS):
        if not pressed or held >= goal or can_be_raised(cart, wanted):
            break
        await page.act(Navigate(url=pressed.url))
        await press_add(page, Wish(Wanted(query=pressed.item.title), wanted.options, count=goal - held))
        cart = await open_cart(page)
        before, held = held, count_in(cart, wanted)
        if held <= before:
            break
    if held != goal:
        problem = f'The cart holds {held} of "{wanted.title}", and I could not make that {goal}.'
        raise ActionError(" ".join([problem, *(await read_errors(page))[:2]]))
    return cart


async def _keep_to_limit(page: GuardedPage, cart: Scene, wanted: WantedLine) -> None:
    """Takes the product out again, and raises, if the cart's price for it is over the user's limit."""
    price = max((line.item.price for line in lines_of(wanted, cart.lines) if line.item.price), default=None)
    if wanted.max_price is not None and price and price > wanted.max_price:
        cost = Money(price, summarise([cart]).currency)
        is_out = not count_in(await set_quantity(page, cart, wanted, 0), wanted)
        what_now = "I took it out again." if is_out else "I could not take it out again."
        raise ActionError(
            f'In the cart "{wanted.name}" costs {cost}, which is outside your limit. {what_now}', "not_found"
        )


def _as_the_cart_calls_it(page: GuardedPage, wanted: WantedLine, cart: Scene) -> WantedLine:
    """The wanted line under the cart's own wording of its title. Only a line that is new can be the product."""
    purchase = page.purchase
    known = [line for other in purchase.lines if other.name != wanted.name for line in lines_of(other, cart.lines)]
    new = [line for line in cart.lines if line not in known and line.item.title not in (purchase.in_cart_before or [])]
    if lines_of(wanted, cart.lines) or not (found := lines_of(wanted, new, loosely=True)):
        return wanted
    return wanted.model_copy(update={"title": found[0].item.title})


def _is_named_in_unreadable(cart: Scene, wanted: WantedLine) -> bool:
    shown = " ".join(cell.text for cell in cart.content)
    return not cart.lines and not cart.says_cart_is_empty and mentions(shown, wanted.title)


async def _not_added(page: GuardedPage, pressed: AddedProduct, cart: Scene) -> ActionError | NeedsHuman:
    if pressed.complaints:
        return NeedsHuman("question", f"The shop says: {' '.join(pressed.complaints[:2])} What shall I choose?")
    await forget_answer(page, ADD_BUTTON)
    others = variants_of(pressed.line, cart.lines)
    instead = f" It has {others[0].item.options or others[0].item.title} instead." if others else ""
    return ActionError(f'I pressed the button, but "{pressed.line.name}" is not in the cart at {page.url}.{instead}')


def _line_called(product: str, cart: Scene) -> CartLine:
    def whole_name(line: CartLine) -> str:
        return f"{line.item.title} ({line.item.options})" if line.item.options else line.item.title

    exact = [line for line in cart.lines if is_named(line.item.title, product)]
    fitting = exact or [line for line in cart.lines if mentions(whole_name(line), product)]
    if len({whole_name(line) for line in fitting}) == 1:
        return fitting[0]
    held = "; ".join(map(whole_name, fitting or cart.lines)) or "nothing"
    if fitting:
        raise ActionError(f'"{product}" could be any of these: {held}.', "ambiguous", fix="Name one of them.")
    raise ActionError(f'The cart has no "{product}". It holds: {held}.', "not_found")


def _as_wanted_line(line: CartLine, cart: Scene) -> WantedLine:
    """A wanted line that matches this very line, and no other variant of its product."""
    others = [each.item.options for each in cart.lines if each.item.options not in (None, line.item.options)]
    options = {"options": line.item.options} if line.item.options else {}
    return WantedLine(title=line.item.title, options=options, other_options=list(filter(None, others)), is_exact=True)
