"""Reads PHP's `serialize` format, in which the PHP shops store their carts."""

import io
from typing import Any


def unserialize(data: bytes) -> Any:
    """Return the value that `data` begins with. Arrays and objects become dicts, and every scalar becomes text."""
    return _value(io.BytesIO(data))


def _value(stream: io.BytesIO) -> Any:
    match stream.read(2):
        case b"N;":
            return ""
        case b"s:":
            return _string(stream)
        case b"a:":
            return _members(stream)
        case b"O:":
            _string(stream)  # the name of the class
            return _members(stream)
        case _:
            return _until(stream, b";")


def _string(stream: io.BytesIO) -> str:
    length = int(_until(stream, b":"))
    return stream.read(length + len('"";'))[1:-2].decode()


def _members(stream: io.BytesIO) -> dict[str, Any]:
    count = int(_until(stream, b":"))
    stream.read(len("{"))
    members = {_value(stream): _value(stream) for _ in range(count)}
    stream.read(len("}"))
    return members


def _until(stream: io.BytesIO, end: bytes) -> str:
    text = b""
    while (byte := stream.read(1)) not in (end, b""):
        text += byte
    return text.decode()
