"""Passes that turn one day's steps into steps that hold on other days."""

import json
import re
from collections.abc import Callable, Sequence
from itertools import groupby

from openfang.core.actions import Fingerprint
from openfang.core.data import Json
from openfang.core.secrets import PLACEHOLDER
from openfang.workflows.model import Do, Expect, IfPresent, Step
from openfang.workflows.moves import SIGN_IN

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

    def says(index: int, pattern: re.Pattern[str]) -> bool:
        step = steps[index] if 0 <= index < len(steps) else None
        return isinstance(step, Do) and bool(step.target) and bool(pattern.search(step.describe()))

    def types(index: int) -> bool:
        step = steps[index] if 0 <= index < len(steps) else None
        return isinstance(step, Do) and step.do in ("fill", "type", "check")

    secrets = [i for i, step in enumerate(steps) if types(i) and says(i, PLACEHOLDER) and not says(i, _CARD)]
    if not secrets:
        return steps
    start, end = secrets[0], secrets[-1]
    while types(start - 1) or says(start - 1, SIGN_IN):
        start -= 1
    while types(end):
        end += 1
    first, before = steps[start], steps[start - 1] if start else None
    assert isinstance(first, Do) and first.target
    opening = steps[:start]
    if isinstance(before, Do):  # signed in, it leads somewhere else
        opening[-1] = before.model_copy(update={"expect": Expect()})
    return [*opening, IfPresent(if_present=first.target, steps=steps[start : end + 1]), *steps[end + 1 :]]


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
        slot = f"{{{{{name}}}}}"
        kept = {key: value for key, value in target.attributes.items() if key in ("tag", "type", "twins")}
        return {
            "target": target.model_copy(update={"near": "", field: slot, "attributes": kept}),
            "expect": step.expect.model_copy(update={"path": None}),
            "cart": step.cart and step.cart.model_copy(update={"product": slot}),
        }

    def _slot(self, label: str, value: object) -> object:
        if isinstance(value, str) and ("{{" in value or not value):
            return value
        value = self._relative_date(value) or value if isinstance(value, str) else value
        stem = "_".join(re.findall(r"\w+", label.lower())[:4]) or "value"
        is_same_search = label == "query" and value in self.values.values()
        names = (name for name, known in self.values.items() if known == value and (is_same_search or name == stem))
        free = (
            name
            for n in range(1, len(self.values) + 2)
            if (name := stem if n == 1 else f"{stem}_{n}") not in self.values
        )
        name = next(names, None) or next(free)
        self.values[name] = value
        return f"{{{{{name}}}}}"
