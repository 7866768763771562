"""What drives a task: a language model, the built-in planner, or a replay."""

from collections.abc import Sequence
from typing import Protocol

from openfang.core.conversation import Conversation, Reply
from openfang.core.errors import OpenFangError
from openfang.core.events import Emit, Warned
from openfang.host.config import Config
from openfang.host.models.choice import ModelChoice
from openfang.host.tools.tool import Tool


class Model(Protocol):
    @property
    def name(self) -> str: ...

    async def reply(self, conversation: Conversation, tools: Sequence[Tool], emit: Emit) -> Reply: ...


class ModelError(OpenFangError):
    """The model gave no usable reply."""


class WithFallback:
    """Once the first model has failed, the second does the rest of the task."""

    def __init__(self, first: Model, second: Model) -> None:
        self._current, self._second = first, second

    @property
    def name(self) -> str:
        return self._current.name

    async def reply(self, conversation: Conversation, tools: Sequence[Tool], emit: Emit) -> Reply:
        try:
            return await self._current.reply(conversation, tools, emit)
        except ModelError as error:
            if self._current is self._second:
                raise
            self._current = self._second
            emit(Warned(code="fallback_model", message=f"{error} Going on with {self.name}."))
        return await self._current.reply(conversation, tools, emit)


def language_model(choice: ModelChoice, config: Config) -> Model:
    from openfang.host.models.client import LanguageModel  # slow to import, and a replay or the planner needs none

    return LanguageModel(choice, config)
