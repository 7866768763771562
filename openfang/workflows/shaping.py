"""Passes that turn one day's steps into steps that hold on other days."""

import json
import re
from collections.abc import Callable, Sequence
from itertools import groupby

from openfang.core.actions import Fingerprint
from openfang.core.data import Json
from openfang.core.secrets import PLACEHOLDER
from openfang.workflows.model import Do, Expect, ForEach, IfPresent, Matching, Step
from openfang.workflows.moves import SIGN_IN

_CARD = re.compile(r"(?i)card|cc-|cv[cv]|expir|iban")
_TYPED = ("text", "option", "query", "product", "max_price", "min_price", "quantity", "username")
_EVERY = re.compile(r"(?i)\b(?:all|each|every|new)\b")
_SHORTEST_LIST = 3


def with_lists(steps: Sequence[Do], parameters: Json) -> list[Step]:
    """A run of additions to the cart becomes one list that is easy to edit."""
    shaped: list[Step] = []
    for is_addition, group in groupby(steps, lambda step: step.do == "add_to_cart" and "url" not in step.arguments):
        run = list(group)
        sites = {step.arguments.get("site") for step in run} - {None}
        is_plain = all(step.arguments.keys() <= {"product", "site", "quantity"} for step in run)
        if is_addition and is_plain and len(run) >= _SHORTEST_LIST and len(sites) <= 1 and "items" not in parameters:
            parameters["items"] = [
                {"product": step.arguments.get("product", ""), "quantity": step.arguments.get("quantity", 1)}
                for step in run
            ]
            adding = Do(do="add_to_cart", product="{{item.product}}", quantity="{{item.quantity}}")
            shaped += [Do(do="browser_navigate", url=site) for site in sites]
            shaped.append(ForEach(for_each="items", steps=[adding]))
        else:
            shaped += run
    return shaped


def with_every_download(steps: Sequence[Step], request: str) -> list[Step]:
    """ "Download all invoices" means next month's too: every element that is named like those that were clicked."""

    def role_of_download(step: Step) -> str | None:
        is_download = isinstance(step, Do) and step.expect.download and _EVERY.search(request)
        return (
            step.target.role if is_download and isinstance(step, Do) and isinstance(step.target, Fingerprint) else None
        )

    shaped: list[Step] = []
    for role, group in groupby(steps, role_of_download):
        run = list(group)
        names = [s.target.name.split() for s in run if isinstance(s, Do) and isinstance(s.target, Fingerprint)]
        shared = (
            (word for word in names[0] if word.isalpha() and all(word in name for name in names)) if role else iter(())
        )
        if role and (word := next(shared, None)):
            click = Do(do="click", target="{{item}}", expect=Expect(download=True))
            run = [ForEach(for_each=Matching(role=role, name=word), steps=[click])]
        shaped += run
    return shaped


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
        return step.model_copy(update=changes)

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
