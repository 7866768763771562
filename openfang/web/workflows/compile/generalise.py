"""Passes that turn one day's steps into steps that hold on other days."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import chain, count, groupby

from openfang.core.actions import Fingerprint
from openfang.core.data import Json
from openfang.web.skills.records import is_page_turn
from openfang.web.tools.shopping import add_to_cart
from openfang.web.workflows.compile.moves import Move
from openfang.web.workflows.compile.relative_dates import with_relative_dates
from openfang.web.workflows.format import Do, WorkflowStep
from openfang.web.workflows.parameters import SLOT, slot

_TYPED = ("text", "option", "query", "product", "max_price", "min_price", "quantity", "username", "items")
_SEARCH = re.compile(r"search|query|product|find|such|recherche|busca")
_PLAIN_ENTRY = r"(?=.*[^\W\d]{3})[\w ,.-]{4,60}"  # which no site would format or shorten
_SHORTEST_LIST = 3


def with_lists(steps: Sequence[WorkflowStep]) -> list[WorkflowStep]:
    """Join a run of additions to the cart into one list, which is easy to edit and survives a sold-out line."""
    shaped: list[WorkflowStep] = []
    for is_plain_addition, group in groupby(steps, _is_plain_addition):
        run = list(group)
        additions = [step.arguments for step in run if isinstance(step, Do) and is_plain_addition]
        sites = {addition.get("site") for addition in additions} - {None}
        if len(additions) >= _SHORTEST_LIST and len(sites) <= 1:
            items = [f"{addition.get('quantity', 1)} x {addition['product']}" for addition in additions]
            run = [Do(do=add_to_cart.name, items=items, **({"site": sites.pop()} if sites else {}))]
        shaped += run
    return shaped


def _is_plain_addition(step: WorkflowStep) -> bool:
    if not isinstance(step, Do) or step.do != add_to_cart.name:
        return False
    return "product" in step.arguments and step.arguments.keys() <= {"product", "site", "quantity"}


def with_dates(moves: Sequence[Move], request: str, today: date) -> list[Move]:
    """Put slots in place of the days and months that the request gave relative to today."""

    def dated(value: object) -> object:
        if isinstance(value, dict):
            return {key: dated(inner) for key, inner in value.items()}
        return with_relative_dates(value, request, today) if isinstance(value, str) else value

    shaped = []
    for move in moves:
        changes = {key: dated(value) for key, value in move.step.arguments.items() if key in (*_TYPED, "url", "values")}
        target = move.step.target
        is_tied = move.is_tied
        if isinstance(target, Fingerprint) and target.role == "link":
            name = with_relative_dates(target.name, request, today)
            if name != target.name:
                changes["target"], is_tied = target.tied_to(name=name), True
        shaped.append(replace(move, step=move.step.model_copy(update=changes), is_tied=is_tied))
    return shaped


def with_record_expected(moves: Sequence[Move]) -> list[Move]:
    """Make a step that saves expect the entered text that its page then showed; but not in a list with more pages."""
    shaped, entered = [], []
    for move in moves:
        text, is_typing = move.step.arguments.get("text"), move.step.do in ("fill", "type")
        if is_typing and not move.signs_in and _is_plain_entry(text):
            entered.append(str(text))
        if move.step.expect.write and move.page and not any(map(is_page_turn, move.page.controls)):
            shown = [text for text in entered if any(text in line for line in move.page.lines)]
            move = replace(move, step=move.step.expecting(text=max(shown, key=len, default=None)))
        if move.wrote and not is_typing:
            entered = []
        shaped.append(move)
    return shaped


def _is_plain_entry(text: object) -> bool:
    return isinstance(text, str) and bool(re.fullmatch(_PLAIN_ENTRY, text))


class Parameters:
    """Gives each typed value a name, so that a run can set it."""

    def __init__(self, known: Json | None = None, request: str = "") -> None:
        self._request = request
        self.values: Json = dict(known or {})

    def extract(self, step: WorkflowStep) -> WorkflowStep:
        """Move the step's typed values into `values`, and return it with slots in their place."""
        if not isinstance(step, Do):
            return step.model_copy(update={"steps": [self.extract(inner) for inner in step.steps]})
        if step.do == "wait":
            return step
        field = step.target.name if isinstance(step.target, Fingerprint) else ""
        changes: Json = {}
        for key, value in step.arguments.items():
            if key in _TYPED:
                changes[key] = self._slot(field or key, value)
            elif key in ("values", "details", "options"):
                entries = json.loads(value) if isinstance(value, str) else value
                changes[key] = {label: self._slot(label, text) for label, text in entries.items()}
        if shown := next((name for name, value in reversed(self.values.items()) if value == step.expect.text), None):
            changes["expect"] = step.expect.model_copy(update={"text": slot(shown)})
        return step.model_copy(update=changes | self._product_slot(step))

    def _product_slot(self, step: Do) -> Json:
        """Return the changes that aim a click on the product that was searched for at whichever one a run sets."""
        target = step.target
        if step.do != "click" or not isinstance(target, Fingerprint):
            return {}
        field, title = ("name", target.name) if target.role == "link" else ("near", target.near)
        searches = [name for name, value in self.values.items() if _SEARCH.search(name) and isinstance(value, str)]
        name = next((name for name in searches if self.values[name].casefold() == title.casefold()), None)
        if not name:
            return {}
        return {
            "target": target.tied_to(**{field: slot(name)}),
            "expect": step.expect.model_copy(update={"path": None}),
            "cart": step.cart.model_copy(update={"product": slot(name)}) if step.cart else None,
        }

    def _slot(self, label: str, value: object) -> object:
        if isinstance(value, str) and not _can_be_parameter(value):
            return value
        name = self._name_for(label, value)
        self.values[name] = value
        return slot(name)

    def _name_for(self, label: str, value: object) -> str:
        stem = self._stem_for(label, value)
        for name, known in self.values.items():
            if known == value and (name == stem or label == "query"):  # a list is read with the words that found it
                return name
        numbered = (f"{stem}_{number}" for number in count(2))
        return next(name for name in chain([stem], numbered) if name not in self.values)

    def _stem_for(self, label: str, value: object) -> str:
        """Name a value by its field's label or, if that makes a poor name, by the word before it in the request."""
        words = re.findall(r"\w+", re.split(r" \(|: ", label.lower())[0])
        is_poor_name = len(words) > 3 or not re.search(r"[^\W\d]{3}", label)
        called = re.search(rf"\s([^\W\d]{{4,}}):? [\"“]?{re.escape(str(value))}", self._request)
        if is_poor_name and called:
            return called[1].lower()
        return "_".join(words[:4]) or "value"


def _can_be_parameter(text: str) -> bool:
    """Whether the text is a relative date, or is not blank and has no slot."""
    if found := SLOT.fullmatch(text):
        return (found[2] or "").startswith("%")
    return bool(text) and "{{" not in text
