"""What the scripts in `browser/js/gate/` read from a page. None of it is trusted, and none of it is a decision."""

import re
from functools import cached_property
from typing import Literal

from pydantic import Field

from openfang.core.data import Data
from openfang.web.scene.lexicon import meanings, spell_out

_AUTOCOMPLETE = {
    "cc-number": "card",
    "cc-csc": "card_code",
    "cc-exp": "expiry",
    "one-time-code": "one_time",
    "transaction-amount": "amount",
    "address": "delivery",
    "postal-code": "delivery",
}
_TYPES = {"password": "password", "email": "email", "search": "aside", "textarea": "aside"}
_CURRENCY_ASKED_FOR = re.compile(r"\((?:in )?(?:[$€£¥₹₩₽₺]|USD|EUR|GBP|CHF|JPY|CAD|AUD)\)")


class FormField(Data, frozen=True):
    type: str = "text"
    label: str = ""
    name: str = ""
    autocomplete: str = ""
    value: str = ""  # empty for a secret
    ending: str = ""  # the last four digits of a card number
    size: int = 0

    @cached_property
    def purposes(self) -> frozenset[str]:
        """The keys of `[fields]` in the vocabulary, and "password" and "email"."""
        found = {*meanings("fields", self.label), *meanings("fields", spell_out(self.name))}
        if self.type in ("radio", "checkbox") or "aside" in found:
            found -= {"card", "card_code", "bank", "one_time"}  # "Credit card" as a choice, or a gift card's number
        found |= {purpose for token, purpose in _AUTOCOMPLETE.items() if token in self.autocomplete}
        if self.type in _TYPES:
            found.add(_TYPES[self.type])
        if _CURRENCY_ASKED_FOR.search(self.label):
            found.add("amount")
        return frozenset(found)


class Form(Data, frozen=True):
    method: str = "post"
    action: str = ""
    fields: list[FormField] = Field(default_factory=list)
    unsolved: bool = False  # it holds a CAPTCHA that nobody has answered


class Control(Data, frozen=True):
    """Whatever will really receive a click or a key."""

    kind: Literal["button", "link", "toggle", "choice", "field"] = "button"
    labels: list[str] = Field(default_factory=list)  # the visible text first
    hint: str = ""  # its id and classes
    href: str = ""
    form: Form | None = None  # the form that it submits
    field: FormField | None = None  # the field that it is, or follows
    near: str = ""
    editorial: bool = False  # in a menu or a headline
    in_dialog: bool = False
    disabled: bool = False

    @property
    def label(self) -> str:
        return self.labels[0] if self.labels else "an unnamed control"

    @property
    def posts(self) -> bool:
        return self.form is not None and self.form.method == "post"


class Cell(Data, frozen=True):
    """A run of visible text."""

    text: str
    kind: Literal["text", "link", "button", "heading", "title", "value", "address"] = "text"
    chrome: bool = False  # in the site's header, menu or footer
    path: tuple[int, ...] = ()  # the blocks around it, outermost first


class PageFacts(Data, frozen=True):
    url: str = ""
    language: str = ""
    cells: list[Cell] = Field(default_factory=list)
    fields: list[FormField] = Field(default_factory=list)
    frames: list[str] = Field(default_factory=list)
    links: list[tuple[str, str]] = Field(default_factory=list)  # address and label
    forms: list[tuple[str, str]] = Field(default_factory=list)  # action and the label of a submit button


class Arrival(Data, frozen=True):
    """A quick look at the page after an action."""

    url: str = ""
    title: str = ""
    text: str = ""
    is_short: bool = True
    digest: int = 0
    markers: list[str] = Field(default_factory=list)
    widgets: list[str] = Field(default_factory=list)
    has_puzzle: bool = False
    fields: list[FormField] = Field(default_factory=list)
    field_count: int = 0
