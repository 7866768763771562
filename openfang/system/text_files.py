"""Reading what people hand us: no more bytes than a limit, and text in the encoding that they saved it in."""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from openfang.core.errors import UserError

# For files whose format prescribes Unicode, and for secrets, where nobody would see that a guess was wrong.
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")
# What spreadsheets, editors and shells save. Each further candidate makes the guess worse for a short file.
ANY_TEXT = (
    *(*UNICODE, "utf-16-le", "utf-16-be", "mac-roman", "iso8859-2"),
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)),
    *("gb18030", "big5hkscs"),
)
MAX_TEXT_FILE_BYTES = 1_000_000


class NotText(UserError):
    """The bytes are binary, or are not in the encoding that they must have."""


@dataclass(frozen=True)
class Decoded:
    text: str  # with Unix line ends and no byte-order mark
    encoding: str

    @property
    def is_unicode(self) -> bool:
        return self.encoding.startswith(("utf", "ascii"))


def read_stream(stream: BinaryIO, name: str, limit: int, *, fix: str = "") -> bytes:
    if len(data := stream.read(limit + 1)) > limit:
        raise UserError(f"{name} is larger than {limit:,} bytes.", fix=fix)
    return data


def read_bytes(path: Path, limit: int, *, fix: str = "") -> bytes:
    """Read a file up to the limit. It counts what it reads, since a pipe or a device has no size to ask for."""
    with path.open("rb") as file:
        return read_stream(file, str(path), limit, fix=fix)


def read_unicode(path: Path, limit: int = MAX_TEXT_FILE_BYTES) -> str:
    """Read a UTF-8, 16 or 32 file.

    Telling those apart needs none of chardet's 35 MB, and a daemon reads such files at its start.
    """
    data = read_bytes(path, limit)
    return decode(data, str(path), encoding=json.detect_encoding(data)).text


def read_piped_secret(name: str, limit: int) -> str:
    """Read a secret from stdin. It must be Unicode, since nobody would see that another guess was wrong."""
    return decode(read_stream(sys.stdin.buffer, name, limit), name, among=UNICODE).text


def decode(
    data: bytes, name: str, *, encoding: str | None = None, among: Sequence[str] = ANY_TEXT, errors: str = "strict"
) -> Decoded:
    """Decode text. Unless the user named an `encoding`, chardet picks one of `among`."""
    if not encoding:
        import chardet  # slow to import

        encoding = chardet.detect(
            data, max_bytes=len(data) + 1, include_encodings=among, no_match_encoding="utf-8", compat_names=False
        )["encoding"]
    if not encoding:
        raise NotText(f"{name} is not text.")
    try:
        text = data.decode(encoding, errors)
    except LookupError:
        raise UserError(f"There is no encoding {encoding!r}.", fix="Name one such as utf-8 or cp1252.") from None
    except UnicodeError as error:
        line = f", line {data.count(10, 0, error.start) + 1}" if isinstance(error, UnicodeDecodeError) else ""
        kind = encoding.upper().removesuffix("-SIG")
        raise NotText(f"{name}{line}: this is not {kind} text.", fix="Save it as UTF-8.") from None
    return Decoded(text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), encoding)
