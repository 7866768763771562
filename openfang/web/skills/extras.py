"""Declining what a shop has chosen for the buyer: insurance, tips, donations, subscriptions and newsletters."""

import re
from collections.abc import Iterable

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


async def decline_extras(page: GuardedPage, scene: Scene, asked_for: Iterable[str]) -> bool:
    """True if it changed anything. `asked_for` are the user's words, and an extra that they name is kept."""
    wishes = [words for words in asked_for if keywords(words) and words.casefold() not in CHECKBOX_CHOICES]
    tried: set[str] = set()

    def is_open(ref: str, label: str) -> bool:
        return ref not in tried and not any(mentions(label, words) for words in wishes)

    for _ in range(_MAX_EXTRAS):  # each answer may redraw the others
        if field := next((each for each in _set_extras(scene) if is_open(each.ref, each.label)), None):
            ref, label = field.ref, field.label
            await set_field(page, field, "no" if field.is_toggle else "0")
        elif found := next((each for each in _chosen_extras(scene) if is_open(each[1].field.ref, each[0])), None):
            label, ref = found[0], found[1].field.ref
            await give_answer(page, found[1])
        elif pressed := next((each for each in _pressed_extras(scene) if is_open(each[1].ref, each[0])), None):
            label, ref = pressed[0], pressed[1].ref
            await click(page, ref)
        else:
            break
        page.progress(f'Declined "{one_line(label, 80)}".')
        tried.add(ref)
        scene = await page.scene()
    return bool(tried)


def is_extra(choice: Choice) -> bool:
    """Such a question needs no answer, unlike a size."""
    return _UNASKED.found_in(f"{choice.title} {choice.field.identifiers}") or terms.OPTIONAL.found_in(choice.title)


def _set_extras(scene: Scene) -> list[FormField]:
    """Ticked boxes, and amounts that are filled in."""

    def is_set_extra(field: FormField) -> bool:
        if field.type in ("text", "number"):
            is_amount = bool(re.fullmatch(r"\D{0,3}[\d.,]+\D{0,3}", field.shown)) and not _ZERO.fullmatch(field.shown)
            return is_amount and terms.EXTRA.found_in(field.label)
        if field.type != "checkbox" or not field.checked or field.required or terms.NOTHING.found_in(field.label[:12]):
            return False
        costs_money = any(money.amount > 0 for money in prices_in(field.label))
        is_marketing = terms.MARKETING.found_in(f"{field.label} {field.identifiers}")
        return costs_money or (
            (_UNASKED.found_in(field.label) or is_marketing) and not terms.TERMS.found_in(field.label)
        )

    return [
        field
        for field in scene.fields
        if field.region in ("main", "dialog") and not field.disabled and is_set_extra(field)
    ]


def _chosen_extras(scene: Scene) -> list[tuple[str, Alternative]]:
    """For each choice that is set to an extra: its words, and the answer that declines it."""
    found = []
    for choice in scene.choices:
        chosen = choice.chosen
        if choice.subject != "other" or chosen is None or _declines(chosen.label):
            continue
        refusal = next((answer for answer in choice.available if _declines(answer.label)), None)
        if refusal and (is_extra(choice) or _UNASKED.found_in(chosen.label) or chosen.costs_money):
            found.append((f"{choice.title} {chosen.label}", refusal))
    return found


def _pressed_extras(scene: Scene) -> list[tuple[str, Control]]:
    """The same for a row of buttons, as tips are often offered."""
    buttons = [control for control in scene.controls if not control.url and control.region in ("main", "dialog")]
    found = []
    for pressed in (button for button in buttons if button.chosen and not _declines(button.name)):
        in_its_row = [button for button in buttons if button.box.shares_line_with(pressed.box)]
        words = " ".join([scene.heading_over(pressed), *(button.name for button in in_its_row)])
        refusal = next((button for button in in_its_row if _declines(button.name)), None)
        if refusal and _UNASKED.found_in(words):
            found.append((f"{scene.heading_over(pressed)} {pressed.name}", refusal))
    return found


def _declines(label: str) -> bool:
    """ "Subscribe, no commitment" does not."""
    return bool(_ZERO.fullmatch(label)) or terms.DECLINES.found_in(label)
