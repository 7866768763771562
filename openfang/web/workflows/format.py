"""A workflow, as its file states it."""

import fnmatch
import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import BaseModel, Discriminator, Field, Tag, model_validator

from openfang.core.actions import Fingerprint
from openfang.core.data import Data, Json

MAX_DEPTH = 4
VERSION = 2


class Expect(Data, frozen=True):
    """What must hold after a step. `*` stands for anything."""

    path: str | None = None
    text: str | None = None
    change: bool = False
    download: bool = False
    write: bool = False  # it sends a change, and the site takes it
    one_row: bool = False  # at most, of a reading whose first row is used as if it were the only one


def fits(text: str, pattern: str) -> bool:
    """Whether the text matches the pattern, in any case. Only `*` is special."""
    return fnmatch.fnmatchcase(text.lower(), re.sub(r"[\[?]", r"[\g<0>]", pattern.lower()))


class InCart(Data, frozen=True):
    product: str
    quantity: int | str = 1


class Do(BaseModel, frozen=True, extra="allow", hide_input_in_errors=True):
    """An action on the page, or a tool. Its other keys are its arguments."""

    do: str
    target: Fingerprint | str | None = None
    expect: Expect = Expect()
    cart: InCart | None = None  # the click adds this, and the cart must then hold just that many
    save_in: str = ""  # the folder for what the click downloads
    keep_as: str = ""  # the name by which later steps and the answer use what it reads
    report: bool = True

    @property
    def arguments(self) -> Json:
        return dict(self.model_extra or {})

    def expecting(self, **changes: object) -> "Do":
        """Return the step with those keys of its `expect` changed."""
        return self.model_copy(update={"expect": self.expect.model_copy(update=changes)})

    def describe(self) -> str:
        words = [self.do]
        if isinstance(self.target, Fingerprint):
            words.append(f'{self.target.role} "{self.target.name}"')
            if self.target.near:
                words.append(f'near "{self.target.near}"')
        elif self.target:
            words.append(self.target)
        words += [f"{name}={value!r}" for name, value in self.arguments.items()]
        return " ".join(words)


class Matching(Data, frozen=True):
    role: str
    name: str = ""
    exact: bool = False  # the whole name, and not a part of it
    group: str = ""  # in place of a name: the `name` attribute that a form's checkboxes share


class ForEach(Data, frozen=True):
    for_each: str | Matching  # a list parameter, rows that were read, or elements of the page
    steps: list["WorkflowStep"]

    @property
    def downloads(self) -> bool:
        """Whether the loop downloads each of its elements. A run leaves out those that were fetched before."""
        return any(isinstance(step, Do) and step.expect.download and step.target == "{{item}}" for step in self.steps)


class IfPresent(Data, frozen=True):
    if_present: Fingerprint | str  # an element, or text
    steps: list["WorkflowStep"]


def _kind(step: object) -> str:
    keys = step if isinstance(step, dict) else getattr(type(step), "model_fields", {})
    return next((key for key in ("for_each", "if_present") if key in keys), "do")


WorkflowStep = Annotated[
    Annotated[Do, Tag("do")] | Annotated[ForEach, Tag("for_each")] | Annotated[IfPresent, Tag("if_present")],
    Discriminator(_kind),
]
StepPath = tuple[int, ...]  # of a step: its index at each level


class Result(Data, frozen=True):
    judge: bool = False  # the answer needs a model's judgement of what the steps read
    why: str = ""  # the readings that were proposed in its place were not kept
    write: str | None = None  # a file that gets the answer
    answer: str | None = None  # with slots for what was read
    when_empty: str | None = None  # in its place, if no row fits


class Workflow(Data, frozen=True):
    version: int = Field(default=VERSION, ge=1, le=VERSION)
    request: str = ""
    hand: str = "browser"
    learned_with_calls: int = 0
    needs_model: str = ""  # why a model must take over after the steps
    parameters: Json = Field(default_factory=dict)
    result: Result = Result()
    steps: list[WorkflowStep] = Field(min_length=1)

    @model_validator(mode="after")
    def _not_too_deep(self) -> "Workflow":
        if any(len(place) > MAX_DEPTH for place, _ in walk(self.steps)):
            raise ValueError(f"steps are nested more than {MAX_DEPTH} deep")
        return self

    def block_at(self, place: StepPath) -> list[WorkflowStep]:
        """Return the steps inside the one at that place; for no place, the outermost."""
        steps = self.steps
        for index in place:
            outer = steps[index]
            steps = [] if isinstance(outer, Do) else outer.steps
        return steps

    def with_step_replaced(self, place: StepPath, replacement: list[WorkflowStep]) -> "Workflow":
        return self.model_copy(update={"steps": _replaced(self.steps, place, replacement)})


def walk(steps: list[WorkflowStep], outer: StepPath = ()) -> Iterator[tuple[StepPath, WorkflowStep]]:
    """Yield every step with its place, nested ones included, in the file's order."""
    for index, step in enumerate(steps):
        yield (*outer, index), step
        if not isinstance(step, Do):
            yield from walk(step.steps, (*outer, index))


def number(place: StepPath) -> str:
    """Write a place as users see it: (1, 0) is "2.1"."""
    return ".".join(str(index + 1) for index in place)


def _replaced(steps: list[WorkflowStep], place: StepPath, replacement: list[WorkflowStep]) -> list[WorkflowStep]:
    index, step = place[0], steps[place[0]]
    if place[1:] and not isinstance(step, Do):
        replacement = [step.model_copy(update={"steps": _replaced(step.steps, place[1:], replacement)})]
    return [*steps[:index], *replacement, *steps[index + 1 :]]
