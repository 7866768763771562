"""openfang run"""

import json
from pathlib import Path

from openfang.cli.parser import Args, Parser, key_values
from openfang.cli.results import Narrator, show_result
from openfang.client import DEFAULT_PROFILE, Client, Failed, Json
from openfang.core.json_text import parse_json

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
    add("--each", type=Path, metavar="FILE", help="once for each row of a CSV or .xlsx; write {column} in the task")
    add("--sheet", metavar="NAME", help="of the workbook, if it has several")
    add("--results", type=Path, metavar="CSV", help="default: NAME.results.csv beside it")
    add("--encoding", help="of the CSV, if it is guessed wrongly")
    add("--parallel", type=int, default=1, metavar="N", help="rows at a time; needs --throwaway")
    add("--no-replay", dest="replay", action="store_false", help="with --each, ask the model for every row")
    add("--dry-run", action="store_true", help="with --each, print each row's task and do nothing")


def _run(args: Args) -> int:
    request = {name: value for name in _PASSED_ON if (value := getattr(args, name)) is not None}
    request["parameters"] = key_values(args.set)
    request["output_schema"] = _read_schema(args.schema) if args.schema else None
    client = Client(opens=None if args.throwaway or args.each or args.profile else DEFAULT_PROFILE)
    if args.each:
        from openfang.cli.each import run_each

        return run_each(args, client, {"screenshot": "none", "use_memory": False} | request)
    result = Narrator(quiet=True).follow(client, client.stream("POST", "/api/tasks", request, stream=True))
    if args.json:
        return show_result(args, result)
    if args.schema and result["ok"]:
        result["answer"] = json.dumps(result["data"], indent=2, ensure_ascii=False)
    elif args.format and result["page"]["content"]:
        result["answer"] += f"\n\n{result['page']['content']}"
    return show_result(args, result)


def _read_schema(path: Path) -> Json:
    from openfang.system.text_files import read_unicode

    try:
        schema = parse_json(read_unicode(path))
    except (ValueError, OSError) as error:
        raise Failed(f"The schema {path} cannot be read: {getattr(error, 'strerror', error)}.", 2) from None
    if not isinstance(schema, dict):
        raise Failed(f"The schema {path} must be a JSON object.", 2)
    return schema
