"""The base of all plain data, and ids and time."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel, ValidationError

Json = dict[str, Any]


class Data(BaseModel, frozen=True, extra="forbid", hide_input_in_errors=True):
    """Frozen and strict. Errors never echo the input, which may be a password."""


def new_id() -> str:
    return secrets.token_hex(6)


def now() -> datetime:
    return datetime.now(UTC)


def describe_invalid(error: ValidationError) -> str:
    return describe_problems(error.errors())


def describe_problems(errors: Sequence[Mapping[str, Any]]) -> str:
    """One line naming each wrong field."""
    problems = []
    for problem in errors[:5]:
        field = ".".join(str(part) for part in problem["loc"])
        message = "unknown name" if problem["type"] == "extra_forbidden" else problem["msg"]
        message = message.removeprefix("Value error, ")
        problems.append(f"{field}: {message}" if field else message)
    return "; ".join(problems)
