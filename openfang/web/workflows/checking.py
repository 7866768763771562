"""Refuses a workflow with a mistake in it before its first step runs."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from typing import Any

from pydantic import ValidationError

from openfang.core.data import Json, describe_invalid
from openfang.core.errors import UserError
from openfang.host.tools.tool import Tool
from openfang.web.readings.filters import Filter
from openfang.web.workflows.compile.named_values import for_its_value
from openfang.web.workflows.format import Do, ForEach, StepPath, Workflow, WorkflowStep, number, walk
from openfang.web.workflows.parameters import NotReadYet, filled, worded
from openfang.web.workflows.run.step_tools import INNER_TOOLS, MEND, OPERATIONS, as_action

MAX_UNROLLED_STEPS = 5000


def check(workflow: Workflow, parameters: Json, tools: Sequence[Tool], today: date) -> None:
    named = {tool.name: tool for tool in tools if tool not in INNER_TOOLS and tool.name != MEND}
    unrolled = list(islice(_unrolled(workflow.steps, parameters, ()), MAX_UNROLLED_STEPS + 1))
    if len(unrolled) > MAX_UNROLLED_STEPS:
        raise UserError(
            f"The workflow's loops come to more than {MAX_UNROLLED_STEPS:,} steps.", fix="Shorten its lists."
        )
    for place, written, scope in unrolled:
        try:
            step = filled_step(written, scope, today)
            if step.do in OPERATIONS:
                as_action(step)
                if step.cart and not str(step.cart.quantity).isdecimal():
                    raise UserError(f"cart.quantity is {step.cart.quantity!r}, but must be a whole number.")
            elif step.do in named:
                arguments = named[step.do].parse(step.arguments)
                for condition in arguments.get("where") or []:
                    Filter.parse(condition)
            else:
                raise UserError(
                    f"{step.do!r} is no action or tool.", fix=f"There are: {', '.join([*OPERATIONS, *named])}."
                )
        except (ValidationError, UserError) as error:
            problem = f"{describe_invalid(error)}." if isinstance(error, ValidationError) else error
            raise UserError(f"Step {number(place)} of the workflow: {problem}") from None
    names = {step.keep_as: NotReadYet() for _, step in walk(workflow.steps) if isinstance(step, Do) and step.keep_as}
    for template in filter(None, [workflow.result.answer, workflow.result.when_empty]):
        worded(template, parameters | names, today)


def _unrolled(steps: list[WorkflowStep], scope: Json, outer: StepPath) -> Iterator[tuple[StepPath, Do, Json]]:
    for index, step in enumerate(steps):
        if isinstance(step, Do):
            yield (*outer, index), step, scope
            scope = scope | {step.keep_as: NotReadYet()} if step.keep_as else scope
        elif isinstance(step, ForEach) and isinstance(scope.get(str(step.for_each)), NotReadYet):
            yield from _unrolled(step.steps, scope | {"item": NotReadYet()}, (*outer, index))
        elif isinstance(step, ForEach):
            for item in listed(step.for_each, scope) if isinstance(step.for_each, str) else ["an element"]:
                yield from _unrolled(step.steps, scope | {"item": item}, (*outer, index))
        else:
            yield from _unrolled(step.steps, scope, (*outer, index))


def listed(name: str, scope: Json) -> list[Any]:
    if not isinstance(items := scope.get(name), list):
        raise UserError(f"for_each needs a list, and {name!r} is none.", fix="Add it to [parameters].")
    return items


def filled_step(step: Do, scope: Json, today: date) -> Do:
    return for_its_value(Do.model_validate(filled(step.model_dump(exclude_defaults=True), scope, today)))
