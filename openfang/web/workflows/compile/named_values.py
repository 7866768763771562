"""Makes a parameter of each value that the request named and that a step chose, filtered by or put in an address.

A value becomes one only if nothing else in the workflow still depends on it. Otherwise a run that sets it would
mix two records.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote_plus, urlsplit

from openfang.core.actions import Fingerprint
from openfang.core.data import Json
from openfang.web.readings.filters import Filter
from openfang.web.workflows.compile.model_choices import mentions
from openfang.web.workflows.format import Do, Workflow, WorkflowStep, walk
from openfang.web.workflows.parameters import SLOT, slot

RECORDED = "recorded"  # the attribute that keeps the value for which a target's other attributes hold
_CHOICES = ("link", "option", "radio", "checkbox", "menuitem", "menuitemradio", "menuitemcheckbox", "treeitem")
_ADDRESS = re.compile(r"\S+://\S+|\{\{.*?\}\}")
_SHORTEST_NAME = 4


class _Named(NamedTuple):
    value: str
    name: str


def with_named_values(workflow: Workflow, narrowing: Sequence[str]) -> Workflow:
    """Make a parameter of each value of the request that can safely be one.

    `narrowing` holds the conditions that left out a row of the recorded page; any other may only repeat an address's.
    """
    said = _ADDRESS.sub(" ", workflow.request)
    for found in list(_candidates(workflow, said, narrowing)):
        known = next((name for name, value in workflow.parameters.items() if value == found.value), None)
        name = known or _unused_name(found.name, workflow)
        workflow = _with_parameter(workflow, _Named(found.value, name), narrowing) or workflow
    wording = workflow.result.model_dump(include={"answer", "when_empty"}, exclude_none=True)
    for name, value in workflow.parameters.items():
        if isinstance(value, str) and _find_in_request(value, said):
            wording = {field: _in_text(text, _Named(value, name)) for field, text in wording.items()}
    return workflow.model_copy(update={"result": workflow.result.model_copy(update=wording)})


def for_its_value(step: Do) -> Do:
    """Aim a step whose slots are filled at the run's value, dropping what was noted of the recorded element."""
    target = step.target
    if not isinstance(target, Fingerprint) or RECORDED not in target.attributes:
        return step
    if target.attributes[RECORDED] in (target.name, target.near):
        return step
    near = target.near if "twins" in target.attributes else ""
    return step.expecting(path=None).model_copy(update={"target": target.tied_to(near=near)})


def _candidates(workflow: Workflow, said: str, narrowing: Sequence[str]) -> Iterator[_Named]:
    """Yield the steps' values that the request has, named by the word before them there if that makes a good name."""
    for step in _plain_steps(workflow):
        for value, name in _values_in(step, narrowing):
            if not (place := _find_in_request(value, said)):
                continue
            before = re.search(r"(\w*)[\s\"'“‘«„:]*$", said[: place.start()])
            if before and len(before[1]) >= _SHORTEST_NAME and not step.arguments.get("url"):
                name = before[1]
            yield _Named(value, name)


def _values_in(step: Do, narrowing: Sequence[str]) -> Iterator[_Named]:
    """Yield the values that a step puts in an address, filters by or chooses."""
    for key, value in parse_qsl(urlsplit(str(step.arguments.get("url", ""))).query):
        yield _Named(value, key)
    for condition in (Filter.parse(each) for each in step.arguments.get("where", []) if each in narrowing):
        if condition.names_a_row or condition.test == "has":
            yield from (_Named(choice, condition.column) for choice in condition.choices)
    if isinstance(target := step.target, Fingerprint):
        if "twins" in target.attributes:
            yield _Named(target.near, "record")
        if target.role in _CHOICES:
            yield _Named(target.name, "choice")


def _find_in_request(value: str, said: str) -> re.Match[str] | None:
    """Find the value letter for letter, which a menu's "Issues" seldom is, and past the request's opening verb."""
    return _whole(value).search(said, 1) if re.search(r"[^\W\d]{2}", value) else None


def _plain_steps(workflow: Workflow) -> list[Do]:
    return [step for _, step in walk(workflow.steps) if isinstance(step, Do)]


def _whole(value: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-]){re.escape(value)}(?![\w-])")


