"""The steps that led to a page, kept so that a yes can still be carried out when that page is gone."""

from pydantic import Field

from openfang.core.actions import Action
from openfang.core.data import Data
from openfang.core.purchases import Purchase

MAX_STEPS = 80


class TrailStep(Data, frozen=True):
    action: Action  # by fingerprint, with placeholders for secrets
    url: str  # where it was taken
    navigated: bool = False
    submitted: bool = False
    enters_checkout: bool = False
    adds_to_cart: bool = False
    signs_in: bool = False
    only_opened: bool = False  # it was asked about as a payment, and only brought up a form
    wrote: bool = False  # it changed something at the site, by a script, that is no part of paying


class Held(Data, frozen=True):
    """What a yes carries out."""

    action: Action
    tab: str
    ref: str | None = None
    trail: list[TrailStep] = Field(default_factory=list)
    tried: bool = False  # it was done once, and its request was aborted
    by_script: bool = False  # so the page may remember that try
    reloadable: bool = True
    purchases: dict[str, Purchase] = Field(default_factory=dict)


def steps_on_last_page(trail: list[TrailStep]) -> list[TrailStep]:
    return [step for step in trail[_start_of_page(trail) :] if not step.wrote]


def _start_of_page(trail: list[TrailStep]) -> int:
    return max((index + 1 for index, step in enumerate(trail) if step.navigated), default=0)


def steps_of_checkout(trail: list[TrailStep]) -> list[TrailStep]:
    """Return the steps since leaving the cart or, where there was none, since the last address that was opened."""
    last_added = max((index for index, step in enumerate(trail) if step.adds_to_cart), default=-1)
    entries = (index for index, step in enumerate(trail) if step.enters_checkout and index > last_added)
    opened = (index for index, step in reversed(list(enumerate(trail))) if step.action.op == "navigate")
    start = next(entries, None)
    if start is None:
        start = max(next(opened, 0), last_added + 1)
    return _repeatable(trail, start)


def steps_of_purchase(trail: list[TrailStep]) -> list[TrailStep]:
    """Return the steps from the page of the first product that went into the cart."""
    first = next((index for index, step in enumerate(trail) if step.adds_to_cart), None)
    return [] if first is None else _repeatable(trail, _start_of_page(trail[:first]))


def _repeatable(trail: list[TrailStep], start: int) -> list[TrailStep]:
    """Return the steps from `start`, without the forms that are no part of buying, such as a message."""
    steps = []
    in_checkout = False
    for index, step in enumerate(trail):
        in_checkout = step.enters_checkout or (in_checkout and step.action.op != "navigate")
        is_part_of_buying = in_checkout or step.adds_to_cart or step.signs_in
        if index >= start and (is_part_of_buying or not step.submitted):
            steps.append(step)
    return steps
