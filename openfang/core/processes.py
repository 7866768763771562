"""Names a process in a way that a reused pid cannot imitate."""

import functools
import socket

import psutil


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


def _name(process: psutil.Process) -> str:
    return f"{socket.gethostname()}/{process.pid}/{process.create_time():.0f}"
