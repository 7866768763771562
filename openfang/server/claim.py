"""Becoming the one daemon of a home: its lock, its token and its port."""

import contextlib
import errno
import secrets
import socket
import time
from collections.abc import Iterator

import filelock

from openfang.core.errors import UserError
from openfang.system.files import write_atomically
from openfang.system.home import Home

WAIT_SECONDS = 30


class AlreadyRunning(Exception):
    pass


@contextlib.contextmanager
def claim(home: Home, port: int) -> Iterator[tuple[socket.socket, str]]:
    lock = filelock.FileLock(home.daemon_lock)
    with contextlib.ExitStack() as held:
        try:
            home.make_private()
            _acquire(lock, home, port)
            held.callback(lock.release)
            if not home.token_file.is_file() or not home.token_file.stat().st_size:
                write_atomically(home.token_file, secrets.token_urlsafe(32))
            listener = held.enter_context(listen(port, "OPENFANG_PORT"))
            write_atomically(home.port_file, str(port))
            held.callback(home.port_file.unlink, missing_ok=True)
        except OSError as error:
            raise UserError(
                f"The home {home.root} cannot be written: {error.strerror}.", fix="Check OPENFANG_HOME."
            ) from None
        yield listener, home.token_file.read_text().strip()


def listen(port: int, setting: str) -> socket.socket:
    try:
        # Naming the protocol is what makes asyncio switch Nagle's delay off.
        return socket.socket(proto=socket.IPPROTO_TCP, fileno=socket.create_server(("127.0.0.1", port)).detach())
    except OSError as error:
        reason = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
        raise UserError(f"Cannot listen on port {port}: {reason}.", fix=f"Choose another with {setting}.") from None


def _acquire(lock: filelock.BaseFileLock, home: Home, port: int) -> None:
    """The holder may be starting, running or stopping; only one that listens counts as running."""
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        with contextlib.suppress(filelock.Timeout):
            lock.acquire(timeout=0.1)
            return
        with contextlib.suppress(OSError, ValueError):
            theirs = int(home.port_file.read_text())
            socket.create_connection(("127.0.0.1", theirs), timeout=1).close()
            if theirs == port:
                raise AlreadyRunning
            raise UserError(f"This home's daemon is on port {theirs}.", fix=f"Set OPENFANG_PORT={theirs}.")
    raise UserError(f"Another daemon holds {lock.lock_file} but does not answer.", fix="End that process.")
