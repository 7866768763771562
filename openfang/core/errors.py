"""Expected failures. Anything else that is raised is a bug, and its traceback goes to the log."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from openfang.core.approvals import Approval

Need = Literal["payment", "login", "captcha", "question"]
FailureKind = Literal[
    "failed", "not_found", "stale", "ambiguous", "covered", "timeout", "network", "crashed", "refused", "limit"
]


class OpenFangError(Exception):
    """A failure that names its cause and, where there is one, its fix."""

    exit_code = 1

    def __init__(self, message: str, *, fix: str = "") -> None:
        super().__init__(f"{message} {fix}".strip())


class UserError(OpenFangError):
    """Bad usage or configuration."""

    exit_code = 2


class SetupError(UserError):
    """This machine lacks something, such as a browser. No other step of a task can get around it."""


class NotFoundError(OpenFangError):
    """No stored thing has that id or name."""


class ActionError(OpenFangError):
    """An action on a page did not work. `refused` means that the guard forbids it."""

    def __init__(self, message: str, kind: FailureKind = "failed", *, fix: str = "") -> None:
        super().__init__(message, fix=fix)
        self.kind = kind


class Blocked(OpenFangError):
    """A site refuses this browser outright, with no challenge that a person could solve."""

    def __init__(self, message: str, bot_protection: dict[str, str]) -> None:
        super().__init__(message)
        self.bot_protection = bot_protection


class NeedsHuman(OpenFangError):
    """Work stops until a person answers."""

    exit_code = 3

    def __init__(
        self,
        need: Need,
        message: str,
        *,
        approval: Approval | None = None,
        bot_protection: dict[str, str] | None = None,
    ) -> None:
        super().__init__(message)
        self.need = need
        self.approval = approval
        self.bot_protection = bot_protection


class NeedsConsent(NeedsHuman):
    """A yes or no question from code. After a yes the same call runs again, with `grant` given."""

    def __init__(self, grant: str, question: str) -> None:
        super().__init__("question", question)
        self.grant = grant


def describe_os_error(error: OSError) -> str:
    return f"{error.filename or 'The system says'}: {error.strerror}."
