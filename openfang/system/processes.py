"""This process and others: a name that a reused pid cannot imitate, and an end that nothing can hold up."""

import contextlib
import functools
import logging
import os
import re
import socket
import subprocess
import sys
from typing import NoReturn

import psutil

_DESCRIBE_MAC = ("/usr/sbin/ioreg", "-rd1", "-c", "IOPlatformExpertDevice")

log = logging.getLogger(__name__)


@functools.cache
def this_process() -> str:
    process = psutil.Process()
    return f"{_this_machine()}/{process.pid}/{_started(process)}"


def is_alive(name: str, *, is_local: bool) -> bool:
    """Whether the process that `this_process` named still runs.

    One that may be on another machine counts as alive. `is_local`: it ran on this machine, whatever that was called
    then.
    """
    host, pid, started = name.rsplit("/", 2)
    if not is_local and host not in (_this_machine(), socket.gethostname()):
        return True
    try:
        process = psutil.Process(int(pid))
        return _started(process) == started and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def end_now(reason: str) -> NoReturn:
    """End this process and its children, with no clean-up."""
    log.error("%s", reason)
    kill_children()
    os._exit(1)


def kill_children() -> None:
    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            child.kill()


def _started(process: psutil.Process) -> str:
    return f"{process.create_time():.0f}"


@functools.cache
def _this_machine() -> str:
    """Name this machine. A Mac takes its host name from the network that it is on, so it goes by its hardware's id."""
    if sys.platform == "darwin":
        with contextlib.suppress(OSError, subprocess.SubprocessError):
            described = subprocess.check_output(_DESCRIBE_MAC, timeout=10)
            if found := re.search(rb'"IOPlatformUUID" = "([\w-]+)"', described):
                return found[1].decode()
    return socket.gethostname()
