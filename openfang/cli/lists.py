"""For the commands that print the start of a long list."""

import contextlib
from collections.abc import Iterator

from openfang.cli.output import warn
from openfang.cli.parser import Args, Parser
from openfang.client import Client, Json


def add_limit(parser: Parser, default: int) -> None:
    parser.add_argument("--limit", type=int, default=default, metavar="N", help=f"list up to N; default {default}")


@contextlib.contextmanager
def listed(args: Args, path: str, **query: object) -> Iterator[list[Json]]:
    """Gives the entries to print, and then says on stderr if there are more."""
    entries, has_more = Client().get_list(path, limit=args.limit, **query)
    yield entries
    if has_more:
        warn(f"There are more than these {len(entries):,}. Give a higher --limit to see them.")
