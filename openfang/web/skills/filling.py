"""Puts the user's values into fields, and asks for those that are missing."""

import asyncio
from collections.abc import Sequence

from openfang.core.actions import Check, Fill, Select, Target
from openfang.core.answers import CHECKBOX_CHOICES, checkbox_state
from openfang.core.errors import ActionError, NeedsHuman
from openfang.core.matching import best_choice
from openfang.core.secrets import PLACEHOLDER
from openfang.core.text import one_line
from openfang.web.door.page import GuardedPage
from openfang.web.scene.addresses import names_abbreviated_as
from openfang.web.scene.choices import Alternative
from openfang.web.scene.fields import FormField
from openfang.web.scene.scene import Scene
from openfang.web.skills import details
from openfang.web.skills.controls import click, read_fields
from openfang.web.skills.details import Values

_SHOWN_CHOICES = 8
_ROUNDS = 3
_LONGEST_CODE = 3
_PLAIN_NAMES = {
    "name": "Name", "given-name": "First name", "family-name": "Last name", "email": "Email", "tel": "Phone",
    "address-line1": "Address", "address-level2": "City", "address-level1": "State",
    "postal-code": "Postcode", "country": "Country",
}  # fmt: skip


async def fill_in(
    page: GuardedPage, form: str, values: Values, remembered: Values, *, volunteer: Sequence[str] = ()
) -> tuple[list[FormField], list[str]]:
    """Returns the fields that were filled, and the keys that fit none.

    What is remembered goes only into required fields, and those whose kind is in `volunteer`.
    """
    filled: dict[str, FormField] = {}
    unplaced: list[str] = []
    for _ in range(_ROUNDS):  # a choice may bring out more fields, as a country does its states
        fields = await fields_of(page, form)
        chosen, unplaced = details.assign(fields, values)
        recalled = details.assign(fields, details.remembered_beside(values, remembered)).by_ref
        for field in fields:
            is_open = field.is_empty or field.type == "select"
            is_asked_for = field.required or field.kind in volunteer
            if field.ref in recalled and is_open and is_asked_for:
                chosen.setdefault(field.ref, recalled[field.ref])
        if answer := values.get(details.ANSWER):
            chosen |= details.answering([field for field in missing_in(fields) if field.ref not in chosen], answer)
        due = [field for field in fields if field.ref in chosen and field.ref not in filled]
        countries = [field for field in due if field.kind == "country" and field.type == "select"]
        for field in countries or due:
            await set_field(page, field, chosen[field.ref])
            filled[field.ref] = field
        if any(field.shown != chosen[field.ref] for field in countries):
            await page.until_drawn()  # its states are often fetched
        if not any(field.type in ("select", "radio", "checkbox") for field in due):
            break
    return list(filled.values()), unplaced


async def fields_of(page: GuardedPage, form: str) -> list[FormField]:
    return [field for field in await read_fields(page) if field.form == form and not field.disabled]


async def set_field(page: GuardedPage, field: FormField, value: str) -> None:
    target = Target(ref=field.ref)
    if field.type in ("checkbox", "radio"):
        checked = checkbox_state(value) is True
        if field.checked != checked:
            await _toggle(page, field, checked=checked)
    elif field.type == "select" and not PLACEHOLDER.search(value):
        if (option := await _option_for(page, field, value)) is None:
            await _choose_unlisted(page, field, value)
        elif option != field.shown:
            await page.act(Select(target=target, option=option))
    elif field.value != value:
        outcome = await page.act(Fill(target=target, text=value))
        if value and outcome.element and outcome.element.role == "combobox":
            # Only leaving it shows whether it takes any text, or just one of its suggestions.
            fates = await page.call_frames("fateOfText", field.ref)
            if "suggested" in fates or "dropped" in fates:
                await _choose_unlisted(page, field, value)


async def give_answer(page: GuardedPage, answer: Alternative) -> None:
    await set_field(page, answer.field, "yes" if answer.field.type == "radio" else answer.label)


async def _toggle(page: GuardedPage, field: FormField, *, checked: bool) -> None:
    try:
        await page.act(Check(target=Target(ref=field.ref), checked=checked))
    except ActionError as error:
        is_inert_radio = error.kind == "failed" and field.type == "radio" and checked
        if not is_inert_radio or not await _choose_by_its_words(page, field):
            raise


