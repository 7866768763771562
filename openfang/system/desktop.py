"""Finding the user's desktop from a process that was not started on it."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

RUNTIME_FOLDERS = Path("/run/user")
_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR")


def find_session_bus() -> None:
    """Put D-Bus's address in the environment, for the keyring and desktop notices.

    An MCP client or cron does not pass it on.
    """
    if sys.platform != "linux" or os.environ.get("DBUS_SESSION_BUS_ADDRESS"):
        return
    bus = Path(os.environ.get("XDG_RUNTIME_DIR") or RUNTIME_FOLDERS / str(os.getuid()), "bus")
    if os.access(bus, os.W_OK) and bus.is_socket():
        os.environ["DBUS_SESSION_BUS_ADDRESS"] = f"unix:path={bus}"


def display_of(environ: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    """The variables by which a window finds that shell's screen."""
    return tuple((name, environ[name]) for name in _DISPLAY_VARIABLES if environ.get(name))
