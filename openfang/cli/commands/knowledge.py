"""openfang knowledge"""

import json
from typing import Any

from openfang.cli.lists import add_limit, listed
from openfang.cli.output import local_time, say, show, table
from openfang.cli.parser import Args, Parser
from openfang.client import Client
from openfang.core.spreadsheet import csv_text


def knowledge_command(parser: Parser) -> None:
    query = parser.verb("query", _query, "list relations")
    for part in ("source", "relation", "target"):
        query.add_argument(f"--{part}")
    query.add_argument("--depth", type=int, default=1, help="how many hops to follow")
    add_limit(query, 200)
    add_limit(parser.verb("history", _history, "list the prices seen for a product", "name"), 5000)
    export = parser.verb("export", _export, "print the whole graph")
    export.add_argument("--format", choices=("json", "csv"), default="json")


def _query(args: Args) -> None:
    asked = {name: getattr(args, name) for name in ("source", "relation", "target", "depth")}
    with listed(args, "/api/knowledge", **asked) as edges:
        rows = [(edge["source"], edge["relation"], edge["target"], local_time(edge["seen_at"])) for edge in edges]
        show(args, edges, table(("source", "relation", "target", "seen"), rows, "No relations found."))


def _history(args: Args) -> None:
    with listed(args, "/api/knowledge/history", name=args.name) as prices:
        rows = [
            (local_time(p["seen_at"]), p["product"], f"{p['price']} {p['currency'] or ''}", p["shop"]) for p in prices
        ]
        show(args, prices, table(("seen", "product", "price", "shop"), rows, f"No price was seen for {args.name!r}."))


def _export(args: Args) -> None:
    graph = Client().get("/api/knowledge/export")
    if args.format == "json" or args.json:
        print(json.dumps(graph, indent=2))
        return
    kinds = {"entities": "entity", "relations": "relation", "prices": "price"}
    records = [{"kind": kind, **record} for group, kind in kinds.items() for record in graph[group]]
    header = list(dict.fromkeys(["kind", *(column for record in records for column in record)]))
    say(csv_text([header, *([_flat(record.get(column)) for column in header] for record in records)]), end="")


def _flat(value: Any) -> object:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict) else value
