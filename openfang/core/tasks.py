"""What a task was asked to do, and what is kept of it."""

import re
from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import Field, field_validator

from openfang.core.conversation import Conversation, ToolCall, ToolResult
from openfang.core.data import Data, Json
from openfang.core.journal import Called, Effect, Journal
from openfang.core.policy import DEFAULT_PROFILE
from openfang.core.results import PageFormat, TaskResult

MAX_REQUEST_CHARS = 20_000
NAME_PATTERN = r"^\w[\w.-]{0,63}$"  # safe as a file name on every system
WORKER_PREFIX = "worker/"  # of a task's owner, when that is no daemon
QUEUED = f"{WORKER_PREFIX}queue"


class SecretReferences(Data, frozen=True):
    """Where to read a password or a cookie for one origin. The values themselves are never stored."""

    origin: str
    password_file: str | None = None
    password_env: str | None = None
    cookie_file: str | None = None
    cookie_env: str | None = None


class Replay(Data, frozen=True):
    """A workflow as it was when the run began, so that an edit cannot confuse a run that has paused."""

    name: str
    workflow: Json
    parameters: Json
    repair: bool = True
    judge: bool = True  # a watch has no use for a model's wording
    seen: list[str] | None = None  # if the steps read more than this, the model takes the task over


class TaskSpec(Data, frozen=True):
    request: str = Field(max_length=MAX_REQUEST_CHARS)
    hand: str = Field(default="browser", pattern=NAME_PATTERN)
    mode: Literal["chat", "run", "schedule"] = "run"
    chat: str | None = Field(default=None, pattern=NAME_PATTERN)
    profile: str | None = Field(default=DEFAULT_PROFILE, pattern=NAME_PATTERN)  # None: a throwaway one
    url: str | None = None
    model: str | None = None
    base_url: str | None = None
    max_steps: int | None = Field(default=None, ge=1, le=1000)  # None: the hand's max_iterations
    max_seconds: float | None = Field(default=None, gt=0)
    format: PageFormat = "text"
    max_chars: int | None = Field(default=None, ge=1)
    screenshot: Literal["final", "none"] = "none"
    allow_typing: bool = True
    use_memory: bool = True
    output_schema: Json | None = None
    replay: Replay | None = None
    secrets: SecretReferences | None = None

    @field_validator("request")
    @classmethod
    def _not_empty(cls, request: str) -> str:
        if not request.strip():
            raise ValueError('the message is empty. Say what to do, such as "open example.com"')
        return request.strip()


class CallMade(NamedTuple):
    call: ToolCall
    result: ToolResult | None  # None while it runs, or waits for a person
    effect: Effect
    replayable: bool


class Task(Data, frozen=True):
    id: str
    spec: TaskSpec
    conversation: Conversation
    result: TaskResult  # its status is "running" until the task first stops
    created_at: datetime
    journal: Journal = Journal()

    @property
    def calls(self) -> list[CallMade]:
        """Those that were begun, in order."""
        begun = {called.call: called for called in self.journal.of(Called)}
        return [
            CallMade(call, next(iter(step.results[index:]), None), called.effect, called.replayable)
            for step in self.conversation.steps
            for index, call in enumerate(step.reply.calls)
            if (called := begun.get(call.id))
        ]

    @property
    def user_words(self) -> list[str]:
        """All that the user has said in this chat, with the request last."""
        conversation = self.conversation
        asides = [step.aside for step in conversation.steps if step.from_user]
        return [*(exchange.request for exchange in conversation.earlier), *asides, conversation.request]

    @property
    def page_key(self) -> str:
        return f"chat:{self.spec.chat}" if self.spec.chat else f"task:{self.id}"


def named_workflow(request: str) -> str | None:
    """The NAME of a request that is "workflow:NAME"."""
    named = re.fullmatch(r"workflow:\s*(\S+)", request.strip())
    return named[1] if named else None
