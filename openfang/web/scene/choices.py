"""A question with several answers, whether the page draws it as radios or as a select."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from openfang.web.scene import terms
from openfang.web.scene.fields import FormField
from openfang.web.scene.totals import prices_in

Subject = Literal["payment", "delivery", "address", "other"]


@dataclass(frozen=True)
class Alternative:
    label: str
    field: FormField  # its radio, or the select that lists it
    is_chosen: bool
    is_disabled: bool

    @property
    def costs_money(self) -> bool:
        return any(money.amount > 0 for money in prices_in(self.label))


@dataclass(frozen=True)
class Choice:
    answers: list[Alternative]
    field: FormField  # the select, or the first radio

    @property
    def title(self) -> str:
        return self.field.title

    @property
    def chosen(self) -> Alternative | None:
        return next((answer for answer in self.answers if answer.is_chosen), None)

    @property
    def available(self) -> list[Alternative]:
        return [answer for answer in self.answers if not answer.is_disabled]

    @property
    def subject(self) -> Subject:
        """What it asks about: by its name in the markup, then by its own words, and last by the heading over it."""
        field = self.field
        if field.kind not in ("other", "address-line1"):
            return "other"
        own_words = field.legend if field.type == "radio" else field.label
        subjects = (_subject_of(words) for words in (field.identifiers, own_words))
        if subject := next((subject for subject in subjects if subject != "other"), None):
            return subject
        is_asked_by_heading = field.type == "radio" and not terms.EXTRA.found_in(own_words)
        has_guest = any(terms.GUEST.found_in(answer.label) for answer in self.answers)
        return _subject_of(field.section) if is_asked_by_heading and not has_guest else "other"


def choices_among(fields: Sequence[FormField]) -> list[Choice]:
    groups: dict[tuple[str, str], list[FormField]] = {}
    for field in fields:
        if field.type in ("radio", "select"):
            name = field.name if field.type == "radio" and field.name else field.ref
            groups.setdefault((field.form, name), []).append(field)
    return [Choice(_answers(members), members[0]) for members in groups.values()]


def _answers(members: list[FormField]) -> list[Alternative]:
    first = members[0]
    if first.type == "radio":
        has_legend_each = len({radio.legend for radio in members}) > 1  # then it is a part of the answer
        return [
            Alternative(_label_of(radio, has_legend_each=has_legend_each), radio, radio.checked, radio.disabled)
            for radio in members
        ]
    if not first.options:  # the gate's reading has only what is chosen
        return [] if first.is_empty else [Alternative(first.shown, first, is_chosen=True, is_disabled=False)]
    return [
        Alternative(option.label, first, option.value == first.value, option.disabled or first.disabled)
        for option in first.options
        if not option.is_prompt
    ]


def _label_of(radio: FormField, *, has_legend_each: bool) -> str:
    label = radio.label or radio.value
    return f"{radio.legend} {label}" if has_legend_each and radio.legend not in label else label


def _subject_of(words: str) -> Subject:
    if terms.EXTRA.found_in(words):  # "Shipping protection"
        return "other"
    if terms.PLACE.found_in(words):
        return "address"
    if terms.PAYMENT.found_in(words):
        return "payment"
    return "delivery" if terms.DELIVERY.found_in(words) else "other"
