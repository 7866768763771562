"""A unit of the user's own systemd."""

import os
from pathlib import Path

from openfang.core.errors import SetupError
from openfang.system.desktop import find_session_bus
from openfang.system.files import write_atomically
from openfang.system.login_service.manager import MARK, STOP_SECONDS, FileBasedManager

_UNIT = """# {mark}, which replaces it. For changes of your own: systemctl --user edit {name}
[Unit]
Description=OpenFang Browser Hand

[Service]
ExecStart={command}
Restart=on-failure
RestartSec=10
# The daemon closes its browser itself, once a payment under way has ended.
KillMode=mixed
TimeoutStopSec={stop_seconds}

[Install]
WantedBy=default.target
"""
_NO_MANAGER = (
    "It needs a login of your own with systemd, which su, sudo and most containers do not give. "
    "Without one, have your service manager run `openfang start --foreground`."
)


class Systemd(FileBasedManager):
    title = "systemd"

    def is_enabled(self) -> bool:
        return (self._file.parent / "default.target.wants" / self._file.name).is_symlink()

    def register(self) -> None:
        unit, before = self._unit(), self.definition()
        find_session_bus()
        self.tell("systemctl", "--user", "daemon-reload", fix=_NO_MANAGER)
        write_atomically(self._file, unit)
        try:
            self.tell("systemctl", "--user", "enable", self._file.name)
        except SetupError:
            if before is None:
                self._file.unlink()
            else:
                write_atomically(self._file, before)
            raise

    def start(self) -> bool:
        self.tell("systemctl", "--user", "restart", self._file.name)
        return True

    def remove(self) -> None:
        find_session_bus()
        self.ask("systemctl", "--user", "disable", "--now", self._file.name)  # it fails where no manager runs
        (self._file.parent / "default.target.wants" / self._file.name).unlink(missing_ok=True)
        self._file.unlink()
        self.ask("systemctl", "--user", "daemon-reload")

    @property
    def _file(self) -> Path:
        folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        return folder / "systemd" / "user" / f"{self.name}.service"

    def _unit(self) -> str:
        program, *arguments = self.command()
        words = [program, *(word.replace("$", "$$") for word in arguments)]  # a program's path has no variables
        return _UNIT.format(mark=MARK, name=self.name, command=" ".join(map(_quoted, words)), stop_seconds=STOP_SECONDS)


def _quoted(word: str) -> str:
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'
