"""Filling a cart from a list. A line that cannot be had is reported, and does not stop the others."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from openfang.core.actions import Navigate
from openfang.core.approvals import OrderSummary
from openfang.core.data import Data
from openfang.core.errors import ActionError, NeedsHuman
from openfang.session.session import Session
from openfang.web.scene.matching import is_named
from openfang.web.skills import words
from openfang.web.skills.cart import Pressed, is_cart_page, open_cart, press_add, settle
from openfang.web.skills.offers import Item
from openfang.web.skills.quantities import CartLine
from openfang.web.skills.search import Wanted

_COUNTED = re.compile(r"(?P<before>[1-9]\d{0,2}) ?[x×] (.+)|(.+?(?<!\d)) [x×] ?(?P<after>[1-9]\d{0,2})")


class Filled(Data, frozen=True):
    items: list[Item]
    problems: list[str]
    cart: OrderSummary
    url: str  # of the cart


def product_and_count(line: str) -> tuple[str, int]:
    """Both "2 x milk" and "milk x2" are two. "7 Up" is a name."""
    if counted := _COUNTED.fullmatch(line := line.strip()):
        return counted[2] or counted[3], int(counted["before"] or counted["after"])
    return line, 1


async def fill_cart(session: Session, lines: Sequence[str]) -> Filled:
    """The cart then holds just that many of each, whatever an earlier run left in it."""
    problems: list[str] = []
    pressed: list[tuple[Pressed, int]] = []
    lacking: list[str] = []
    held = await _still_on_sale(session)
    for product, count in map(product_and_count, lines):
        if item := next((item for item in held if is_named(item.title, product)), None):
            pressed.append((Pressed(item=item, options={}, page=session.url, complaints=[]), count))
            continue
        lacking.append(product)
        with _one_line(session, problems):
            pressed.append((await press_add(session, Wanted(query=product, limit=1), {}), count))
            lacking.pop()
    if not pressed:
        raise ActionError(" ".join(problems), "not_found")
    items = []
    for addition, count in pressed:
        session.progress(f"Checking that the cart holds {count} × {addition.item.title}...")
        with _one_line(session, problems):
            items.append((await settle(session, addition, count)).item)
    await open_cart(session)
    for product in lacking:  # a shop refuses to check out what has sold out since it was added
        with suppress(ActionError):
            await CartLine(session, product, []).remove_if_named()
    return Filled(items=items, problems=problems, cart=await session.summary(), url=session.url)


async def _still_on_sale(session: Session) -> list[Item]:
    """What an earlier run left in the cart need not be looked for again, unless the cart has a complaint."""
    start = session.url
    with suppress(ActionError):
        await open_cart(session)
        if await is_cart_page(session) and not words.SOLD_OUT.search(await session.text()):
            cart = await session.summary()
            return [Item(title=line.title, price=line.price, currency=cart.currency) for line in cart.items]
    await session.act(Navigate(url=start))
    return []


@contextmanager
def _one_line(session: Session, problems: list[str]) -> Iterator[None]:
    """The limit on pages is there to end a task that wanders, so it holds for each line and not for their sum."""
    pages = session.pages_visited
    try:
        yield
    except (ActionError, NeedsHuman) as error:
        if isinstance(error, NeedsHuman) and error.need != "question":
            raise
        problems.append(str(error))
    finally:
        session.pages_visited = pages
