"""What a messenger's link remembers across restarts. It holds no secret, and no backup holds it."""

from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from openfang.core.errors import UserError
from openfang.system.files import write_atomically

KEPT = 100  # of the stops that were told, and of the questions that were asked


class Owner(BaseModel):
    account: str
    chat: str


class Invitation(BaseModel):
    digest: str  # of its code
    expires_at: datetime


class Question(BaseModel):
    task: str
    stop: str


class State(BaseModel):
    bot: str = ""
    owner: Owner | None = None
    invitation: Invitation | None = None
    cursor: int | None = None
    cursor_at: datetime | None = None
    conversation: int = 1
    last_notice: int = 0
    approvals: dict[str, str | None] = Field(default_factory=dict)  # the message with each one's buttons
    questions: dict[str, Question] = Field(default_factory=dict)  # by message
    following: list[str] = Field(default_factory=list)  # the tasks whose stops are told here
    told: dict[str, str] = Field(default_factory=dict)  # the last stop of each


class StateFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self.state = State.model_validate_json(path.read_bytes()) if path.exists() else State()
        except ValidationError:
            raise UserError(f"{path} cannot be read.", fix="Delete it, and pair again.") from None

    def save(self) -> None:
        state = self.state
        state.questions, state.told = dict([*state.questions.items()][-KEPT:]), dict([*state.told.items()][-KEPT:])
        write_atomically(self._path, state.model_dump_json())
