"""What a request comes to."""

from dataclasses import dataclass, field
from typing import Literal

from openfang.core.data import Json
from openfang.core.errors import OpenFangError

Pick = int | Literal["cheapest", "best_rated", "it"]  # which item of the last list


@dataclass
class Intent:
    """A tool call, less what only earlier results can supply."""

    tool: str
    arguments: Json = field(default_factory=dict)
    pick: Pick | None = None


def given(**arguments: object) -> Json:
    return {name: value for name, value in arguments.items() if value}


class CannotPlan(OpenFangError):
    """The request is not one that the planner can carry out. The message is the answer."""


def needs_a_model(clause: str) -> CannotPlan:
    return CannotPlan(
        f'"{clause}" needs a real model: the built-in planner does not understand it. It can open, read, search, '
        "compare prices, fill forms, log in, add to a cart, check out, remember and schedule.",
        fix="For anything else, set an API key or OPENFANG_MODEL.",
    )
