"""Choosing a size or a colour, whether the page offers it as a select, radios, buttons or links."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from openfang.core.actions import Action, Check, Click, Select, Target
from openfang.core.errors import ActionError, NeedsHuman
from openfang.core.text import one_line
from openfang.session.session import Session
from openfang.web.scene.matching import best_choice, mentions
from openfang.web.skills import words
from openfang.web.skills.controls import Control, read_controls
from openfang.web.skills.details import Values
from openfang.web.skills.fields import FormField, read_fields
from openfang.web.skills.filling import ask_for, list_choices, missing_in
from openfang.web.skills.product import find_add_button

_NOT_A_VARIANT = re.compile(
    r"(?i)review|rating|\bstars?\b|bewertung|guide|chart|page|image|photo|sort|language|currency"
)
_BUTTON_WORDS = 4


class Unavailable(ActionError):
    """This product cannot be had as it was asked for. Another one might."""


@dataclass(frozen=True)
class _Choice:
    label: str
    action: Action | None  # None: it is chosen already
    available: bool


async def choose_variant(session: Session, title: str, options: Values) -> None:
    for name, value in options.items():
        choices = [*_in_fields(await _variant_fields(session)), *_in_controls(await read_controls(session), title)]
        index = best_choice(value, [choice.label for choice in choices])
        if index is None and mentions(title, value):
            continue
        if index is None or not choices[index].available:
            raise Unavailable(f'"{title}" is not available in {name} {value}.', "not_found")
        if action := choices[index].action:
            await session.act(action)


async def require_variant(session: Session, title: str) -> None:
    """Asks the user for a choice that the shop needs, since a guess would order the wrong thing."""
    controls = await read_controls(session)
    button = find_add_button(controls)
    fields = [field for field in await _variant_fields(session) if button and field.form in (button.form, "")]
    unchosen = [field.model_copy(update={"required": True}) if _must_be_chosen(field) else field for field in fields]
    if missing := missing_in(unchosen):
        raise ask_for(missing)
    versions = [control.name for control in controls if control.own and _is_version(control, title)]
    if versions and not button:
        labels = [version.replace(title, "").strip(" ,-–") for version in versions]
        raise NeedsHuman("question", f'Which "{one_line(title)}"{list_choices(labels)}?')


def _must_be_chosen(field: FormField) -> bool:
    is_extra = re.search(r"(?i)gift|warranty|protection|optional|wrap", f"{field.legend} {field.wording}")
    return not is_extra


async def _variant_fields(session: Session) -> list[FormField]:
    return [
        field
        for field in await read_fields(session)
        if field.type in ("select", "radio")
        and field.region in ("main", "dialog")
        and not words.QUANTITY.search(field.wording)
        and not _NOT_A_VARIANT.search(f"{field.legend} {field.wording}")
    ]


def _in_fields(fields: Sequence[FormField]) -> list[_Choice]:
    choices = []
    for field in fields:
        target = Target(ref=field.ref)
        if field.type == "radio":
            choices.append(_choice(field.label or field.value, Check(target=target), field.disabled))
        for option in field.options:
            action = None if option.value == field.value else Select(target=target, option=option.label)
            choices.append(_choice(option.label, action, option.disabled))
    return choices


def _in_controls(controls: Sequence[Control], title: str) -> list[_Choice]:
    return [
        _choice(
            control.name.replace(title, ""),
            None if control.chosen else Click(target=Target(ref=control.ref)),
            control.disabled,
        )
        for control in sorted(controls, key=lambda control: control.distance)
        if control.own
        and (len(control.name.split()) <= _BUTTON_WORDS or _is_version(control, title))
        and not _NOT_A_VARIANT.search(control.name)
        and not any(pattern.search(control.name) for pattern in (words.CART, words.CHECKOUT, words.PLACE_ORDER))
    ]


def _is_version(control: Control, title: str) -> bool:
    return bool(control.url) and control.name.startswith(title) and control.name != title


def _choice(label: str, action: Action | None, disabled: bool) -> _Choice:
    return _Choice(words.SOLD_OUT.sub("", label), action, available=not disabled and not words.SOLD_OUT.search(label))
