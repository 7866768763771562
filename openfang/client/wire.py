"""Just enough HTTP for one local request. `http.client` would add half to a command's time."""

from __future__ import annotations

import json
import socket

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

GREETING_SECONDS = 20  # a daemon that is still starting has the port but does not answer yet
_UNRESERVED = frozenset(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.~")
_LOST = "The daemon stopped before it answered. See `openfang tasks list` and `openfang logs`."


class Failed(Exception):
    """`reply` is the failure as JSON."""

    status: int | None = None  # of the daemon's answer, if it gave one

    def __init__(self, error: str, exit_code: int = 1, reply: dict[str, Any] | None = None) -> None:
        super().__init__(error)
        self.exit_code = exit_code
        self.reply = reply or {"ok": False, "error": error}

    @classmethod
    def from_reply(cls, status: int, reply: dict[str, Any]) -> Failed:
        failed = cls(reply["error"], 2 if status in (400, 413) else 1, reply)
        failed.status = status
        if "needHuman" in reply:
            failed.exit_code = 3
        return failed


def quote(text: str) -> str:
    return "".join(chr(byte) if byte in _UNRESERVED else f"%{byte:02X}" for byte in text.encode(errors="replace"))


class Connection:
    def __init__(self, connected: socket.socket, port: int) -> None:
        self._socket = connected
        self._reader = connected.makefile("rb")
        self.has_more = False  # the answer is a list that was cut at its limit
        self._host = f"Host: 127.0.0.1:{port}\r\n"

    @classmethod
    def open(cls, port: int) -> Connection | None:
        connecting = socket.socket()
        connecting.settimeout(GREETING_SECONDS)
        if connecting.connect_ex((b"127.0.0.1", port)) == 0:  # a str would import the idna codec
            return cls(connecting, port)
        connecting.close()
        return None

    def __enter__(self) -> Connection:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._reader.close()
        self._socket.close()

    def ask(self, path: str) -> Any:
        """A GET that leaves the connection open, so that the next request reaches the same program."""
        self._socket.sendall(f"GET {path} HTTP/1.1\r\n{self._host}\r\n".encode())
        return json.loads(self._reader.read(min(self._read_head()[1], 10_000)))

    def send(self, method: str, path: str, headers: dict[str, str], body: object) -> None:
        """HTTP/1.0, so that the reply is never chunked."""
        data = b"" if body is None else json.dumps(body).encode()
        headers = {**headers, "Content-Type": "application/json", "Content-Length": str(len(data))}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self._socket.settimeout(None)
        try:
            self._socket.sendall(f"{method} {path} HTTP/1.0\r\n{self._host}{lines}\r\n".encode() + data)
        except ConnectionError:
            raise Failed("The daemon refused the request, which may be too large.", 2) from None

    def read_json(self) -> Any:
        try:
            status, length = self._read_head()
            return self._parse(status, length)
        except (OSError, ValueError):
            raise Failed(_LOST) from None

    def read_events(self) -> Iterator[dict[str, Any]]:
        try:
            status, length = self._read_head()
            if status != 200:
                self._parse(status, length)
            for line in self._reader:
                if line.startswith(b"data: "):
                    event = json.loads(line[6:])
                    if event["type"] == "error":
                        del event["type"]
                        raise Failed.from_reply(event.pop("status"), event)
                    yield event
        except (OSError, ValueError):
            raise Failed(_LOST) from None

    def _parse(self, status: int, length: int) -> Any:
        reply = json.loads(self._reader.read(length))
        if status >= 400:
            raise Failed.from_reply(status, reply)
        return reply

    def _read_head(self) -> tuple[int, int]:
        if not (first := self._reader.readline(1000)):
            raise ConnectionResetError
        status, length = int(first[9:12]), 0
        while (line := self._reader.readline(10_000)).strip():
            if line.lower().startswith(b"content-length:"):
                length = int(line[15:])
            self.has_more |= line.lower().startswith(b"x-openfang-more:")
        return status, length
