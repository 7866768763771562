"""A form field, and what it is for."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property

from pydantic import Field

from openfang.core.data import Data
from openfang.core.field_kinds import kind_of_field
from openfang.core.words import spell_out, tokens
from openfang.web.scene import terms
from openfang.web.scene.layout import Box, Region
from openfang.web.scene.lexicon import meanings

NAME_KINDS = ("name", "given-name", "family-name")
ADDRESS_KINDS = ("address-line1", "address-line2", "address-level2", "address-level1", "postal-code", "country")
STREET_KINDS = ("address-line1", "street-address")
PAYMENT_DETAILS = ("card", "bank")  # purposes

_PURPOSE_BY_AUTOCOMPLETE = {
    "cc-number": "card",
    "cc-csc": "card_code",
    "cc-exp": "expiry",
    "one-time-code": "one_time",
    "transaction-amount": "amount",
    "address": "delivery",
    "postal-code": "delivery",
}
_PURPOSE_BY_TYPE = {"password": "password", "email": "email", "search": "aside", "textarea": "aside"}
_CURRENCY_ASKED_FOR = re.compile(
    r"^[$€£](?!\s?\d)|\((?:in )?(?:[$€£¥₹₩₽₺]|R\$)\)|\b(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|BRL|MXN|INR)\)?$"
)
_NEW_PASSWORD = re.compile(r"(?i)new|confirm|repeat|again|retype|create|choose|regist|sign.?up|neu|wiederhol")
_OLD_PASSWORD = re.compile(r"(?i)current|\bold|existing|aktuell")
_MONTH_AND_YEAR = re.compile(r"(?i)mm\W*yy|month\W*year")
_SHORTEST_CODE = 4


class Option(Data, frozen=True):
    label: str
    value: str
    disabled: bool

    @property
    def is_prompt(self) -> bool:
        has_no_words = not re.search(r"\w", self.label)
        return not self.value or has_no_words or terms.PROMPT.found_in(self.label)


class FormField(Data, frozen=True):
    ref: str = ""
    label: str = ""
    name: str | None = None
    id: str | None = None
    kind: str = "other"  # an autocomplete token, which `with_kinds` works out
    type: str = "text"
    required: bool = False
    autocomplete: str = Field(default="", exclude=True)
    placeholder: str = Field(default="", exclude=True)
    legend: str = Field(default="", exclude=True)
    section: str = Field(default="", exclude=True)  # the heading that it is drawn under
    options: list[Option] = Field(default_factory=list, exclude=True)
    size: int = Field(default=0, exclude=True)  # the most characters that it takes, if it says
    value: str = Field(default="", exclude=True, repr=False)  # a dot stands for a secret
    shown: str = Field(default="", exclude=True, repr=False)  # the text, or the chosen option's label; never a secret
    ending: str = Field(default="", exclude=True)  # the last four digits of a card number
    checked: bool = Field(default=False, exclude=True)
    disabled: bool = Field(default=False, exclude=True)
    usable: bool = Field(default=True, exclude=True)  # a person can see it, or its label
    problem: str = Field(default="", exclude=True)  # why the browser would refuse to send it
    form: str = Field(default="", exclude=True)
    region: Region = Field(default="main", exclude=True)
    box: Box = Field(default=Box(), exclude=True)

    @property
    def title(self) -> str:
        """What a person would call it. A radio's own label is one of the answers."""
        question = (self.legend or self.section) if self.type == "radio" else self.label
        return question or self.name or self.id or self.kind

    @property
    def identifiers(self) -> str:
        return spell_out(f"{self.name or ''} {self.id or ''}")

    @property
    def wording(self) -> str:
        return f"{self.label} {self.name or ''} {self.id or ''}"

    @property
    def is_toggle(self) -> bool:
        return self.type in ("checkbox", "radio")

    @property
    def is_box(self) -> bool:
        """It takes one character of a code."""
        return self.size == 1

    @property
    def choices(self) -> list[Option]:
        return [option for option in self.options if not option.is_prompt and not option.disabled]

    @property
    def is_empty(self) -> bool:
        if self.is_toggle:
            return not self.checked
        if self.type == "select":
            return Option(label=self.shown, value=self.value, disabled=False).is_prompt
        return not self.value.strip()

    @cached_property
    def purposes(self) -> frozenset[str]:
        """Every key of `[fields]` in the lexicon that it may be, and "password" and "email".

        The gate must not miss a card field, so unlike `kind` this does not settle on the likeliest.
        """
        label = f"{self.legend} {self.label}" if self.is_toggle else self.label
        found = {*meanings("fields", label), *meanings("fields", self.identifiers)}
        if (kind := _own_kind(self)) in ("cc-number", "cc-csc"):
            found.add(_PURPOSE_BY_AUTOCOMPLETE[kind])
        if self.is_toggle or "aside" in found:
            found -= {"card", "card_code", "bank", "one_time"}  # "Credit card" as a choice, or a gift card's number
        is_payee_in_passing = meanings("fields", label).get("payee") == "to" and tokens(label)[0] != "to"
        if is_payee_in_passing and len(tokens(label)) > 2:
            found.discard("payee")
        found |= {purpose for token, purpose in _PURPOSE_BY_AUTOCOMPLETE.items() if token in self.autocomplete}
        if self.type in _PURPOSE_BY_TYPE:
            found.add(_PURPOSE_BY_TYPE[self.type])
        if _CURRENCY_ASKED_FOR.search(label) and not self.is_toggle and self.type != "select":
            found.add("amount")
        return frozenset(found)


