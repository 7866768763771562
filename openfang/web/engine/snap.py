"""A browser that is a snap, as Ubuntu's Chromium is.

It has a /tmp of its own, and may touch only its folder in ~/snap and what is not hidden in the user's home.
"""

import contextlib
import re
import sys
from dataclasses import dataclass
from pathlib import Path

_LAUNCHER = re.compile(rb"^[^#\n]*\bexec\s+\"?(?:/var/lib/snapd)?/snap/bin/([\w-]+)", re.MULTILINE)
_LONGEST_SCRIPT = 20_000


@dataclass(frozen=True)
class Snap:
    name: str

    @property
    def folder(self) -> Path:
        """Our folder, within the one that the snap keeps through its updates."""
        return Path.home() / "snap" / self.name / "common" / "openfang"

    @property
    def shared_memory_prefix(self) -> str:
        return f"snap.{self.name}."

    def can_reach(self, path: Path) -> bool:
        path, home = path.resolve(), Path.home().resolve()
        if path.is_relative_to(self.folder.resolve()):
            return True
        top = path.relative_to(home).parts[:1] if path.is_relative_to(home) else ()
        return bool(top) and not top[0].startswith(".") and top[0] not in ("snap", "bin")


def snap_of(program: str) -> Snap | None:
    """Return the snap that a program starts, if any.

    A snap's command is a link to `snap` itself, and Ubuntu's `chromium-browser` is a script that runs that command.
    """
    if sys.platform != "linux":
        return None
    path = Path(program)
    with contextlib.suppress(OSError):
        if path.resolve().name == "snap":
            while path.is_symlink() and path.readlink().name != "snap":
                path = path.parent / path.readlink()
            return Snap(path.name.partition(".")[0])
        with path.open("rb") as file:
            if file.read(2) == b"#!" and (launcher := _LAUNCHER.search(file.read(_LONGEST_SCRIPT))):
                return Snap(launcher[1].decode())
    return None
