"""What a request comes to: commands, or a refusal."""

from dataclasses import dataclass, field
from typing import Literal

from openfang.core.data import Json
from openfang.core.errors import OpenFangError
from openfang.core.text import markdown_text

# The planner answers this one itself, from a list that it has shown.
NAME_THE_PICK = "name_the_pick"

QUOTE_A_NAME = 'If these words belong to a name, put the name in quotes: "…" is taken as it is.'

Ranking = Literal["cheapest", "dearest", "best_rated"]


@dataclass(frozen=True)
class Described:
    """The item that has these words in its title: "the blue one"."""

    words: str


Pick = int | Ranking | Described | Literal["it"]  # which item of the last list


@dataclass
class Command:
    """A tool call, less what only earlier results can supply."""

    tool: str
    arguments: Json = field(default_factory=dict)
    pick: Pick | None = None
    numbered_name: str = ""  # "7 Wonders": if the shop has a product of this name, the number is no quantity


def given(**arguments: object) -> Json:
    """The arguments that have a value, without the empty ones."""
    return {name: value for name, value in arguments.items() if value}


class CannotPlan(OpenFangError):
    """The request is not one that the planner can carry out. The message is the answer."""


def not_understood(words: str, advice: str = QUOTE_A_NAME) -> CannotPlan:
    return CannotPlan(
        f'I did nothing, because the built-in planner does not understand "{markdown_text(words, 120)}". {advice}',
        fix="Anything else needs a real model: set an API key or OPENFANG_MODEL.",
    )


def unknown_request(clause: str) -> CannotPlan:
    return not_understood(
        clause,
        "It can open, read, search, compare prices, fill forms, log in, fill or change a cart, check out, remember "
        'and schedule. Begin with the verb, and put a name in quotes: Search shop.example for "monitor stands".',
    )
