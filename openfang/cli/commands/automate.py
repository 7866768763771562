"""openfang automate"""

import json
from typing import Any

from openfang.cli.output import say, show
from openfang.cli.parser import Args, Parser
from openfang.client import Client, Failed
from openfang.core.json_text import parse_json


def automate_command(parser: Parser) -> None:
    parser.runs(_automate).add_argument("--url", help="open this first; without it, the last batch's page is used")
    parser.add_argument("--steps", required=True, metavar="JSON", help='such as [{"op": "snapshot"}]')
    parser.add_argument("--allow-domains", metavar="JSON", help='such as ["shop.example"]')
    parser.add_argument("--timeout", type=int, metavar="MS", help="for the whole batch")
    parser.add_argument(
        "--confirm-payment", action="store_true", help="the person said yes to the question that this one click raised"
    )


def _automate(args: Args) -> None:
    batch = {
        "url": args.url,
        "steps": _json_list("--steps", args.steps),
        "allow_domains": None if args.allow_domains is None else _json_list("--allow-domains", args.allow_domains),
        "timeout": args.timeout,
        "confirm_payment": args.confirm_payment,
    }
    try:
        report = Client().post("/api/automate", batch)
    except Failed as failed:
        if failed.reply.get("steps") and not args.json:
            say(_text(failed.reply), end="\n\n")
        raise
    show(args, report, _text(report))


def _json_list(flag: str, text: str) -> list[Any]:
    try:
        parsed = parse_json(text)
    except ValueError as error:
        raise Failed(f"{flag} is not valid JSON: {error}.", 2) from None
    if not isinstance(parsed, list):
        raise Failed(f"{flag} must be a JSON list, in square brackets.", 2)
    return parsed


def _text(report: dict[str, Any]) -> str:
    lines = [f"{report['title']} ({report['url']})".lstrip()]
    for number, step in enumerate(report["steps"], 1):
        lines.append(f"{number}. {step['op']}: {_what_it_gave(step)}")
        if step.get("snapshot"):
            lines.append(step["snapshot"])
    return "\n".join(lines)


def _what_it_gave(step: dict[str, Any]) -> str:
    if "as" in step:
        return f"{step['as']} = {json.dumps(step['value'], ensure_ascii=False)}"
    if said := step.get("outcome") or step.get("url"):
        return str(said)
    return "ok" if step["ok"] else "stopped"
