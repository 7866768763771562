"""The only way that results leave a task or a page."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from openfang.core.approvals import Approval
from openfang.core.data import Data
from openfang.core.results import Phase, TaskResult, TraceStep, Usage


class TaskStarted(Data, frozen=True):
    type: Literal["task_started"] = "task_started"
    request: str
    model: str
    max_pages: int


class PhaseChanged(Data, frozen=True):
    type: Literal["phase"] = "phase"
    phase: Phase


class Progress(Data, frozen=True):
    """A line for a person, such as 'Searching for "mugs"...'."""

    type: Literal["progress"] = "progress"
    text: str


class TextDelta(Data, frozen=True):
    type: Literal["text"] = "text"
    text: str


class PageVisited(Data, frozen=True):
    type: Literal["page"] = "page"
    url: str
    title: str


class ScreenshotTaken(Data, frozen=True):
    type: Literal["screenshot"] = "screenshot"
    path: str


class Warned(Data, frozen=True):
    type: Literal["warning"] = "warning"
    code: str
    message: str


class ModelCalled(Data, frozen=True):
    type: Literal["usage"] = "usage"
    call: Usage
    usage: Usage  # of the task so far


class StepDone(Data, frozen=True):
    type: Literal["step"] = "step"
    step: TraceStep


class ApprovalChanged(Data, frozen=True):
    type: Literal["approval"] = "approval"
    approval: Approval


class UserSaid(Data, frozen=True):
    """An answer to the task's question, or an addition to its request, less any secret."""

    type: Literal["said"] = "said"
    text: str


class TaskStopped(Data, frozen=True):
    """The task ended, or now waits for a person."""

    type: Literal["result"] = "result"
    result: TaskResult


Event = Annotated[
    TaskStarted
    | PhaseChanged
    | Progress
    | TextDelta
    | PageVisited
    | ScreenshotTaken
    | Warned
    | ModelCalled
    | StepDone
    | ApprovalChanged
    | UserSaid
    | TaskStopped,
    Field(discriminator="type"),
]
Emit = Callable[[Event], None]
