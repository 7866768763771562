"""Finding a control that neither markup nor words give away: by what was settled for this site, else by a model."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from openfang.core.text import one_line
from openfang.web.door.door import shop_of
from openfang.web.door.page import GuardedPage
from openfang.web.scene.facts import Control

_MAX_OPTIONS = 120


@dataclass(frozen=True)
class SoughtControl:
    name: str
    question: str


ADD_BUTTON = SoughtControl("add", "Which control puts this page's product into the shopping cart?")
CART_LINK = SoughtControl("cart", "Which control opens the shopping cart?")
CHECKOUT_BUTTON = SoughtControl("checkout", "This is a shopping cart. Which control starts the checkout?")


def way_on_from(step: str) -> SoughtControl:
    return SoughtControl(
        f"step {step}", f'This is the step "{step}" of a checkout. Which control goes on with the order?'
    )


async def ask_which(page: GuardedPage, sought: SoughtControl, controls: Sequence[Control]) -> Control | None:
    """Finds the control by the answer that was kept for this site, else by asking the model.

    The caller checks what the control does, and calls `forget_answer` if that was not it.
    """
    adviser = page.adviser
    if adviser is None:
        return None
    options = [control for control in controls if not control.disabled][:_MAX_OPTIONS]
    if (kept := await adviser.recall(_key(page, sought))) and (control := _found_again(kept, options)):
        return control
    index = await adviser.choose(sought.question, list(map(_described, options)))
    if index is None:
        return None
    control = options[index]
    await adviser.keep(_key(page, sought), json.dumps([control.name, control.hints]))
    return control


async def forget_answer(page: GuardedPage, sought: SoughtControl) -> None:
    if page.adviser:
        await page.adviser.forget(_key(page, sought))


def _key(page: GuardedPage, sought: SoughtControl) -> str:
    return f"{shop_of(page.url)} {sought.name}"


def _found_again(kept: str, controls: Sequence[Control]) -> Control | None:
    """The one control with the kept name; else with the kept markup, since a name may hold a count or a product."""
    name, hints = json.loads(kept)
    by_name = [control for control in controls if name and control.name == name]
    by_markup = [control for control in by_name or controls if hints and control.hints == hints]
    return next((found[0] for found in (by_name, by_markup) if len(found) == 1), None)


def _described(control: Control) -> str:
    target = urlsplit(control.url or control.action).path
    return one_line(f'"{control.name}" {target} {control.hints}', 160)
