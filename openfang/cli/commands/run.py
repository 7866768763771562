"""openfang run"""

import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from openfang.cli.output import show
from openfang.cli.parser import Args, Parser, key_values
from openfang.cli.results import Narrator, show_result
from openfang.client import Client, Failed, quote
from openfang.core.files import decode

Json = dict[str, Any]

MAX_PARALLEL = 16
_PASSED_ON = (
    *("task", "url", "max_steps", "max_seconds", "format", "max_chars", "screenshot", "allow_typing", "model"),
    *("secret_origin", "password_file", "password_env", "cookie_file", "cookie_env", "profile", "throwaway"),
)


def run_command(parser: Parser) -> None:
    add = parser.runs(_run).add_argument
    add("task", metavar="TASK", help='what to do, or "workflow:NAME"')
    add("--url", help="where to start")
    add("--max-steps", type=int, metavar="N", help="1 to 100; default 24")
    add("--max-seconds", type=float, metavar="N", help="10 to 600; default 180")
    add("--format", choices=("text", "markdown", "html", "aria"), help="of the final page")
    add("--max-chars", type=int, metavar="N")
    add("--screenshot", choices=("final", "none"))
    add("--no-typing", dest="allow_typing", action="store_false")
    add("--schema", type=Path, metavar="FILE", help="a JSON Schema for the result's data")
    add("--set", action="append", default=[], metavar="K=V", help="a workflow's parameter")
    add("--model")
    add("--profile", metavar="NAME")
    add("--throwaway", action="store_true", help="use a profile that shares and keeps nothing")
    add("--secret-origin", metavar="ORIGIN", help="the one origin that gets the password or cookie")
    for name in ("password-file", "password-env", "cookie-file", "cookie-env"):
        add(f"--{name}", metavar=name.partition("-")[2].upper())
    add("--each", type=Path, metavar="CSV", help="once for each row; write {column} in the task")
    add("--results", type=Path, metavar="CSV", help="default: NAME.results.csv beside it")
    add("--encoding", help="of the CSV, if it is guessed wrongly")
    add("--parallel", type=int, default=1, metavar="N", help="rows at a time; needs --throwaway")
    add("--no-replay", dest="replay", action="store_false", help="with --each, ask the model for every row")
    add("--dry-run", action="store_true", help="with --each, print each row's task and do nothing")


def _run(args: Args) -> int:
    request = {name: value for name in _PASSED_ON if (value := getattr(args, name)) is not None}
    request |= {"parameters": key_values(args.set), "output_schema": args.schema and _read_schema(args.schema)}
    client = Client()
    if args.each:
        return _run_each(args, client, {"screenshot": "none", "use_memory": False} | request)
    result = Narrator(quiet=True).follow(client, client.stream("POST", "/api/tasks", request, stream=True))
    if args.schema and result["ok"]:
        result["answer"] = result["answer"] if args.json else json.dumps(result["data"], indent=2, ensure_ascii=False)
    elif args.format and result["page"]["content"] and not args.json:
        result["answer"] += f"\n\n{result['page']['content']}"
    return show_result(args, result)


def _read_schema(path: Path) -> Json:
    try:
        schema = json.loads(decode(path.read_bytes()))
    except (ValueError, RecursionError, OSError) as error:
        raise Failed(f"The schema {path} cannot be read: {getattr(error, 'strerror', error)}.", 2) from None
    if not isinstance(schema, dict):
        raise Failed(f"The schema {path} must be a JSON object.", 2)
    return schema


def _run_each(args: Args, client: Client, request: Json) -> int:
    from openfang.cli.batch import Batch, Shortcut, slots_in, task_for
    from openfang.cli.rows import column_key, read_rows
    from openfang.workflows.library import named_workflow

    if not 1 <= args.parallel <= MAX_PARALLEL or (args.parallel > 1 and not args.throwaway):
        raise Failed(
            f"--parallel is 1 to {MAX_PARALLEL}, and needs --throwaway: rows on one profile would share a cart.", 2
        )
    workflow = named_workflow(args.task)
    if workflow:  # a parameter's recorded value belongs to another row, so each needs a column or a --set
        recorded = client.get(f"/api/workflows/{quote(workflow)}").get("parameters", {})
        wanted = [name for name in recorded if name not in request["parameters"]]
    else:
        wanted = slots_in(f"{args.task} {args.url or ''}")
    rows = read_rows(args.each, wanted, args.encoding)
    if missing := [name for name in wanted if column_key(name) not in map(column_key, rows[0])]:
        raise Failed(f"{args.each} has no column {missing[0]!r}. It has: {', '.join(rows[0])}.", 2)

    def request_for(row: dict[str, str]) -> Json:
        if workflow:
            cells = {column_key(name): value for name, value in row.items()}
            return request | {"parameters": {name: cells[column_key(name)] for name in wanted} | request["parameters"]}
        url = {"url": task_for(args.url, row)} if slots_in(args.url or "") else {}
        return request | url | {"task": task_for(args.task, row)}

    if args.dry_run:
        return _show_plan(args, rows, request_for)
    results = args.results or args.each.with_suffix(".results.csv")
    may_replay = args.replay and not (workflow or args.schema or slots_in(args.url or ""))
    batch = Batch(client, rows, results, request_for, Shortcut(client, args.task, args.url) if may_replay else None)
    batch.run(args.parallel)
    counts = Counter(outcome["status"] for outcome in batch.outcomes)
    ok = counts["done"] == len(rows)
    lines = [", ".join(f"{count} {status}" for status, count in counts.items()) + f". Results: {results}"]
    lines += ["Stopped after repeated failures."] * batch.gave_up + ["The same command goes on from here."] * (not ok)
    reply = {"ok": ok, "error": None if ok else " ".join(lines), "results": str(results), "counts": counts}
    show(args, reply | {"rows": batch.outcomes}, "\n".join(lines))
    return 0 if ok else 3 if counts["waiting"] else 1


def _show_plan(args: Args, rows: list[dict[str, str]], request_for: Callable[[dict[str, str]], Json]) -> int:
    def plan(row: dict[str, str]) -> str:
        try:
            request = request_for(row)
        except KeyError as empty:
            return f"(skipped: the column {empty} is empty)"
        return " ".join([request["task"], *(f"{name}={value}" for name, value in request["parameters"].items())])

    plans = [plan(row) for row in rows]
    show(args, plans, "\n".join(plans))
    return 0
