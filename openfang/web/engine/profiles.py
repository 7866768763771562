"""A profile's folder: its lock, its preferences, and the cookies that Chromium would forget."""

import contextlib
import io
import json
import os
import re
import shutil
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import psutil
from filelock import FileLock, Timeout

from openfang.core.data import Json
from openfang.core.errors import SetupError, UserError
from openfang.core.tasks import NAME_PATTERN
from openfang.system.files import make_private_folder, write_atomically
from openfang.system.home import Home
from openfang.web.engine.scratch import Scratch
from openfang.web.engine.snap import Snap

_PREFERENCES: dict[str, Json] = {
    "net": {"network_prediction_options": 2},  # a prefetch would pass by the request hook
    "autofill": {"credit_card_enabled": False, "profile_enabled": False},  # nothing typed is kept for next time
    "history": {"saving_disabled": True},  # an address or a title may hold what was typed
    "profile": {"default_content_setting_values": {"background_sync": 2}},  # it could send before the hook is in place
    "plugins": {"always_open_pdf_externally": True},  # PDFs go to the disk, not to a viewer
}
_LOCK_SECONDS = 2
# To restore its tabs, Chromium writes what is typed into forms there, card numbers included. No preference stops it.
_TAB_FOLDERS = ("Sessions", "Sessions_Encrypted")
_IN_SNAP = "kept-profile-"
_CACHE_BYTES = 50_000_000  # a container has 64 MB of shared memory


