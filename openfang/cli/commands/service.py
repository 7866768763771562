"""openfang service"""

import getpass
import os
import time
from pathlib import Path

from openfang.cli.output import show
from openfang.cli.parser import Args, Parser
from openfang.client import Client, Failed
from openfang.client.process import start_daemon, stop_daemon
from openfang.core.data import Json
from openfang.core.errors import OpenFangError
from openfang.system.home import Home
from openfang.system.login_service import manager_for
from openfang.system.login_service.environment import environment_file, keep_environment, kept_environment
from openfang.system.login_service.manager import Manager
from openfang.system.login_service.systemd import Systemd

START_SECONDS = 60
_LINGERING_USERS = Path("/var/lib/systemd/linger")


def service_command(parser: Parser) -> None:
    parser.runs(_status).verb("status", _status, "say whether the daemon starts at login")
    parser.verb("install", _install, "start the daemon now and at each login, with this shell's settings")
    parser.verb("uninstall", _uninstall, "stop the daemon, and start it at login no more")


def _install(args: Args) -> None:
    home, client = Home.from_environment(), Client(start=False)
    manager = _own_manager(home)
    earlier = client if client.is_running() else _client_of_service(home)
    if (was_running := _is_running(earlier)) and earlier.get("/api/status")["running_tasks"]:
        raise Failed("A task is running, and the daemon must be restarted. Wait for it, or cancel it.")
    home.make_private()
    manager.register()
    keep_environment(home, os.environ)
    if was_running:
        stop_daemon(earlier, if_idle=True)
    try:
        if is_started := manager.start():
            _wait_for_daemon(client, manager)
    finally:
        if was_running and not client.is_running():  # its schedules must go on
            start_daemon(client)
    said = f"Installed with {manager.title}: {manager.place}\nThe daemon " + (
        "runs now, and starts at each login." if is_started else "starts when you next log in at the screen."
    )
    notes = _notes(manager)
    show(args, _state(manager) | {"notes": notes}, "\n".join([said, *notes]))


def _uninstall(args: Args) -> None:
    home = Home.from_environment()
    manager = _own_manager(home)
    if was_installed := manager.is_installed():
        if _is_running(client := _client_of_service(home)):
            stop_daemon(client, if_idle=True)
        manager.remove()
    environment_file(home).unlink(missing_ok=True)
    removed = "Removed, and the daemon is stopped. Schedules run again once a command or `openfang start` starts it."
    show(args, _state(manager) | {"removed": was_installed}, removed if was_installed else "It was not installed.")


def _status(args: Args) -> None:
    manager = manager_for(Home.from_environment())
    state = _state(manager)
    if not state["installed"]:
        said = "Not installed. `openfang service install` has the daemon start at login."
    elif not state["enabled"]:
        said = f"Installed, but turned off in {manager.title}. `openfang service install` turns it on."
    else:
        said = f"Installed with {manager.title}: {manager.place}"
    show(args, state, f"{said}\nThe daemon is {'running' if state['running'] else 'not running'}.")


def _state(manager: Manager) -> Json:
    is_installed = manager.is_installed()
    return {
        "ok": True,
        "installed": is_installed,
        "enabled": is_installed and manager.is_enabled(),
        "running": _is_running(_client_of_service(manager.home)),
        "manager": manager.title,
        "name": manager.name,
        "place": manager.place,
    }


def _own_manager(home: Home) -> Manager:
    if (manager := manager_for(home)).is_foreign():
        raise Failed(f"This command did not write {manager.place}, so it is left alone. Remove it yourself first.", 2)
    return manager


def _client_of_service(home: Home) -> Client:
    """Return a client for the service's daemon, which may have another port than this shell's."""
    try:
        return Client({**kept_environment(home), "OPENFANG_HOME": str(home.root)}, start=False)
    except OpenFangError:
        return Client(start=False)


def _is_running(client: Client) -> bool:
    try:
        return client.is_running()
    except Failed:  # another program has the port
        return False


def _wait_for_daemon(client: Client, manager: Manager) -> None:
    deadline = time.monotonic() + START_SECONDS
    while not client.is_running():
        if time.monotonic() > deadline:
            raise Failed(
                f"It is installed, but {manager.title} has started no daemon within {START_SECONDS} s. "
                "`openfang start --foreground` shows why."
            )
        time.sleep(0.1)


def _notes(manager: Manager) -> list[str]:
    notes = []
    if keys := sorted(name for name, value in os.environ.items() if name.endswith("_API_KEY") and value):
        notes.append(f"It does not get {', '.join(keys)}. Store a model's key with `openfang keys set PROVIDER`.")
    if isinstance(manager, Systemd) and not (_LINGERING_USERS / getpass.getuser()).exists():
        notes.append("It stops when you log out. On a server, `loginctl enable-linger` runs it from boot.")
    return notes