def _unused_name(words: str, workflow: Workflow) -> str:
    stem = "_".join(re.findall(r"[^\W\d]+", words.lower())) or "value"
    taken = {*workflow.parameters, *(step.keep_as for step in _plain_steps(workflow)), "item", "today"}
    return next(name for name in chain([stem], (f"{stem}_{number}" for number in count(2))) if name not in taken)


def _with_parameter(workflow: Workflow, named: _Named, narrowing: Sequence[str]) -> Workflow | None:
    """Put a slot wherever the value is used. None if it is not used, or if something would still depend on it."""
    steps = _rewritten(workflow.steps, named, narrowing)
    changed = workflow.model_copy(update={"steps": steps})
    after = _plain_steps(changed)
    uses = [index for index, step in enumerate(_plain_steps(workflow)) if step != after[index]]
    if not uses or any(_still_names(step, named.value) for step in after):
        return None
    if _opens_a_new_address(after, uses[0], workflow.request):
        return None
    return changed.model_copy(update={"parameters": workflow.parameters | {named.name: named.value}})


def _rewritten(steps: Sequence[WorkflowStep], named: _Named, narrowing: Sequence[str]) -> list[WorkflowStep]:
    return [
        _in_step(step, named, narrowing)
        if isinstance(step, Do)
        else step.model_copy(update={"steps": _rewritten(step.steps, named, narrowing)})
        for step in steps
    ]


def _in_step(step: Do, named: _Named, narrowing: Sequence[str]) -> Do:
    changes: Json = {}
    if isinstance(url := step.arguments.get("url"), str):
        changes["url"] = _in_query(url, named)
    if where := step.arguments.get("where"):
        changes["where"] = [_in_condition(each, named) if each in narrowing else each for each in where]
    if isinstance(target := step.target, Fingerprint) and RECORDED not in target.attributes:
        is_record = target.near == named.value and "twins" in target.attributes
        if is_record or (target.name == named.value and target.role in _CHOICES):
            attributes = target.attributes | {RECORDED: named.value}
            field = "near" if is_record else "name"
            changes["target"] = target.model_copy(update={field: slot(named.name), "attributes": attributes})
    return step.model_copy(update=changes)


def _in_query(url: str, named: _Named) -> str:
    def argument(found: re.Match[str]) -> str:
        return slot(f"{named.name}|url") if unquote_plus(found[0]) == named.value else found[0]

    return re.sub(r"(?<==)[^&#=)\s]+", argument, url)


def _in_condition(condition: str, named: _Named) -> str:
    parsed = Filter.parse(condition)
    before, _, after = condition.rpartition(parsed.value)
    if named.value not in parsed.choices:
        return condition
    return before + "|".join(slot(named.name) if each == named.value else each for each in parsed.choices) + after


def _in_text(text: str, named: _Named) -> str:
    """Put a slot for the value into an answer: outside its slots, and in any case, as it may begin a sentence."""
    pattern = re.compile(rf"({SLOT.pattern})|{_whole(named.value).pattern}", re.IGNORECASE)
    return pattern.sub(lambda found: found[1] or slot(named.name), _in_query(text, named))


def _still_names(step: Do, value: str) -> bool:
    texts = [*_texts_in(step.arguments), step.expect.text or "", step.cart.product if step.cart else ""]
    target = step.target
    if isinstance(target, Fingerprint) and "twins" in target.attributes and RECORDED not in target.attributes:
        texts += [target.name, target.near, target.attributes.get("with", ""), target.attributes.get("details", "")]
    return any(mentions(unquote_plus(SLOT.sub(" ", text)), value) for text in texts)


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list):
        for inner in value.values() if isinstance(value, Mapping) else value:
            yield from _texts_in(inner)


def _opens_a_new_address(steps: Sequence[Do], first_use: int, request: str) -> bool:
    """Whether a later step opens a fixed address that the model may have got from the recorded value's own pages."""
    addresses = [str(step.arguments.get("url") or step.arguments.get("site") or "") for step in steps]
    later = [address for address in addresses[first_use + 1 :] if address and not SLOT.search(address)]
    return any(address not in addresses[:first_use] and address not in request for address in later)
