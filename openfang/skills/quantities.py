"""Changing how many of a product a cart holds."""

from collections.abc import Sequence

from openfang.core.actions import Press, Target
from openfang.core.approvals import LineItem, OrderSummary
from openfang.core.errors import ActionError
from openfang.session.session import Session
from openfang.skills import words
from openfang.skills.controls import click, read_controls
from openfang.skills.fields import read_fields
from openfang.skills.filling import set_field
from openfang.skills.forms import read_errors
from openfang.skills.matching import mentions

MAX_STEPS = 30


def line_of(cart: OrderSummary, title: str, name: str) -> LineItem | None:
    """`name` is the title with the chosen options, which tells size 9 from size 10."""
    lines = [line for line in cart.items if mentions(line.title, title)]
    lines = lines or [line for line in cart.items if mentions(name, line.title)]  # the cart cut it short
    return min(reversed(lines), key=lambda line: (not mentions(line.title, name), len(line.title)), default=None)


async def set_quantity(session: Session, cart: OrderSummary, line: LineItem, name: str, goal: int) -> OrderSummary:
    others = [other.title for other in cart.items if not mentions(line.title, other.title)]
    row = _Row(session, line.title, others)
    if not await _type_quantity(session, row, goal):
        pattern = words.MORE if goal > line.quantity else words.FEWER
        for _ in range(min(abs(goal - line.quantity), MAX_STEPS)):
            steppers = [
                c.ref for c in await read_controls(session) if pattern.search(c.name) or pattern.search(c.hints)
            ]
            if not (stepper := await row.pick(steppers)):
                break
            await click(session, stepper)
    cart = await session.summary()
    now = line_of(cart, line.title, name)
    if not now or now.quantity != goal:
        held = f'The cart holds {now.quantity if now else 0} of "{line.title}", and I could not make that {goal}.'
        raise ActionError(" ".join([held, *(await read_errors(session))[:2]]))
    return cart


class _Row:
    """One line of the cart, as the place on the page that names its product and no other."""

    def __init__(self, session: Session, title: str, others: Sequence[str]) -> None:
        self.session, self.title, self.others = session, title, others

    async def pick(self, refs: Sequence[str]) -> str | None:
        for ref in refs:
            texts = await self.session.call("textsAround", ref)
            text = next((text for text in texts if self.title in text or mentions(text, self.title)), None)
            if text and not any(other in text for other in self.others):
                return ref
        return None


async def _type_quantity(session: Session, row: _Row, goal: int) -> bool:
    fields = {
        field.ref: field
        for field in await read_fields(session)
        if not field.disabled and (field.type == "number" or words.QUANTITY.search(field.wording))
    }
    if not (ref := await row.pick(list(fields))):
        return False
    await set_field(session, fields[ref], str(goal))
    if not any(field.ref == ref for field in await read_fields(session)):
        return True  # the cart has redrawn itself
    buttons = [c for c in await read_controls(session) if words.UPDATE.search(c.name) and c.form == fields[ref].form]
    if button := await row.pick([button.ref for button in buttons]) or next((button.ref for button in buttons), None):
        await click(session, button)
    elif fields[ref].type != "select":
        await session.act(Press(target=Target(ref=ref), key="Tab"))  # Enter might press "Check out"
    return True
