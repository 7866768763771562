"""openfang notify"""

from openfang.cli.output import show
from openfang.cli.parser import Args, Parser
from openfang.client import Client


def notify_command(parser: Parser) -> None:
    parser.verb("test", _test, "send a notice to each address in notify.urls")


def _test(args: Args) -> int:
    tried = Client().post("/api/notify/test")["addresses"]
    lines = [f"{'sent' if one['ok'] else 'FAIL'}  {one['scheme']}://  {one['error'] or ''}".rstrip() for one in tried]
    error = " ".join(f"{one['scheme']}: {one['error']}" for one in tried if not one["ok"]) or None
    show(args, {"ok": not error, "error": error, "addresses": tried}, "\n".join(lines))
    return 1 if error else 0
