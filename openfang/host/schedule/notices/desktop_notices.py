"""A notice on this machine's screen. On Linux and macOS, Apprise's own ways need more than pip installs."""

import contextlib
import html
import subprocess
import sys
from collections.abc import Callable, Iterator
from typing import Any

from openfang.core.errors import SetupError
from openfang.core.text import one_line
from openfang.system.desktop import find_session_bus

SCHEMES = ("desktop", "dbus", "kde", "qt", "glib", "gio", "gnome", "macosx", "windows")
LONGEST = 500
_ANSWER_SECONDS = 10
# The texts are arguments, so that they stay text. The first is ours, so that none is taken for an option.
_APPLESCRIPT = ("on run argv", "display notification (item 3 of argv) with title (item 2 of argv)", "end run")


def check_desktop() -> None:
    """Raises SetupError, naming what is missing."""
    if sys.platform != "darwin":
        with _notification_service() as call:
            call("GetCapabilities")


def show_on_desktop(title: str, body: str) -> None:
    if sys.platform == "darwin":
        return _show_on_mac(title, body)
    with _notification_service() as call:
        if "body-markup" in call("GetCapabilities")[0]:
            body = html.escape(body, quote=False)
        call("Notify", "susssasa{sv}i", ("OpenFang", 0, "", title, body, [], {}, -1))
    return None


def _show_on_mac(title: str, body: str) -> None:
    script = [word for line in _APPLESCRIPT for word in ("-e", line)]
    try:
        done = subprocess.run(
            ["osascript", *script, "OpenFang", title, body], capture_output=True, timeout=_ANSWER_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired):
        raise SetupError("osascript could not be run.") from None
    if done.returncode:
        raise SetupError(f"osascript failed: {one_line(done.stderr.decode(errors='replace'))}")


@contextlib.contextmanager
def _notification_service() -> Iterator[Callable[..., Any]]:
    from jeepney import DBusAddress, DBusErrorResponse, new_method_call
    from jeepney.io.blocking import open_dbus_connection
    from jeepney.wrappers import unwrap_msg

    name = "org.freedesktop.Notifications"
    service = DBusAddress("/org/freedesktop/Notifications", bus_name=name, interface=name)
    find_session_bus()
    try:
        connection = open_dbus_connection("SESSION")
    except (KeyError, OSError, ValueError, RuntimeError):
        fix = "Start OpenFang on a desktop, or use an address such as ntfy://."
        raise SetupError("There is no desktop session here: no D-Bus session bus was found.", fix=fix) from None

    def call(*method: Any) -> Any:
        return unwrap_msg(connection.send_and_get_reply(new_method_call(service, *method), timeout=_ANSWER_SECONDS))

    with connection:
        try:
            yield call
        except (DBusErrorResponse, OSError):
            fix = "Log in to the desktop, or install a service such as dunst or mako."
            raise SetupError("No notification service answers on the session bus.", fix=fix) from None
