"""On Windows, even a look at a path on another machine signs the user in there. So paths are first judged as text."""

from collections.abc import Iterable
from pathlib import PurePath


def is_on_drive_of(path: PurePath, folders: Iterable[PurePath]) -> bool:
    """A drive is a letter or a share. Other systems have just the one."""
    return path.drive.casefold() in {folder.drive.casefold() for folder in folders}


def names_share_or_device(name: str) -> bool:
    return name.replace("/", "\\").startswith(("\\\\", "\\??\\"))
