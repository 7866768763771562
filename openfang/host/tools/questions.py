"""Asking the user."""

from typing import Literal

from openfang.core.errors import NeedsHuman
from openfang.host.task import RunningTask
from openfang.host.tools.tool import tool


@tool(phase="approve", effect="reads", replayable=False, is_question=True)
async def ask_user(task: RunningTask, question: str, need: Literal["question", "login"] = "question") -> str:
    """Ask for a missing fact, or for the user to sign in. Never for leave to pay."""
    raise NeedsHuman(need, question)
