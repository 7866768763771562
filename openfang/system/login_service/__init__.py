"""Starting the daemon at login, through the system's own service manager."""

import hashlib
import sys

from openfang.core.errors import OpenFangError
from openfang.system.home import Home
from openfang.system.login_service.launchd import Launchd
from openfang.system.login_service.manager import Manager
from openfang.system.login_service.systemd import Systemd
from openfang.system.login_service.task_scheduler import TaskScheduler

HINT = "Schedules run only while the daemon does. To have it start at login, run `openfang service install`."
_MANAGERS: dict[str, type[Manager]] = {"darwin": Launchd, "win32": TaskScheduler}


def manager_for(home: Home) -> Manager:
    """Return this system's manager for the home's service. Each home has one of its own."""
    root = home.root.resolve()
    suffix = "" if root == Home.usual().root.resolve() else f"-{hashlib.sha256(bytes(root)).hexdigest()[:8]}"
    return _MANAGERS.get(sys.platform, Systemd)(f"openfang{suffix}", home)


def hint_if_not_installed(home: Home) -> str | None:
    try:
        return None if manager_for(home).is_installed() else HINT
    except (OpenFangError, OSError):
        return HINT
