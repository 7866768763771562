"""On Windows, even a look at a path on another machine signs the user in there. So paths are first judged as text."""

from collections.abc import Iterable
from pathlib import PurePath


def is_on_drive_of(path: PurePath, folders: Iterable[PurePath]) -> bool:
    """Whether the path is on the drive, a letter or a share, of one of the folders. Other systems have one drive."""
    return path.drive.casefold() in {folder.drive.casefold() for folder in folders}


def names_share_or_device(name: str) -> bool:
    return name.replace("/", "\\").startswith(("\\\\", "\\??\\"))
