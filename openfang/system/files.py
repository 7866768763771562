"""Writing files so that a crash loses nothing, and only their owner reads them."""

import os
import tempfile
from pathlib import Path


def make_private_folder(path: Path) -> None:
    """Create the folder and any missing parent, for their owner alone. Those that exist stay as they are."""
    for folder in reversed([path, *path.parents]):
        if not folder.is_dir():
            folder.mkdir(mode=0o700, exist_ok=True)


def open_private(path: str, flags: int) -> int:
    """An `opener` for `open`: a new file is for its owner alone."""
    return os.open(path, flags, 0o600)


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace the file whole or not at all. Only its owner can read it."""
    make_private_folder(path.parent)
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        Path(temporary).replace(path)
    finally:
        Path(temporary).unlink(missing_ok=True)
