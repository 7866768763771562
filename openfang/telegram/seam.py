"""What the conversation needs of a messenger."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from openfang.core.approvals import Channel
from openfang.core.errors import OpenFangError


class Unreachable(OpenFangError):
    """It may work later."""


class Refused(OpenFangError):
    """The service will not take that, now or later."""


@dataclass(frozen=True)
class Said:
    """A message in a private chat. `text` is empty for a picture or a recording."""

    sender: str
    chat: str
    message: str
    text: str
    replies_to: str | None = None
    quoted: str = ""  # the text that it replies to


@dataclass(frozen=True)
class Pressed:
    sender: str
    chat: str
    message: str  # that has the button
    data: str
    receipt: str  # by which the press is acknowledged


@dataclass(frozen=True)
class Update:
    cursor: int  # gives the updates after this one
    content: Said | Pressed | None  # None for what we do not listen to


@dataclass(frozen=True)
class Button:
    label: str
    data: str


class Messenger(Protocol):
    """Texts are Markdown. Any call may raise Unreachable or Refused."""

    channel: Channel

    async def introduce(self, commands: dict[str, str]) -> str:
        """Publishes the commands, and gives the bot's name."""

    async def receive(self, cursor: int | None) -> list[Update]:
        """Waits a while for the first."""

    async def send(self, chat: str, text: str, buttons: Sequence[Button] = (), *, asks: bool = False) -> str:
        """Send text in as many messages as it takes. Return the last, which has the buttons or `asks` for a reply."""

    async def send_file(self, chat: str, path: Path, *, as_picture: bool = False) -> None: ...

    async def edit(self, chat: str, message: str, text: str) -> None: ...

    async def remove_buttons(self, chat: str, message: str) -> None: ...

    async def delete(self, chat: str, message: str) -> None: ...

    async def acknowledge(self, press: Pressed, text: str) -> None: ...

    async def close(self) -> None: ...
