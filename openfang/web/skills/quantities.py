"""Changing a line of the open cart. A line's controls are those that are drawn beside it."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TypeVar
from urllib.parse import urlsplit

from openfang.core.actions import Press, Target
from openfang.core.errors import ActionError
from openfang.core.purchases import WantedLine
from openfang.web.door.page import GuardedPage
from openfang.web.scene import terms
from openfang.web.scene.cart_lines import lines_of
from openfang.web.scene.facts import Control
from openfang.web.scene.fields import FormField
from openfang.web.scene.items import CartLine, cost_of
from openfang.web.scene.scene import Scene, spends_by_label
from openfang.web.scene.terms import Term
from openfang.web.skills.cart_page import open_cart
from openfang.web.skills.controls import click
from openfang.web.skills.filling import set_field
from openfang.web.skills.forms import read_errors

MAX_STEPS = 30
_ROW_PADDING = 40  # pixels between a line's text and a control that still belongs to it

Drawn = TypeVar("Drawn", Control, FormField)


def count_in(cart: Scene, wanted: WantedLine) -> int:
    return sum(line.item.quantity for line in lines_of(wanted, cart.lines))


async def set_quantity(page: GuardedPage, cart: Scene, wanted: WantedLine, goal: int) -> Scene:
    """Moves a line toward `goal`, as far as its controls allow. Returns the cart, which the caller counts again."""
    for _ in range(MAX_STEPS):
        lines, held = lines_of(wanted, cart.lines), count_in(cart, wanted)
        if held == goal or not lines:
            break
        line = lines[-1]  # one product may have been added as several lines
        await _move_toward(page, cart, line, max(line.item.quantity + goal - held, 0))
        await page.until_drawn()
        before, cart = cart, await open_cart(page, may_ask=False)
        if line.item.price and _cost(cart) == _cost(before) and count_in(cart, wanted) != held:
            said = " ".join((await read_errors(page))[:2])
            problem = f'I entered {goal} for "{line.item.title}", but the cart\'s sums did not follow. {said}'
            raise ActionError(problem.strip())
        if abs(count_in(cart, wanted) - goal) >= abs(held - goal):
            break
    return cart


def can_be_raised(cart: Scene, wanted: WantedLine) -> bool:
    lines = lines_of(wanted, cart.lines)
    return any(_quantity_field(cart, line) or _button(cart, line, terms.MORE) for line in lines)


async def _move_toward(page: GuardedPage, cart: Scene, line: CartLine, goal: int) -> None:
    remove, field = _button(cart, line, terms.REMOVE), _quantity_field(cart, line)
    stepper = _button(cart, line, terms.MORE if goal > line.item.quantity else terms.FEWER)
    if goal == 0 and remove:
        await click(page, remove.ref)
    elif goal == 0 and (box := _removal_box(cart, line)):
        await set_field(page, box, "yes")
        await _send(page, cart, line, box)
    elif field:
        await set_field(page, field, str(goal))
        await _send(page, cart, line, field)
    elif stepper:
        await click(page, stepper.ref)
    elif remove and goal < line.item.quantity:  # what is then lacking is added again
        await click(page, remove.ref)


async def _send(page: GuardedPage, before: Scene, line: CartLine, field: FormField) -> None:
    """Makes the cart take a changed field, by its update button or by keys, unless its sums have followed already."""
    cart = await page.scene()
    if _has_taken(cart, before, field):
        return
    buttons = [control for control in cart.controls if not control.disabled and _says(control, terms.UPDATE)]
    of_its_form = [control for control in buttons if control.form == field.form]
    if button := _beside(cart, line, of_its_form) or next(iter(of_its_form or buttons), None):
        await click(page, button.ref)
        return
    submitters = [control for control in cart.controls if control.submits and control.form == field.form]
    may_check_out = any(terms.CHECKOUT.found_in(each.name) or spends_by_label(each.name) for each in submitters[:1])
    for key in ("Tab",) if may_check_out or field.type == "select" else ("Tab", "Enter"):
        await page.act(Press(target=Target(ref=field.ref), key=key))
        if _has_taken(await page.scene(lambda cart: _has_taken(cart, before, field)), before, field):
            break


def _has_taken(cart: Scene, before: Scene, field: FormField) -> bool:
    return _cost(cart) != _cost(before) or all(other.ref != field.ref for other in cart.fields)


def _cost(cart: Scene) -> list[Decimal]:
    stated = [found.money.amount for found in cart.sums]
    return stated or [cost_of([line.item for line in cart.lines])]


def _quantity_field(cart: Scene, line: CartLine) -> FormField | None:
    def is_quantity(field: FormField) -> bool:
        is_named = terms.QUANTITY.found_in(f"{field.label} {field.identifiers}")
        return field.type == "number" or is_named or field.shown == str(line.item.quantity)

    fields = [field for field in cart.fields if not field.disabled and not field.is_toggle and is_quantity(field)]
    return _beside(cart, line, fields)


def _removal_box(cart: Scene, line: CartLine) -> FormField | None:
    boxes = [field for field in cart.fields if field.type == "checkbox"]
    return _beside(cart, line, [box for box in boxes if terms.REMOVE.found_in(f"{box.label} {box.identifiers}")])


def _button(cart: Scene, line: CartLine, term: Term) -> Control | None:
    def is_one(control: Control) -> bool:
        return not control.disabled and control.name != line.item.title and _says(control, term, line.item.title)

    return _beside(cart, line, list(filter(is_one, cart.controls)))


def _says(control: Control, term: Term, title: str = "") -> bool:
    """Whether a control does what the term names: by its words or, where it is an icon, by its markup or address."""
    name = control.name.replace(title, "") if title else control.name
    if terms.ANY_ACTION.found_in(name):
        return term.found_in(name)
    return term.found_in_markup(f"{control.hints} {urlsplit(control.url).query}")


def _beside(cart: Scene, line: CartLine, candidates: Sequence[Drawn]) -> Drawn | None:
    """The nearest candidate that is nearer to this line than to any other. Those behind a drawer do not count."""
    regions = ("dialog",) if line.region == "dialog" else ("main", "frame")
    own = [
        each
        for each in candidates
        if each.region in regions
        and line.box.gap_to(each.box)[0] <= _ROW_PADDING
        and min(cart.lines, key=lambda other: other.box.gap_to(each.box)).box == line.box
    ]
    return min(own, key=lambda each: (each.region == "frame", line.box.gap_to(each.box)), default=None)