def has_purpose(fields: Sequence[FormField], *purposes: str) -> bool:
    return any(not field.purposes.isdisjoint(purposes) for field in fields)


def with_kinds(fields: Sequence[FormField]) -> list[FormField]:
    alone = [field.model_copy(update={"kind": _own_kind(field)}) for field in fields]
    forms: dict[str, list[FormField]] = {}
    for field in alone:
        forms.setdefault(field.form, []).append(field)
    return [field.model_copy(update={"kind": _kind_among(field, forms[field.form])}) for field in alone]


def as_sign_in(fields: Sequence[FormField], forms: Collection[str]) -> list[FormField]:
    """Read the one password of each sign-in form as the current one. Sites mark it as new, to stop autofill."""

    def is_the_password(field: FormField) -> bool:
        passwords = [other for other in fields if other.form == field.form and other.type == "password"]
        return field.kind == "new-password" and field.form in forms and passwords == [field]

    return [
        field.model_copy(update={"kind": "current-password"}) if is_the_password(field) else field for field in fields
    ]


def _own_kind(field: FormField) -> str:
    names = [name for name in (field.name, field.id) if name]
    return kind_of_field(field.type, field.autocomplete, field.label, field.placeholder, names)


def _kind_among(field: FormField, form: list[FormField]) -> str:
    """Return a field's kind in view of the rest of its form, since some are known only by their neighbours."""
    kinds = [other.kind for other in form]
    if field.kind == "current-password" and not _OLD_PASSWORD.search(field.wording):
        registers = sum(other.type not in ("checkbox", "radio") for other in form) > 3 and "message" not in kinds
        twice = sum(other.type == "password" for other in form) > 1
        return "new-password" if registers or twice or _NEW_PASSWORD.search(field.wording) else field.kind
    if field.is_box and field.kind == "other" and sum(other.is_box for other in form) >= _SHORTEST_CODE:
        return "one-time-code"
    if field.kind == "name" and "cc-number" in kinds and "address-line1" not in kinds and "email" not in kinds:
        return "cc-name"
    if field.kind == "name" and ("given-name" in kinds) != ("family-name" in kinds):  # "Nom" beside "Prénom"
        return "family-name" if "given-name" in kinds else "given-name"
    is_beside_a_date = field.kind in ("other", "cc-exp") and ("cc-number" in kinds or "bday" in kinds)
    if is_beside_a_date and not _MONTH_AND_YEAR.search(field.wording):
        prefix = "cc-exp" if "cc-number" in kinds else "bday"
        for part, pattern in (("month", r"month|\bmm\b"), ("year", r"year|\byy")):
            if re.search(pattern, field.wording, re.IGNORECASE):
                return f"{prefix}-{part}"
    return field.kind
