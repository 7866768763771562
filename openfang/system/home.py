"""Where each kind of state lives."""

import contextlib
import os
import stat
from dataclasses import dataclass
from pathlib import Path

from openfang.system.files import make_private_folder


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def from_environment(cls) -> "Home":
        chosen = os.environ.get("OPENFANG_HOME")
        return cls(Path(chosen).expanduser().absolute()) if chosen else cls.usual()

    @classmethod
    def usual(cls) -> "Home":
        return cls(Path.home() / ".openfang")

    def make_private(self) -> None:
        """Creates the home, or closes one that exists to other users."""
        make_private_folder(self.data)
        for folder in (self.root, self.data, self.workspace, self.workflows, self.hands, self.log_file.parent):
            with contextlib.suppress(OSError):  # it is not there yet, or is a mount that another user owns
                mode = stat.S_IMODE(folder.stat().st_mode)
                is_everyones = mode & stat.S_ISVTX  # such as /tmp
                if mode & 0o077 and not is_everyones:
                    folder.chmod(mode & ~0o077)

    @property
    def config_file(self) -> Path:
        return self.root / "config.toml"

    @property
    def hands(self) -> Path:
        return self.root / "hands"

    @property
    def workflows(self) -> Path:
        return self.root / "workflows"

    @property
    def workspace(self) -> Path:
        return self.root / "workspace"

    @property
    def downloads(self) -> Path:
        return self.workspace / "downloads"

    @property
    def screenshots(self) -> Path:
        return self.workspace / "screenshots"

    @property
    def data(self) -> Path:
        return self.root / "data"

    @property
    def database(self) -> Path:
        return self.data / "hand.db"

    @property
    def pictures(self) -> Path:
        return self.data / "pictures"

    @property
    def daemon_lock(self) -> Path:
        return self.data / "hand.lock"

    @property
    def port_file(self) -> Path:
        return self.data / "hand.port"

    @property
    def token_file(self) -> Path:
        return self.data / "hand.token"

    @property
    def driver_cache(self) -> Path:
        """Compiled code, with which Playwright's driver starts in half the time."""
        return self.data / "driver-cache"

    @property
    def profiles(self) -> Path:
        return self.data / "profiles"

    @property
    def log_file(self) -> Path:
        return self.root / "logs" / "hand.log"


def bundled(folder: str) -> Path:
    """A data folder that ships inside the wheel, and lies beside the package in a checkout."""
    package = Path(__file__).parent.parent
    in_wheel = package / "_bundled" / folder
    return in_wheel if in_wheel.is_dir() else package.parent / folder
