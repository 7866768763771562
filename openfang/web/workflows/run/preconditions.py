"""What a replay does unasked so that it can run again and again: sign back in, and keep a cart from doubling."""

import contextlib

from openfang.core.actions import Navigate
from openfang.core.errors import ActionError
from openfang.core.events import Warned
from openfang.core.matching import mentions
from openfang.core.purchases import WantedLine
from openfang.web.scene.cart_lines import lines_of
from openfang.web.skills.cart_page import open_cart
from openfang.web.skills.controls import read_fields
from openfang.web.skills.quantities import count_in, set_quantity
from openfang.web.task import BrowserTask
from openfang.web.tools.skills import log_in, vault_placeholders
from openfang.web.workflows.format import InCart


async def sign_in_if_asked(task: BrowserTask) -> bool:
    """Sign in if the page wants a password and the vault has this site's. Return whether it did."""
    page = task.page
    if not page.is_open or not any(field.kind == "current-password" for field in await read_fields(page)):
        return False
    if "password" not in await vault_placeholders(task):
        return False
    await log_in(task, {})
    return True


async def set_cart_quantity(task: BrowserTask, wanted: InCart) -> None:
    """Set a cart line's quantity in another tab, because the next step expects the page as the click left it."""
    page = task.page
    if page.profile is None:  # it began with an empty cart
        return
    policy = page.policy.model_copy(update={"max_pages": None, "screenshot_on_action": False})
    side = task.services.open_pages.open(f"{page.key}:cart", page.profile, policy, lambda _: None)
    line, goal, held = WantedLine(title=wanted.product), int(wanted.quantity), 0
    try:
        with contextlib.suppress(ActionError):
            await side.act(Navigate(url=page.url))
            cart = await open_cart(side)
            found = lines_of(line, cart.lines, loosely=True) or [
                each for each in cart.lines if mentions(line.title, each.item.title)
            ]
            line = WantedLine(title=found[0].item.title, is_exact=True) if found else line
            held = count_in(cart, line)
        if held and (held := count_in(await set_quantity(side, cart, line, goal), line)) != goal:
            raise ActionError(f'The cart holds {held} of "{wanted.product}", and I could not make that {goal}.')
    finally:
        await task.services.open_pages.close(side.key)
    if not held:
        message = f'I could not check how many "{wanted.product}" the cart holds.'
        page.emit(Warned(code="cart_unchecked", message=message))
