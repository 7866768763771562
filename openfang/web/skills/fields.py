"""A page's form fields, each with its meaning."""

import re
from itertools import groupby

from pydantic import Field

from openfang.core.data import Data, Json
from openfang.session.session import Session
from openfang.web.scene.field_kinds import kind_of_field
from openfang.web.skills.controls import Region

_PROMPT = re.compile(
    r"(?i)^\W*(?:$|(?:please |bitte )?(?:select|choose|pick|wählen|auswählen|choisi|sélection|elige|selecci))"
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
        return not self.value or bool(_PROMPT.match(self.label))


class FormField(Data, frozen=True):
    ref: str
    label: str
    name: str | None
    id: str | None
    kind: str
    type: str
    required: bool
    options: list[Option] = Field(exclude=True)
    legend: str = Field(exclude=True)
    is_box: bool = Field(default=False, exclude=True)  # it takes one character
    value: str = Field(exclude=True, repr=False)
    checked: bool = Field(exclude=True)
    disabled: bool = Field(exclude=True)
    problem: str = Field(exclude=True)  # why the browser would refuse to send it
    form: str = Field(exclude=True)
    region: Region = Field(exclude=True)

    @property
    def title(self) -> str:
        """What a person would call it. A radio's own label is one of the answers."""
        return (self.legend if self.type == "radio" else self.label) or self.name or self.id or self.kind

    @property
    def wording(self) -> str:
        return f"{self.label} {self.name or ''} {self.id or ''}"

    @property
    def choices(self) -> list[Option]:
        return [option for option in self.options if not option.is_prompt and not option.disabled]

    @property
    def is_empty(self) -> bool:
        if self.type in ("checkbox", "radio"):
            return not self.checked
        return not self.value.strip() or any(option.is_prompt for option in self.options if option.value == self.value)


async def read_fields(session: Session) -> list[FormField]:
    fields = [_with_kind(facts) for frame in await session.call_frames("readFields") for facts in frame or []]
    forms = [list(form) for _, form in groupby(fields, key=lambda field: field.form)]
    return [field.model_copy(update={"kind": _kind_among(field, form)}) for form in forms for field in form]


def _with_kind(facts: Json) -> FormField:
    names = [name for name in (facts["name"], facts["id"]) if name]
    kind = kind_of_field(facts["type"], facts.pop("autocomplete"), facts["label"], facts.pop("placeholder"), names)
    return FormField(kind=kind, **facts)


def _kind_among(field: FormField, form: list[FormField]) -> str:
    """Some fields are known only by their neighbours."""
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
