"""A launch agent of macOS."""

import plistlib
import re
import time
from pathlib import Path

import psutil

from openfang.system.files import make_private_folder, write_atomically
from openfang.system.login_service.manager import MARK, STOP_SECONDS, FileBasedManager

_POLL_SECONDS = 0.2


class Launchd(FileBasedManager):
    title = "launchd"

    def is_enabled(self) -> bool:
        listed = self.ask("launchctl", "print-disabled", self._domain).stdout.decode(errors="replace")
        return not re.search(rf'"{self.name}" => (?:true|disabled)', listed)

    def register(self) -> None:
        log = self.home.log_file.with_name("stderr.log")
        agent = {
            "Label": self.name,
            "Comment": MARK,
            "ProgramArguments": self.command(),
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},  # so that `openfang stop` stops it
            "ExitTimeOut": STOP_SECONDS,
            "ProcessType": "Interactive",  # or it and its browser are throttled
            "StandardErrorPath": str(log),
        }
        make_private_folder(log.parent)
        write_atomically(self._file, plistlib.dumps(agent))

    def start(self) -> bool:
        if self.ask("launchctl", "print", self._domain).returncode:  # nobody is signed in at the screen
            return False
        self._unload()
        self.tell("launchctl", "enable", self._target)
        self.tell("launchctl", "bootstrap", self._domain, self.place)
        return True

    def remove(self) -> None:
        self._unload()
        self._file.unlink()

    def _unload(self) -> None:
        """Unload the job, and wait until it has gone: `bootout` returns sooner, and until then `bootstrap` fails."""
        self.ask("launchctl", "bootout", self._target)
        deadline = time.monotonic() + STOP_SECONDS
        while not self.ask("launchctl", "print", self._target).returncode and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)

    @property
    def _file(self) -> Path:
        return Path.home() / "Library" / "LaunchAgents" / f"{self.name}.plist"

    @property
    def _domain(self) -> str:
        return f"gui/{psutil.Process().uids().real}"

    @property
    def _target(self) -> str:
        return f"{self._domain}/{self.name}"
