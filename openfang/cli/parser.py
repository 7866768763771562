"""argparse, with verbs, --json everywhere, and mistakes reported like any other failure."""

from __future__ import annotations

import argparse

from openfang.client import Failed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, NoReturn

    Run = Callable[[argparse.Namespace], int | None]

Args = argparse.Namespace


def _formatter(prog: str) -> argparse.HelpFormatter:
    """Format help at a fixed width. Else argparse imports shutil to ask, which costs a tenth of a command's time."""
    return argparse.HelpFormatter(prog, width=100)


class Parser(argparse.ArgumentParser):
    def __init__(self, *, words: Sequence[str] = (), **options: Any) -> None:
        super().__init__(formatter_class=_formatter, **options)
        self.words = words  # as typed, so that a command with many verbs can build only the one named
        self.verbs: argparse._SubParsersAction[Parser] | None = None
        self.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print one JSON value")

    def runs(self, run: Run) -> Parser:
        self.set_defaults(run=run)
        return self

    def verb(self, name: str, run: Run, summary: str, *positionals: str) -> Parser:
        self.verbs = self.verbs or self.add_subparsers(required=self.get_default("run") is None, metavar="VERB")
        parser = self.verbs.add_parser(name, help=summary, description=summary).runs(run)
        for positional in positionals:
            parser.add_argument(positional, metavar=positional.upper())
        return parser

    def error(self, message: str) -> NoReturn:
        raise Failed(f"{message[0].upper()}{message[1:]}. See `{self.prog} --help`.", 2)


def key_values(pairs: Sequence[str]) -> dict[str, str]:
    if malformed := [pair for pair in pairs if "=" not in pair]:
        raise Failed(f"{malformed[0]!r} has no value. Write it as key=value.", 2)
    return {key.strip(): value.strip() for key, _, value in (pair.partition("=") for pair in pairs)}
