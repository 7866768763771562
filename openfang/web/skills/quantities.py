"""How many of a product a cart holds, and changing that."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass

from openfang.core.actions import Press, Target
from openfang.core.approvals import OrderSummary
from openfang.session.session import Session
from openfang.web.scene.matching import is_named, mentions
from openfang.web.skills import words
from openfang.web.skills.controls import click, read_controls
from openfang.web.skills.fields import FormField, read_fields
from openfang.web.skills.filling import set_field

MAX_STEPS = 30


@dataclass
class CartLine:
    """One product's place in the open cart."""

    session: Session
    title: str
    options: Sequence[str]

    async def quantity(self, cart: OrderSummary) -> int:
        """A field that shows it is surer than the summary."""
        field = await self._field(cart)
        if field and field.value.isdecimal():
            return int(field.value)
        if not (title := self._title_in(cart)):
            return 0
        counts = [line.quantity for line in cart.items if line.title == title]
        # Lines of one title are either that product added twice, or its variants.
        return counts[-1] if self.options else sum(counts)

    async def change(self, cart: OrderSummary, held: int, goal: int) -> bool:
        """False if the cart has no control for the quantity. Then a surplus is removed whole, if that can be done."""
        if field := await self._field(cart):
            await self._type(cart, field, goal)
            return True
        steps = 0
        while steps < min(abs(goal - held), MAX_STEPS) and await self._press(
            cart, words.MORE if goal > held else words.FEWER
        ):
            steps += 1
        if not steps and goal < held:
            await self._press(cart, words.REMOVE)
        return steps > 0

    async def remove_if_named(self) -> None:
        """Only a line of exactly this title, since one that is merely like it may be wanted."""
        cart = await self.session.summary()
        is_there = any(is_named(line.title, self.title) for line in cart.items)
        if is_there and not await self._press(cart, words.REMOVE) and (field := await self._field(cart)):
            await self._type(cart, field, 0)

    def _title_in(self, cart: OrderSummary) -> str | None:
        name = " ".join([self.title, *self.options])
        titles = [line.title for line in cart.items if mentions(line.title, self.title)]
        titles = titles or [line.title for line in cart.items if mentions(name, line.title)]  # the cart cut it short
        return min(titles, key=lambda title: (not mentions(title, name), len(title)), default=None)

    async def _own(self, cart: OrderSummary, refs: Sequence[str]) -> str | None:
        """The control whose surroundings name this product soonest, and no other."""
        title = self._title_in(cart) or self.title
        others = [line.title for line in cart.items if not mentions(title, line.title)]
        names_it = functools.cache(lambda text: title in text or mentions(text, title))
        rows = {}
        for ref, texts in zip(refs, await self.session.call("textsAround", refs), strict=True):
            row = next(filter(names_it, texts), None)
            if row and not any(other in row for other in others):
                rows[ref] = row
        return min(
            rows, key=lambda ref: (not mentions(rows[ref], " ".join(self.options)), len(rows[ref])), default=None
        )

    async def _field(self, cart: OrderSummary) -> FormField | None:
        fields = {
            field.ref: field
            for field in await read_fields(self.session)
            if not field.disabled and (field.type == "number" or words.QUANTITY.search(field.wording))
        }
        # Behind a drawer lies the product's page, with a quantity field of its own.
        in_drawer = [ref for ref, field in fields.items() if field.region == "dialog"]
        has_drawer = (
            any(control.region == "dialog" for control in await read_controls(self.session)) if fields else False
        )
        return fields.get(await self._own(cart, in_drawer if has_drawer else list(fields)) or "")

    async def _press(self, cart: OrderSummary, pattern: re.Pattern[str]) -> bool:
        controls = await read_controls(self.session)
        ref = await self._own(
            cart, [control.ref for control in controls if pattern.search(control.name or control.hints)]
        )
        if ref:
            await click(self.session, ref)
        return ref is not None

    async def _type(self, cart: OrderSummary, field: FormField, goal: int) -> None:
        await set_field(self.session, field, str(goal))
        if not any(other.ref == field.ref for other in await read_fields(self.session)):
            return  # the cart has redrawn itself
        controls = await read_controls(self.session)
        buttons = [
            control.ref for control in controls if words.UPDATE.search(control.name) and control.form == field.form
        ]
        if button := await self._own(cart, buttons) or next(iter(buttons), None):
            await click(self.session, button)
        elif field.type != "select":
            await self.session.act(Press(target=Target(ref=field.ref), key="Tab"))  # Enter might press "Check out"