async def _choose_by_its_words(page: GuardedPage, radio: FormField) -> bool:
    """Presses the words beside a radio that only shows the choice. True if it is chosen afterwards."""

    def is_chosen(scene: Scene) -> bool:
        return any(field.checked and (field.name, field.label) == (radio.name, radio.label) for field in scene.fields)

    scene = await page.scene(is_chosen)
    now = next((field for field in scene.fields if field.ref == radio.ref), radio)
    beside = [
        each for each in scene.controls if each.box.shares_line_with(now.box) and not each.url and not each.submits
    ]
    words = min((each for each in beside if radio.label in each.name), key=lambda each: len(each.name), default=None)
    if words and not is_chosen(scene):
        await click(page, words.ref)
        scene = await page.scene(is_chosen)
    return is_chosen(scene)


def missing_in(fields: Sequence[FormField]) -> list[FormField]:
    answered = {field.name for field in fields if field.type == "radio" and field.checked}
    required = {field.name for field in fields if field.type == "radio" and field.required} - answered
    return [
        field
        for field in fields
        if (field.name in required if field.type == "radio" else field.required and field.is_empty)
    ]


def ask_for(missing: Sequence[FormField]) -> NeedsHuman:
    choices: dict[str, list[str]] = {}
    for field in missing:
        offered = [field.label] if field.type == "radio" else [option.label for option in field.choices]
        title = _PLAIN_NAMES.get(field.kind) or one_line(field.title, 80)
        choices.setdefault(title, []).extend(CHECKBOX_CHOICES if field.type == "checkbox" else offered)
    wanted = ", ".join(f"{title}{list_choices(offered)}" for title, offered in choices.items())
    example = "; ".join(f"{title}: …" for title in list(choices)[:2])
    question = f"I still need: {wanted}."
    if len(choices) > 1:
        question += f' Answer like "{example}".'
    return NeedsHuman("question", question)


def list_choices(labels: Sequence[str]) -> str:
    """The first labels in brackets, to follow a word: " (S / M / L)". Empty if there are none."""
    shown = [one_line(label, 60) for label in labels[:_SHOWN_CHOICES]]
    if len(labels) > _SHOWN_CHOICES:
        shown.append("…")
    return f" ({' / '.join(shown)})" if shown else ""


async def _option_for(page: GuardedPage, field: FormField, value: str) -> str | None:
    """The label of the option that the value means. None if more may show once the field is opened or searched."""
    spellings = await _spellings_of(page, field, value)
    labels = [option.label for option in field.choices]
    by_value = [option.label for option in field.choices if option.value.lower() in map(str.lower, spellings)]
    exact = [label for label in labels if label.lower() in map(str.lower, spellings)]
    close = [labels[index] for spelling in spellings if (index := best_choice(spelling, labels)) is not None]
    # An option's value is often an id that only looks like a size or a quantity.
    if found := exact + (close + by_value if value.isdecimal() else by_value + close):
        return found[0]
    if any(await page.call_frames("mayListMore", field.ref)):
        return None
    raise NeedsHuman("question", f'{one_line(field.title)} has no "{value}". Which one{list_choices(labels)}?')


async def _choose_unlisted(page: GuardedPage, field: FormField, value: str) -> None:
    """Chooses an option that shows only in the opened field.

    Names are tried before codes: "US" is a word of "US Virgin Islands", and not of "United States".
    """
    spellings = dict.fromkeys(await _spellings_of(page, field, value))
    failures: dict[str, ActionError] = {}
    for spelling in sorted(spellings, key=lambda spelling: len(spelling) <= _LONGEST_CODE):
        try:
            await page.act(Select(target=Target(ref=field.ref), option=spelling))
        except ActionError as error:
            if error.kind not in ("not_found", "ambiguous"):
                raise
            failures[spelling] = error
        else:
            return
    raise NeedsHuman("question", f"{one_line(field.title)}: {failures[value]} Which one?")


async def _spellings_of(page: GuardedPage, field: FormField, value: str) -> list[str]:
    spellings = [value, *(await page.call("countryNames", value) if field.kind == "country" else [])]
    if field.kind == "address-level1":
        spellings += await asyncio.to_thread(names_abbreviated_as, value)
    if field.kind == "cc-exp-year":
        spellings.append(value[-2:])
    return spellings
