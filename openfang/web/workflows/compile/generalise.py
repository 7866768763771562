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
from openfang.web.workflows.compile.moves import Move
from openfang.web.workflows.compile.relative_dates import with_relative_dates
from openfang.web.workflows.format import Do, WorkflowStep
from openfang.web.workflows.parameters import SLOT, slot

_TYPED = ("text", "option", "query", "product", "max_price", "min_price", "quantity", "username", "items")
_SEARCH = re.compile(r"search|query|product|find|such|recherche|busca")
_PLAIN_ENTRY = r"(?=.*[^\W\d]{3})[\w ,.-]{4,60}"  # which no site would format or shorten
_SHORTEST_LIST = 3


def with_lists(steps: Sequence[WorkflowStep]) -> list[WorkflowStep]:
    """A run of additions to the cart becomes one list, which is easy to edit and survives a sold-out line."""
    shaped: list[WorkflowStep] = []
    for is_plain_addition, group in groupby(steps, _is_plain_addition):
        run = list(group)
        additions = [step.arguments for step in run if isinstance(step, Do) and is_plain_addition]
        sites = {addition.get("site") for addition in additions} - {None}
        if len(additions) >= _SHORTEST_LIST and len(sites) <= 1:
            items = [f"{addition.get('quantity', 1)} x {addition['product']}" for addition in additions]
            run = [Do(do="add_to_cart", items=items, **({"site": sites.pop()} if sites else {}))]
        shaped += run
    return shaped


def _is_plain_addition(step: WorkflowStep) -> bool:
    given = step.arguments.keys() if isinstance(step, Do) and step.do == "add_to_cart" else set()
    return {"product"} <= given <= {"product", "site", "quantity"}


def with_dates(moves: Sequence[Move], request: str, today: date) -> list[Move]:
    """A day or a month that the request gave relative to today stays relative."""

    def dated(value: object) -> object:
        if isinstance(value, dict):
            return {key: dated(inner) for key, inner in value.items()}
        return with_relative_dates(value, request, today) if isinstance(value, str) else value

    shaped = []
    for move in moves:
        changes = {key: dated(value) for key, value in move.step.arguments.items() if key in (*_TYPED, "url", "values")}
        target = move.step.target
        if (
            isinstance(target, Fingerprint)
            and target.role == "link"
            and (name := str(dated(target.name))) != target.name
        ):
            changes["target"] = target.tied_to(name=name)
        shaped.append(
            replace(move, step=move.step.model_copy(update=changes), is_tied=move.is_tied or "target" in changes)
        )
    return shaped


def with_record_expected(moves: Sequence[Move]) -> list[Move]:
    """Where the page showed what had just been saved, a replay looks for it too; but not in a list with more pages."""
    shaped, entered = [], []
    for move in moves:
        text = move.step.arguments.get("text")
        if (
            move.step.do in ("fill", "type")
            and not move.signs_in
            and isinstance(text, str)
            and re.fullmatch(_PLAIN_ENTRY, text)
        ):
            entered.append(text)
        if move.step.expect.write and move.page and not any(map(is_page_turn, move.page.controls)):
            shown = [text for text in entered if any(text in line for line in move.page.lines)]
            expect = move.step.expect.model_copy(update={"text": max(shown, key=len, default=None)})
            move = replace(move, step=move.step.model_copy(update={"expect": expect}))
        entered = [] if move.wrote and move.step.do not in ("fill", "type") else entered
        shaped.append(move)
    return shaped


class Parameters:
    """Gives each typed value a name, so that a run can set it."""

    def __init__(self, known: Json | None = None, request: str = "") -> None:
        self._request = request
        self.values: Json = dict(known or {})

    def extract(self, step: WorkflowStep) -> WorkflowStep:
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
        """The link or button of a product that was searched for is that of whichever product a run sets."""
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
            "cart": step.cart and step.cart.model_copy(update={"product": slot(name)}),
        }

    def _slot(self, label: str, value: object) -> object:
        is_a_day = isinstance(value, str) and (found := SLOT.fullmatch(value)) and (found[2] or "").startswith("%")
        if isinstance(value, str) and ("{{" in value or not value) and not is_a_day:
            return value
        name = self._name_for(label, value)
        self.values[name] = value
        return slot(name)

    def _name_for(self, label: str, value: object) -> str:
        words = re.findall(r"\w+", re.split(r" \(|: ", label.lower())[0])
        is_no_name = len(words) > 3 or not re.search(r"[^\W\d]{3}", label)
        called = is_no_name and re.search(rf"\s([^\W\d]{{4,}}):? [\"“]?{re.escape(str(value))}", self._request)
        stem = called[1].lower() if called else "_".join(words[:4]) or "value"
        for name, known in self.values.items():
            if known == value and (name == stem or label == "query"):  # a list is read with the words that found it
                return name
        numbered = (f"{stem}_{number}" for number in count(2))
        return next(name for name in chain([stem], numbered) if name not in self.values)
