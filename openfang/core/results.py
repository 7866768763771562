"""What a task gives back."""

from typing import Any, Literal

from pydantic import Field

from openfang.core.approvals import Approval
from openfang.core.data import Data, Json
from openfang.core.errors import Need

Phase = Literal["understand", "navigate", "interact", "approve", "report"]
Status = Literal[
    "running", "done", "goal_achieved", "needs_human", "stuck", "max_steps", "timeout", "error", "blocked", "cancelled"
]
PageFormat = Literal["text", "markdown", "html", "aria"]


class Usage(Data, frozen=True):
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = 0.0  # None: the model's price is not known

    def __add__(self, other: "Usage") -> "Usage":
        known = self.cost_usd is not None and other.cost_usd is not None
        return Usage(
            model_calls=self.model_calls + other.model_calls,
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            cost_usd=round((self.cost_usd or 0) + (other.cost_usd or 0), 8) if known else None,
        )


class TraceStep(Data, frozen=True):
    step: int
    phase: Phase
    tool: str
    arguments: Json
    ok: bool
    waited: bool = False  # it did not fail, but stopped for a person
    ms: int
    error: str | None = None
    url: str = ""
    screenshot: str | None = None
    picture: str | None = None  # for the dashboard's timeline
    tokens: int = 0
    goal_done: float = 0
    stuck: float = 0


class PageContent(Data, frozen=True):
    format: PageFormat = "text"
    content: str = ""
    truncated: bool = False
    true_length: int = 0


class PageErrors(Data, frozen=True):
    console: list[str] = Field(default_factory=list)
    page: list[str] = Field(default_factory=list)
    network: list[str] = Field(default_factory=list)


class TaskWarning(Data, frozen=True):
    code: str
    message: str


class TaskResult(Data, frozen=True, serialize_by_alias=True, validate_by_name=True):
    ok: bool
    id: str
    status: Status
    answer: str = ""
    data: Any = None
    error: str | None = None
    need_human: Need | None = Field(
        default=None, validation_alias="needHuman", serialization_alias="needHuman", exclude_if=lambda need: not need
    )
    approval: Approval | None = None
    bot_protection: dict[str, str] | None = None
    url: str = ""
    title: str = ""
    page: PageContent = PageContent()
    trace: list[TraceStep] = Field(default_factory=list)
    errors: PageErrors = PageErrors()
    warnings: list[TaskWarning] = Field(default_factory=list)
    degraded: bool = False
    submitted: bool = False  # it sent a form or paid, or may have
    model: str = ""
    usage: Usage = Usage()
    model_calls_saved: int = 0  # by replaying a workflow
    pages_visited: int = 0
    screenshots: list[str] = Field(default_factory=list)
    seconds: float = 0
