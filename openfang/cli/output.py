"""Printing. Everything passes `printable`, because most of it came from a page or a model."""

from __future__ import annotations

import io
import json
import sys

from openfang.core.text import one_line, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from openfang.cli.parser import Args


def use_any_text() -> None:
    """Make the output streams print a question mark for what a legacy code page lacks, rather than crash."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def say(text: str = "", end: str = "\n") -> None:
    print(printable(text), end=end, flush=True)


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def show(args: Args, data: object, text: str) -> None:
    if args.json:
        print(json.dumps(data))
    else:
        say(text)


def table(header: Sequence[str], rows: Iterable[Sequence[object]], empty: str) -> str:
    cells = [[one_line("" if cell is None else str(cell), 70) for cell in row] for row in rows]
    if not cells:
        return empty
    lines = [[name.upper() for name in header], *cells]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def local_time(iso: str | None) -> str:
    from datetime import datetime

    return f"{datetime.fromisoformat(iso).astimezone():%Y-%m-%d %H:%M}" if iso else ""


def print_failure(reply: dict[str, Any], *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(reply))
    elif need := reply.get("needHuman"):
        say(f"NEEDS HUMAN ({need})\n{reply.get('question') or reply['error']}")
        if approval := reply.get("approval"):
            option = " [--not-a-payment]" if approval.get("exemption") else ""
            say(f"\nThe person answers with `openfang approvals approve {approval['id']}{option}`, or `reject`.")
    else:
        warn(f"Error: {reply['error']}")
