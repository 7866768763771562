"""Getting to a shop's cart, whether it is a page, a drawer or a part of the page."""

import contextlib
from collections.abc import Sequence
from urllib.parse import parse_qsl, urlsplit

from openfang.core.actions import History, Navigate
from openfang.core.errors import ActionError
from openfang.web.door.page import GuardedPage
from openfang.web.scene import terms
from openfang.web.scene.facts import Control
from openfang.web.scene.scene import Scene
from openfang.web.scene.urls import is_cart_address
from openfang.web.skills.asking import CART_LINK, ask_which, forget_answer
from openfang.web.skills.controls import click, close_dialog, follow

_CLICKS_TO_THE_CART = 2  # the first may only open a drawer or a menu
_NOT_THE_CART = terms.ADD_TO_CART | terms.REMOVE | terms.UPDATE | terms.LEAVE & ~terms.THE_CART


async def open_cart(page: GuardedPage, *, may_ask: bool = True) -> Scene:
    """Goes to the cart, and returns it once it has drawn its lines or said that it has none."""
    scene = await page.scene(_has_way_to_cart)
    pressed, start = None, page.url.partition("#")[0]
    for _ in range(_CLICKS_TO_THE_CART):
        link = _cart_link(scene.controls)
        if is_cart_page(scene) or not link or link.ref == pressed:
            break
        if _shows_cart(scene) and not link.url:  # the drawer is open, and no page lies behind the link
            break
        pressed = link.ref
        navigated = (await follow(page, link.ref, link.url)).navigated
        scene = await page.scene(_is_at_cart)
        if navigated and link.url.partition("#")[0] != start:
            return await read_cart(page)
    if _is_at_cart(scene):
        return scene if _is_drawn(scene) else await read_cart(page)
    if may_ask and (link := await ask_which(page, CART_LINK, scene.controls)):
        await click(page, link.ref)
        if _is_drawn(scene := await read_cart(page)):
            return scene
        await forget_answer(page, CART_LINK)
    raise ActionError(f"I found no way to the cart from {page.url}.", "not_found")


async def read_cart(page: GuardedPage) -> Scene:
    return await page.scene(_is_drawn)


async def note_what_cart_holds(page: GuardedPage) -> None:
    """Records the cart's titles before a task adds anything, to tell what the shop slips in from the user's own."""
    purchase = page.purchase
    if purchase.lines or purchase.in_cart_before is not None or page.was_worked_on:
        return
    start = await page.scene()
    if not _has_way_to_cart(start):
        return
    with page.uncounted():
        with contextlib.suppress(ActionError):
            cart = await open_cart(page, may_ask=False)
            if _is_drawn(cart):
                titles = [line.item.title for line in cart.lines]
                page.purchase = purchase.model_copy(update={"in_cart_before": titles})
        await _come_back(page, start)


def is_cart_page(scene: Scene) -> bool:
    return is_cart_address(scene.facts.url) or terms.THE_CART.found_in(scene.facts.title)


def _has_way_to_cart(scene: Scene) -> bool:
    return is_cart_page(scene) or _cart_link(scene.controls) is not None or _shows_cart(scene)


def _is_at_cart(scene: Scene) -> bool:
    return is_cart_page(scene) or _shows_cart(scene) or _is_drawn(scene)


def _is_drawn(cart: Scene) -> bool:
    return bool(cart.lines) or cart.says_cart_is_empty


def _shows_cart(scene: Scene) -> bool:
    """Whether the cart is open as a drawer, or stands beside the products of a one-page shop."""
    if scene.has_dialog and scene.says_cart_is_empty:
        return True
    buttons = (control for control in scene.controls if control.region == "dialog" or not control.url)
    return any(terms.CHECKOUT.found_in(control.name) for control in buttons)


async def _come_back(page: GuardedPage, start: Scene) -> None:
    """Returns to the starting page, if possible with no new load: a single-page app may keep its cart in memory."""
    if page.url.removesuffix("#") != start.facts.url.removesuffix("#"):
        await page.act(History(move="back"))
    scene = await page.scene()
    if scene.has_dialog and not start.has_dialog:
        scene = await close_dialog(page, scene)
    is_same_page = page.url.removesuffix("#") == start.facts.url.removesuffix("#")
    if not is_same_page or (scene.facts.title, scene.front) != (start.facts.title, start.front):
        await page.act(Navigate(url=start.facts.url))


def _cart_link(controls: Sequence[Control]) -> Control | None:
    """The likeliest link to the cart: in a dialog, then by address and name, by one of them, or by markup."""

    def rank(control: Control) -> tuple[bool, bool, bool, bool]:
        by_address, by_name = _leads_to_cart(control), terms.THE_CART.found_in(control.name)
        return control.region == "dialog", by_address and by_name, by_address, by_name

    return max(filter(_may_be_cart_link, controls), key=rank, default=None)


def _may_be_cart_link(control: Control) -> bool:
    is_add_button = terms.ADD_TO_CART.found_in_markup(control.hints) or control.submits
    if control.disabled or is_add_button or _NOT_THE_CART.found_in(control.name):
        return False
    if _leads_to_cart(control) or terms.THE_CART.found_in(control.name):
        return True
    is_marked = terms.CART.found_in_markup(f"{control.hints} {urlsplit(control.url).fragment}") or "🛒" in control.name
    is_a_product = control.region == "main" and terms.CART.found_in(control.name) and bool(control.url)
    return is_marked and not is_a_product and not terms.CHECKOUT.found_in(control.name)


def _leads_to_cart(control: Control) -> bool:
    """Whether the control's address is the cart's, and names no action that would change the cart."""
    keys = {key for key, _ in parse_qsl(urlsplit(control.url).query)}
    acts = any(key == "action" or _NOT_THE_CART.found_in_markup(key) for key in keys)
    return is_cart_address(control.url) and not acts
