"""Finds or starts the daemon and talks to it. Every command pays for these imports, so they are few."""

from __future__ import annotations

import json
import os

from openfang import __version__
from openfang.client.proof import proof
from openfang.client.wire import Connection, Failed, quote

TYPE_CHECKING = False  # importing typing costs a tenth of a command's time
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any

__all__ = ["Client", "Failed", "Json", "quote"]

Json = dict[str, "Any"]  # as in core.data, which is too slow to import here

DEFAULT_PORT = 4200
DEFAULT_PROFILE = "default"  # as in core.policy
MAX_VARIABLE_CHARS = 4096
START_ATTEMPTS = 3


class Client:
    """Each call opens its own connection, so threads may share one client."""

    def __init__(
        self, environ: Mapping[str, str] = os.environ, *, start: bool = True, opens: str | None = None
    ) -> None:
        """`opens` is the profile whose browser the request needs. A daemon that has to start launches it early."""
        self.environ = environ
        self.home = os.path.abspath(os.path.expanduser(environ.get("OPENFANG_HOME") or "~/.openfang"))
        port = environ.get("OPENFANG_PORT") or str(DEFAULT_PORT)
        if not port.isdecimal() or not 0 < int(port) < 65536:
            raise Failed(f"OPENFANG_PORT is {port!r}, but must be a number from 1 to 65535.", 2)
        self.port = int(port)
        self._may_start = start
        self._early = [f"--open-profile={opens}"] if opens else []

    def get(self, path: str, **query: object) -> Any:
        return self.request("GET", path, None, **query)

    def get_list(self, path: str, **query: object) -> tuple[list[Json], bool]:
        """The entries, and whether there are more."""
        with self._send("GET", path, None, query) as connection:
            return connection.read_json(), connection.has_more

    def post(self, path: str, body: object = None, **query: object) -> Any:
        return self.request("POST", path, body, **query)

    def request(self, method: str, path: str, body: object = None, /, **query: object) -> Any:
        with self._send(method, path, body, query) as connection:
            return connection.read_json()

    def stream(self, method: str, path: str, body: object = None, /, **query: object) -> Iterator[dict[str, Any]]:
        """The events of a server-sent stream."""
        with self._send(method, path, body, query) as connection:
            yield from connection.read_events()

    def is_running(self) -> bool:
        if found := self._connect():
            found[0].close()
        return bool(found)

    def _send(self, method: str, path: str, body: object, query: Mapping[str, object]) -> Connection:
        connection, token = self._daemon()
        environ = {name: value for name, value in self.environ.items() if len(value) <= MAX_VARIABLE_CHARS}
        headers = {
            "Authorization": f"Bearer {token}",
            "X-OpenFang-Shell": json.dumps({"environ": environ, "cwd": os.getcwd()}),
        }
        parameters = "&".join(f"{name}={quote(str(value))}" for name, value in query.items() if value is not None)
        connection.send(method, f"{path}?{parameters}", headers, body)
        return connection

    def _daemon(self) -> tuple[Connection, str]:
        for _ in range(START_ATTEMPTS):
            if found := self._connect():
                connection, token, version = found
                if version == __version__ or not self._may_start:
                    return connection, token
                connection.close()
            if not self._may_start:
                raise Failed("The daemon is not running. Start it with `openfang start`.")
            from openfang.client.process import start_daemon, stop_daemon

            if found:  # of another version
                stop_daemon(Client(self.environ, start=False), if_idle=True)
            start_daemon(self, *self._early, on_demand=True)
        raise Failed(f"The daemon does not answer on port {self.port}. See `openfang logs`.")

    def _connect(self) -> tuple[Connection, str, str] | None:
        """A connection to this home's daemon, its token and its version. Nothing secret goes to a stranger."""
        if not (connection := Connection.open(self.port)):
            return None
        challenge = os.urandom(16).hex()
        try:
            health = connection.ask(f"/api/health?challenge={challenge}")
            with open(os.path.join(self.home, "data", "hand.token"), encoding="ascii") as file:
                token = file.read().strip()
            if health["proof"] == proof(token, self.port, challenge):
                return connection, token, health["version"]
        except ConnectionError:  # it was just stopping
            connection.close()
            return None
        except (OSError, ValueError, LookupError, TypeError):
            pass
        connection.close()
        raise Failed(
            f"Port {self.port} is in use by another program, or by another home's OpenFang. "
            "Choose a free one with OPENFANG_PORT.",
            2,
        )
