"""Declining what a shop has chosen for the buyer: insurance, tips, donations, subscriptions and newsletters."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from openfang.core.answers import CHECKBOX_CHOICES
from openfang.core.matching import keywords, mentions
from openfang.core.text import one_line
from openfang.web.door.page import GuardedPage
from openfang.web.scene import terms
from openfang.web.scene.choices import Alternative, Choice
from openfang.web.scene.facts import Control
from openfang.web.scene.fields import FormField
from openfang.web.scene.scene import Scene
from openfang.web.scene.totals import prices_in
from openfang.web.skills.controls import click
from openfang.web.skills.filling import give_answer, set_field

_MAX_EXTRAS = 8
_ZERO = re.compile(r"\D{0,3}0(?:[.,]0+)?\D{0,3}")
_UNASKED = terms.EXTRA | terms.SUBSCRIPTION


class _Extra(NamedTuple):
    label: str
    ref: str  # of the refusal
    refusal: FormField | Alternative | Control  # the field to clear, the answer to give or the button to press


async def decline_extras(page: GuardedPage, scene: Scene, asked_for: Iterable[str]) -> bool:
    """Turns off the extras that the shop has chosen, except those named in `asked_for`. True if there were any."""
    wishes = [words for words in asked_for if keywords(words) and words.casefold() not in CHECKBOX_CHOICES]
    tried: set[str] = set()

    def is_unwanted(extra: _Extra) -> bool:
        return extra.ref not in tried and not any(mentions(extra.label, words) for words in wishes)

    for _ in range(_MAX_EXTRAS):  # each answer may redraw the others
        extras = chain(_set_extras(scene), _chosen_extras(scene), _pressed_extras(scene))
        if not (extra := next(filter(is_unwanted, extras), None)):
            break
        await _decline(page, extra.refusal)
        page.progress(f'Declined "{one_line(extra.label, 80)}".')
        tried.add(extra.ref)
        scene = await page.scene()
    return bool(tried)


def is_extra(choice: Choice) -> bool:
    """Whether a choice is about an extra, and so needs no answer, unlike a size."""
    return _UNASKED.found_in(f"{choice.title} {choice.field.identifiers}") or terms.OPTIONAL.found_in(choice.title)


async def _decline(page: GuardedPage, refusal: FormField | Alternative | Control) -> None:
    if isinstance(refusal, FormField):
        await set_field(page, refusal, "no" if refusal.is_toggle else "0")
    elif isinstance(refusal, Alternative):
        await give_answer(page, refusal)
    else:
        await click(page, refusal.ref)


def _set_extras(scene: Scene) -> Iterator[_Extra]:
    """The extras that are ticked boxes, or amounts that are filled in."""
    for field in scene.fields:
        if field.disabled or field.region not in ("main", "dialog"):
            continue
        if _is_filled_amount(field) or _is_ticked_extra(field):
            yield _Extra(field.label, field.ref, field)


def _is_filled_amount(field: FormField) -> bool:
    if field.type not in ("text", "number") or not terms.EXTRA.found_in(field.label):
        return False
    return bool(re.fullmatch(r"\D{0,3}[\d.,]+\D{0,3}", field.shown)) and not _ZERO.fullmatch(field.shown)


def _is_ticked_extra(field: FormField) -> bool:
    if field.type != "checkbox" or not field.checked:
        return False
    if field.required or terms.NOTHING.found_in(field.label[:12]):
        return False
    if any(money.amount > 0 for money in prices_in(field.label)):
        return True
    if terms.TERMS.found_in(field.label):
        return False
    return _UNASKED.found_in(field.label) or terms.MARKETING.found_in(f"{field.label} {field.identifiers}")


def _chosen_extras(scene: Scene) -> Iterator[_Extra]:
    """The extras that are the chosen answer of a menu or of radios, where another answer declines them."""
    for choice in scene.choices:
        chosen = choice.chosen
        if choice.subject != "other" or chosen is None or _declines(chosen.label):
            continue
        refusal = next((answer for answer in choice.available if _declines(answer.label)), None)
        if refusal and (is_extra(choice) or _UNASKED.found_in(chosen.label) or chosen.costs_money):
            yield _Extra(f"{choice.title} {chosen.label}", refusal.field.ref, refusal)


def _pressed_extras(scene: Scene) -> Iterator[_Extra]:
    """The extras that are the pressed one of a row of buttons, as tips are often offered."""
    buttons = [control for control in scene.controls if not control.url and control.region in ("main", "dialog")]
    for pressed in (button for button in buttons if button.chosen and not _declines(button.name)):
        in_its_row = [button for button in buttons if button.box.shares_line_with(pressed.box)]
        words = " ".join([scene.heading_over(pressed), *(button.name for button in in_its_row)])
        refusal = next((button for button in in_its_row if _declines(button.name)), None)
        if refusal and _UNASKED.found_in(words):
            yield _Extra(f"{scene.heading_over(pressed)} {pressed.name}", refusal.ref, refusal)


def _declines(label: str) -> bool:
    """Whether a label turns an extra down, as "No thanks" and "0%" do. "Subscribe, no commitment" does not."""
    return bool(_ZERO.fullmatch(label)) or terms.DECLINES.found_in(label)
