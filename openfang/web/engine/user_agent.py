"""How the browser introduces itself: as the Chrome that it is, and as OpenFang."""

import re
import subprocess
import sys
from functools import cache
from pathlib import Path

from openfang import __version__

PRODUCT = f"OpenFang/{__version__}"
_VERSION = re.compile(r"\b(\d+)\.\d+\.\d+\.\d+\b")
_ANSWER_SECONDS = 10
# Chrome reports these on every machine, whatever its processor and system version.
_PLATFORMS = {"win32": "Windows NT 10.0; Win64; x64", "darwin": "Macintosh; Intel Mac OS X 10_15_7"}
_LINUX = "X11; Linux x86_64"


@cache
def user_agent_of(program: str) -> str | None:
    """Chrome's ordinary user agent with our name after it. None if the program does not tell its version.

    Without a window Chrome calls itself "HeadlessChrome", which some shops take for a crawler and give no cart.
    """
    version = _VERSION.search(_version_text(program))
    if not version:
        return None
    platform = _PLATFORMS.get(sys.platform, _LINUX)
    chrome = f"Chrome/{version[1]}.0.0.0"
    return f"Mozilla/5.0 ({platform}) AppleWebKit/537.36 (KHTML, like Gecko) {chrome} Safari/537.36 {PRODUCT}"


def _version_text(program: str) -> str:
    if sys.platform == "win32":  # there `--version` opens a window, but a file beside the program is named after it
        return " ".join(sorted((entry.name for entry in Path(program).parent.iterdir()), reverse=True))
    try:
        return subprocess.run([program, "--version"], capture_output=True, text=True, timeout=_ANSWER_SECONDS).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""  # starting it fails too, with a better message
