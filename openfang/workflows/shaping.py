"""Passes that turn one day's steps into steps that hold on other days."""

import json
import re
from collections.abc import Callable, Sequence
from itertools import chain, count, groupby

from openfang.core.actions import Fingerprint
from openfang.core.data import Json
from openfang.core.secrets import PLACEHOLDER
from openfang.workflows.model import Do, Expect, IfPresent, Step
from openfang.workflows.moves import SIGN_IN
from openfang.workflows.parameters import slot

_CARD = re.compile(r"(?i)card|cc-|cv[cv]|expir|iban")
_TYPED = ("text", "option", "query", "product", "max_price", "min_price", "quantity", "username", "items")
_SEARCH = re.compile(r"search|query|product|find|such|recherche|busca")
_SHORTEST_LIST = 3


def with_lists(steps: Sequence[Do]) -> list[Do]:
    """A run of additions to the cart becomes one list, which is easy to edit and survives a sold-out line."""
    shaped: list[Do] = []
    for is_plain_addition, group in groupby(steps, _is_plain_addition):
        run = list(group)
        sites = {step.arguments.get("site") for step in run} - {None}
        if is_plain_addition and len(run) >= _SHORTEST_LIST and len(sites) <= 1:
            items = [f"{step.arguments.get('quantity', 1)} x {step.arguments['product']}" for step in run]
            run = [Do(do="add_to_cart", items=items, **({"site": sites.pop()} if sites else {}))]
        shaped += run
    return shaped


def _is_plain_addition(step: Do) -> bool:
    return step.do == "add_to_cart" and {"product"} <= step.arguments.keys() <= {"product", "site", "quantity"}


def with_sign_in_optional(steps: list[Step]) -> list[Step]:
    """A replay that is still signed in skips the steps that sign in."""
    flat = {index: step for index, step in enumerate(steps) if isinstance(step, Do)}
    aimed = {index: step.target for index, step in flat.items() if step.target}
    entries = {index for index, step in flat.items() if step.do in ("fill", "type", "check")}

    def says(index: int, pattern: re.Pattern[str]) -> bool:
        return index in aimed and bool(pattern.search(flat[index].describe()))

    secrets = [index for index in sorted(entries) if says(index, PLACEHOLDER) and not says(index, _CARD)]
    if not secrets:
        return steps
    start, end = secrets[0], secrets[-1]
    # What is typed at the cursor belongs with the step that put the cursor there.
    while start - 1 in entries or says(start - 1, SIGN_IN) or (start not in aimed and start - 1 in aimed):
        start -= 1
    while end in entries:
        end += 1
    first_target = next(target for index, target in aimed.items() if index >= start)
    opening = steps[:start]
    if before := flat.get(start - 1):  # signed in, it leads somewhere else
        opening[-1] = before.model_copy(update={"expect": Expect()})
    return [*opening, IfPresent(if_present=first_target, steps=steps[start : end + 1]), *steps[end + 1 :]]


class Parameters:
    """Gives each typed value a name, so that a run can set it."""

    def __init__(self, relative_date: Callable[[str], str | None]) -> None:
        self.values: Json = {}
        self._relative_date = relative_date

    def extract(self, step: Step) -> Step:
        if not isinstance(step, Do) or step.do == "wait":
            return step
        field = step.target.name if isinstance(step.target, Fingerprint) else ""
        changes: Json = {}
        for key, value in step.arguments.items():
            if key in _TYPED:
                changes[key] = self._slot(field or key, value)
            elif key in ("values", "details", "options"):
                entries = json.loads(value) if isinstance(value, str) else value
                changes[key] = {label: self._slot(label, text) for label, text in entries.items()}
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
        kept = {key: value for key, value in target.attributes.items() if key in ("tag", "type", "twins")}
        return {
            "target": target.model_copy(update={"near": "", field: slot(name), "attributes": kept}),
            "expect": step.expect.model_copy(update={"path": None}),
            "cart": step.cart and step.cart.model_copy(update={"product": slot(name)}),
        }

    def _slot(self, label: str, value: object) -> object:
        if isinstance(value, str) and ("{{" in value or not value):
            return value
        if isinstance(value, str):
            value = self._relative_date(value) or value
        name = self._name_for(label, value)
        self.values[name] = value
        return slot(name)

    def _name_for(self, label: str, value: object) -> str:
        stem = "_".join(re.findall(r"\w+", label.lower())[:4]) or "value"
        for name, known in self.values.items():
            if known == value and (name == stem or label == "query"):  # a list is read with the words that found it
                return name
        numbered = (f"{stem}_{number}" for number in count(2))
        return next(name for name in chain([stem], numbered) if name not in self.values)
