"""What a request comes to."""

from dataclasses import dataclass, field

from openfang.core.data import Json
from openfang.core.errors import OpenFangError


@dataclass
class Intent:
    """A tool call, less what only earlier results can supply."""

    tool: str
    arguments: Json = field(default_factory=dict)
    pick: int | str | None = None  # from the last list: an index, "cheapest", "best_rated" or "it"


class CannotPlan(OpenFangError):
    """The request is not one that the planner can carry out. The message is the answer."""


def needs_a_model(clause: str) -> CannotPlan:
    return CannotPlan(
        f'"{clause}" needs a real model: the built-in planner does not understand it. It can open, read, search, '
        "compare prices, fill forms, log in, add to a cart, check out, remember and schedule.",
        fix="For anything else, set an API key or OPENFANG_MODEL.",
    )
