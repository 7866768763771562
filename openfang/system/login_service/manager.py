"""What every service manager does for us. Every method blocks."""

import subprocess
import sys
from abc import ABC, abstractmethod
from pathlib import Path

from openfang.core.errors import SetupError
from openfang.core.text import one_line
from openfang.system.command_lines import NO_WINDOW
from openfang.system.home import Home

MARK = "Written by openfang service install"
STOP_SECONDS = 45  # the daemon waits for a payment under way, and then for its browser
_ANSWER_SECONDS = 60


class Manager(ABC):
    title: str

    def __init__(self, name: str, home: Home) -> None:
        self.name = name
        self.home = home

    @property
    @abstractmethod
    def place(self) -> str:
        """Where the user finds its definition."""

    @abstractmethod
    def definition(self) -> bytes | None:
        """Read the service's definition. None if it is not installed."""

    @abstractmethod
    def is_enabled(self) -> bool:
        """False if the user has turned it off in the manager."""

    @abstractmethod
    def register(self) -> None:
        """Have it start from the next login on. If this fails, what was there before still is."""

    @abstractmethod
    def start(self) -> bool:
        """Start it now, or restart it. False if the manager can start it only at the next login."""

    @abstractmethod
    def remove(self) -> None: ...

    def is_installed(self) -> bool:
        return self.definition() is not None

    def is_foreign(self) -> bool:
        """Whether someone else wrote its definition, such as the user by hand."""
        definition = self.definition()
        return definition is not None and MARK.encode() not in definition.replace(b"\0", b"")  # it may be UTF-16

    def command(self, python: str = sys.executable) -> list[str]:
        words = [python, "-P", "-m", "openfang.cli.at_login", str(self.home.root)]
        if not all(word.isprintable() for word in words):
            raise SetupError(f"{self.title} cannot be given a path with a control character.", fix="Rename the folder.")
        return words

    def ask(self, *words: str) -> subprocess.CompletedProcess[bytes]:
        """Run a command, and return how it ended."""
        try:
            return subprocess.run(
                words, stdin=subprocess.DEVNULL, capture_output=True, timeout=_ANSWER_SECONDS, creationflags=NO_WINDOW
            )
        except FileNotFoundError:
            fix = "Have your own service manager run `openfang start --foreground`."
            raise SetupError(f"There is no {words[0]} here, so {self.title} cannot be used.", fix=fix) from None
        except subprocess.TimeoutExpired:
            raise SetupError(f"{words[0]} gave no answer within {_ANSWER_SECONDS} seconds.") from None

    def tell(self, *words: str, fix: str = "") -> None:
        """Run a command that must succeed."""
        if (done := self.ask(*words)).returncode:
            said = one_line((done.stderr or done.stdout).decode(errors="replace"), 300).rstrip(".")
            raise SetupError(f"`{' '.join(words)}` failed: {said or f'status {done.returncode}'}.", fix=fix)


class FileBasedManager(Manager):
    """A manager that reads the service's definition from a file."""

    @property
    @abstractmethod
    def _file(self) -> Path: ...

    @property
    def place(self) -> str:
        return str(self._file)

    def definition(self) -> bytes | None:
        return self._file.read_bytes() if self._file.exists() else None
