"""openfang memory"""

from openfang.cli.lists import add_limit, listed
from openfang.cli.output import local_time, show, table
from openfang.cli.parser import Args, Parser
from openfang.client import Client, quote
from openfang.core.text import one_line


def memory_command(parser: Parser) -> None:
    parser.verb("list", _list, "list every fact; with --json, this is the export", "hand").set_defaults(
        query=None, limit=None
    )
    add_limit(parser.verb("search", _list, "find facts by their words", "hand", "query"), 20)
    parser.verb("get", _get, "print one fact", "hand", "key")
    parser.verb("set", _set, "add or correct a fact", "hand", "key", "value")
    parser.verb("delete", _delete, "forget a fact", "hand", "key")


def _path(args: Args) -> str:
    return f"/api/memory/{quote(args.hand)}/{quote(args.key)}"


def _list(args: Args) -> None:
    with listed(args, f"/api/memory/{quote(args.hand)}", query=args.query) as facts:
        rows = [(fact["key"], fact["value"], fact["source"], local_time(fact["updated_at"])) for fact in facts]
        show(args, facts, table(("key", "value", "source", "updated"), rows, "No facts found."))


def _get(args: Args) -> None:
    fact = Client().get(_path(args))
    show(args, fact, fact["value"])


def _set(args: Args) -> None:
    fact = Client().request("PUT", _path(args), {"value": args.value})
    has_replaced = fact["previous"] not in (None, fact["value"])
    show(args, fact, f"Remembered, in place of: {one_line(fact['previous'])}" if has_replaced else "Remembered.")


def _delete(args: Args) -> None:
    show(args, Client().request("DELETE", _path(args)), "Forgotten.")