class Profile:
    """A named profile's folder or, with no name, a temporary one. Every method blocks.

    Where a snap cannot reach it, Chromium's part lies in the snap's own folder, and the profile holds a link to that.
    """

    def __init__(self, home: Home, name: str | None, snap: Snap | None = None) -> None:
        if name is not None and not re.fullmatch(NAME_PATTERN, name):
            raise UserError(
                f"{name!r} cannot name a profile.", fix="Use letters, digits, dots, dashes and underscores."
            )
        self.name = name
        self._snap = snap
        self._scratch: Scratch | None = None  # a named profile's HTTP cache, or the whole of a temporary one
        if name:
            self.folder = home.profiles / name
        else:
            self._scratch = Scratch(snap=snap)
            self.folder = self._scratch.folder
        self._chromium = self.folder / "chromium"
        self._cookie_file = self.folder / "cookies.json"
        self._local_storage = self._chromium / "Default" / "Local Storage" / "leveldb"
        self._holder_file = self.folder / "holder"
        self._lock = FileLock(self.folder / "lock", thread_local=False)

    @property
    def chromium_folder(self) -> Path:
        return self._chromium.resolve() if self._chromium.is_symlink() else self._chromium

    @property
    def unfinished_downloads(self) -> Path:
        return self._beside_chromium("downloading")

    @property
    def cache_flags(self) -> list[str]:
        """Flags that put the HTTP cache in scratch, since it may hold a card number from a review page."""
        if not self.name:  # its tabs cache in memory; given a folder, the headless shell makes them take turns at it
            return []
        assert self._scratch, "the profile is not acquired"
        return [f"--disk-cache-dir={self._scratch.folder / 'cache'}", f"--disk-cache-size={_CACHE_BYTES}"]

    def acquire(self) -> None:
        if self.name:
            self._take_over()
            self._scratch = Scratch(in_memory=True, snap=self._snap)
        assert self._scratch
        self._scratch.remove_abandoned()
        self._write_preferences()
        self._block_tab_folders()

    def release(self) -> None:
        if self._lock.is_locked:
            shutil.rmtree(self._beside_chromium("uploading"), ignore_errors=True)
        self._lock.release()
        if self._scratch:
            self._scratch.remove()

    def delete(self) -> None:
        """Delete the profile, which must have been released."""
        if self._is_in_snap:
            shutil.rmtree(self.chromium_folder.parent, ignore_errors=True)
        shutil.rmtree(self.folder, ignore_errors=True)

    def readable(self, file: str) -> str:
        """The file, or where the browser may not read it, a copy that lasts as long as the browser."""
        if not self._snap or not Path(file).is_file() or self._snap.can_reach(Path(file)):
            return file
        make_private_folder(uploads := self._beside_chromium("uploading"))
        return str(shutil.copyfile(file, Path(tempfile.mkdtemp(dir=uploads), Path(file).name)))

    def saved_cookies(self) -> list[Any]:
        return list(_read_json(self._cookie_file, []))

    def save_cookies(self, cookies: list[Any]) -> None:
        write_atomically(self._cookie_file, json.dumps(cookies))

    def export_login(self) -> bytes:
        """A zip of the cookies and the local storage. The same files give the same bytes."""
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for path in [self._cookie_file, *sorted(self._local_storage.glob("*"))]:
                with contextlib.suppress(FileNotFoundError):
                    if not path.name.startswith(("LOCK", "LOG")):
                        entry = zipfile.ZipInfo(path.relative_to(self.folder).as_posix())
                        archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
        return packed.getvalue()

    def import_login(self, exported: bytes) -> None:
        """Replace the profile's login with an exported one. Raises SetupError while a Chromium has the profile."""
        self.acquire()
        try:
            shutil.rmtree(self._local_storage, ignore_errors=True)
            for path in [self._cookie_file, *self.chromium_folder.glob("Default/**/Cookies*")]:
                path.unlink(missing_ok=True)
            with zipfile.ZipFile(io.BytesIO(exported)) as archive:
                archive.extractall(self.folder)
        finally:
            self.release()

    def end_leftover_browser(self) -> None:
        """Kill any Chromium on this folder. We hold the lock, so it is ours, or outlived its OpenFang."""
        flag = f"--user-data-dir={self.chromium_folder}"
        leftovers = [process for process in psutil.process_iter(["cmdline"]) if flag in (process.info["cmdline"] or ())]
        for process in leftovers:
            with contextlib.suppress(psutil.Error):
                process.kill()
        psutil.wait_procs(leftovers, timeout=_LOCK_SECONDS)
        (self.chromium_folder / "SingletonLock").unlink(missing_ok=True)

    def _take_over(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            self._lock.acquire(timeout=_LOCK_SECONDS)
        except Timeout:
            holder = _read_json(self._holder_file, "unknown")
            raise SetupError(
                f"The profile {self.name} is in use by another OpenFang (process {holder}).",
                fix="Stop it (`openfang stop`), or use another profile.",
            ) from None
        write_atomically(self._holder_file, str(os.getpid()))
        self.end_leftover_browser()
        cache = self.chromium_folder / "Default" / "Cache"
        for folder in (self.unfinished_downloads, self._beside_chromium("uploading"), cache):
            shutil.rmtree(folder, ignore_errors=True)
        if self._is_in_snap and not self._chromium.exists():  # removing a snap removes its folder
            self._chromium.unlink()
        if self._snap and not self._snap.can_reach(self.chromium_folder):
            self._move_to(self._snap)

    @property
    def _is_in_snap(self) -> bool:
        return self._chromium.is_symlink() and self.chromium_folder.parent.name.startswith(_IN_SNAP)

    def _beside_chromium(self, name: str) -> Path:
        return (self.chromium_folder.parent if self._is_in_snap else self.folder) / name

    def _move_to(self, snap: Snap) -> None:
        """Move Chromium's folder into the snap's. The old one goes only once the link to its whole copy is in place."""
        make_private_folder(snap.folder)
        moved, old = Path(tempfile.mkdtemp(prefix=_IN_SNAP, dir=snap.folder), "chromium"), self.folder / "moving"
        if self._chromium.exists():
            shutil.copytree(self._chromium, moved, symlinks=True)
            self._chromium.replace(old)
        moved.mkdir(exist_ok=True)
        self._chromium.symlink_to(moved)
        shutil.rmtree(old, ignore_errors=True)

    def _block_tab_folders(self) -> None:
        """Put a file in the place of each folder of saved tabs, so that Chromium cannot create it."""
        for name in _TAB_FOLDERS:
            path = self.chromium_folder / "Default" / name
            shutil.rmtree(path, ignore_errors=True)
            path.touch()

    def _write_preferences(self) -> None:
        path = self.chromium_folder / "Default" / "Preferences"
        preferences = _read_json(path, {})
        for section, values in _PREFERENCES.items():
            preferences.setdefault(section, {}).update(values)
        preferences["credentials_enable_service"] = False  # the password manager
        write_atomically(path, json.dumps(preferences))


def _read_json(path: Path, default: Any) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        return default
