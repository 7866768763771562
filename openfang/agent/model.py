"""What drives a task: a language model, the built-in planner, or a replay."""

from collections.abc import Sequence
from typing import Protocol

from openfang.core.conversation import Conversation, Reply
from openfang.core.errors import OpenFangError
from openfang.core.events import Emit
from openfang.tools.registry import Tool


class Model(Protocol):
    @property
    def name(self) -> str: ...

    async def reply(self, conversation: Conversation, tools: Sequence[Tool], emit: Emit) -> Reply: ...


class ModelError(OpenFangError):
    """The model gave no usable reply."""
