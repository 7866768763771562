"""Starting and stopping the daemon's process."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from openfang.client.wire import Failed

if TYPE_CHECKING:
    from openfang.client import Client

STOP_SECONDS = 40
CRASH_LOG_BYTES = 1_000_000
_ONE_ARENA = {"MALLOC_ARENA_MAX": "1"}  # glibc gives each thread a heap of its own, which Python has no use for
_DETACHED: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    _DETACHED = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}


def daemon_command(client: Client, *flags: str) -> list[str]:
    # -P keeps a folder called openfang in the working directory from being imported.
    return [sys.executable, "-P", "-m", "openfang.server", "--port", str(client.port), *flags]


def start_daemon(client: Client, *flags: str, on_demand: bool = False) -> None:
    """Returns once it listens. Any number of commands may race here; the home's lock picks one daemon."""
    crashes = Path(client.home, "logs", "stderr.log")
    try:
        crashes.parent.mkdir(parents=True, exist_ok=True)
        errors = crashes.open("wb" if crashes.exists() and crashes.stat().st_size > CRASH_LOG_BYTES else "ab")
    except OSError as error:
        raise Failed(f"The home {client.home} cannot be written: {error.strerror}. Check OPENFANG_HOME.", 2) from None
    with errors:
        process = subprocess.Popen(
            daemon_command(client, *flags, *(["--on-demand"] if on_demand else [])),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            cwd=client.home,
            env={**_ONE_ARENA, **client.environ, "OPENFANG_HOME": client.home, "PYTHONUTF8": "1"},
            **_DETACHED,
        )
    assert process.stdout
    with process.stdout:
        line = process.stdout.readline().decode(errors="replace").strip()
    if line.startswith("error: "):
        raise Failed(line.removeprefix("error: "), process.wait())
    if line != "ready":
        raise Failed(f"The daemon could not start. The cause is in {crashes}.")


def stop_daemon(client: Client, *, if_idle: bool = False) -> None:
    """Returns once it has closed its browser and let go of the home."""
    pid = client.post("/api/shutdown", if_idle=if_idle)["pid"]
    deadline = time.monotonic() + STOP_SECONDS
    while os.path.exists(os.path.join(client.home, "data", "hand.port")):
        if time.monotonic() > deadline:
            raise Failed(f"The daemon (process {pid}) has not stopped after {STOP_SECONDS} s. See `openfang logs`.")
        time.sleep(0.02)
