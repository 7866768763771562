"""This process and others: a name that a reused pid cannot imitate, and an end that nothing can hold up."""

import contextlib
import functools
import logging
import os
import socket
from typing import NoReturn

import psutil

log = logging.getLogger(__name__)


@functools.cache
def this_process() -> str:
    return _name(psutil.Process())


def is_alive(name: str) -> bool:
    """A process on another machine counts as alive: nothing here can tell."""
    host, pid, _started = name.rsplit("/", 2)
    if host != socket.gethostname():
        return True
    try:
        process = psutil.Process(int(pid))
        return _name(process) == name and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def end_now(reason: str) -> NoReturn:
    """With its children, and with no clean-up."""
    log.error("%s", reason)
    kill_children()
    os._exit(1)


def kill_children() -> None:
    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            child.kill()


def _name(process: psutil.Process) -> str:
    return f"{socket.gethostname()}/{process.pid}/{process.create_time():.0f}"
