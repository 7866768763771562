"""Finds a browser to launch. Imports no Playwright, so `doctor` and the installer can ask cheaply."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from openfang.core.errors import SetupError
from openfang.web.engine.snap import snap_of

_COMMANDS = ("google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge", "msedge")
_MAC_APPS = ("Google Chrome", "Chromium", "Microsoft Edge")
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
_DOWNLOADED_PROGRAMS = ("chrome-linux*/chrome", "chrome-mac*/*.app/Contents/MacOS/*", "chrome-win*/chrome.exe")


def find_browser(configured: str | None) -> str:
    """The configured browser, else an installed Chrome, Chromium or Edge, else Playwright's download, else a snap."""
    if configured:
        if path := shutil.which(str(Path(configured).expanduser())):
            return path
        raise SetupError(
            f"The browser {configured} does not exist or is not a program.",
            fix="Correct OPENFANG_BROWSER or executable_path in [agent.browser], or remove it to detect one.",
        )
    found = list(filter(None, (shutil.which(str(candidate)) for candidate in (*_installed(), *_downloaded()))))
    if found:
        return next((path for path in found if not snap_of(path)), found[0])
    raise SetupError(
        "No Chrome, Chromium or Edge was found.",
        fix="Install one, run `python -m playwright install chromium`, or set OPENFANG_BROWSER to its path.",
    )


def _installed() -> Iterator[str | Path]:
    yield from _COMMANDS
    yield "/snap/bin/chromium"  # which is on a login shell's PATH only
    for folder in (Path("/Applications"), Path.home() / "Applications"):
        yield from (folder / f"{app}.app/Contents/MacOS/{app}" for app in _MAC_APPS)
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        if root := os.environ.get(variable):
            yield from (Path(root, program) for program in _WINDOWS_PROGRAMS)


def _downloaded() -> Iterator[Path]:
    caches = {"darwin": Path.home() / "Library/Caches", "win32": Path(os.environ.get("LOCALAPPDATA", ""))}
    cache = caches.get(sys.platform) or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    root = Path(os.environ.get("PLAYWRIGHT_BROWSERS_PATH") or cache / "ms-playwright")
    for build in sorted(root.glob("chromium-*"), key=lambda path: -int(re.sub(r"\D", "", path.name) or 0)):
        for pattern in _DOWNLOADED_PROGRAMS:
            yield from build.glob(pattern)
