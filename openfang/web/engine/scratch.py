"""Private folders that last only as long as a browser. A killed process's are removed by the next one."""

import contextlib
import os
import shutil
import tempfile
from pathlib import Path

from filelock import FileLock

from openfang.system.files import make_private_folder
from openfang.web.engine.snap import Snap

_PREFIX = "openfang-profile-"
_SHARED_MEMORY = Path("/dev/shm")


class Scratch:
    """A locked temporary folder. Every method blocks."""

    def __init__(self, *, in_memory: bool = False, snap: Snap | None = None) -> None:
        """Create the folder; with `in_memory`, in shared memory if the system has such a folder."""
        parent = _SHARED_MEMORY if in_memory and os.access(_SHARED_MEMORY, os.W_OK) else None
        self._prefix = snap.shared_memory_prefix + _PREFIX if snap and parent else _PREFIX
        if snap and not parent:
            make_private_folder(parent := snap.folder)
        self.folder = Path(tempfile.mkdtemp(prefix=self._prefix, dir=parent))
        self._lock = FileLock(self.folder / "lock", thread_local=False)
        self._lock.acquire()
        (self.folder / "holder").write_text(str(os.getpid()))  # after the lock, so that nobody takes it for abandoned

    def remove(self) -> None:
        self._lock.release()
        shutil.rmtree(self.folder, ignore_errors=True)

    def remove_abandoned(self) -> None:
        """Remove the scratch folders beside this one whose process has died."""
        for holder in self.folder.parent.glob(f"{self._prefix}*/holder"):
            with contextlib.suppress(OSError):  # it is in use, or another user's
                FileLock(holder.with_name("lock")).acquire(blocking=False).lock.release()
                shutil.rmtree(holder.parent)
