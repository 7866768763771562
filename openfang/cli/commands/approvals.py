"""openfang approvals"""

from typing import Any

from openfang.cli.output import local_time, show, table
from openfang.cli.parser import Args, Parser
from openfang.cli.results import result_text
from openfang.client import Client, quote


def approvals_command(parser: Parser) -> None:
    parser.runs(_list).set_defaults(all=False)
    parser.verb("list", _list, "list what waits").add_argument("--all", action="store_true", help="past ones too")
    parser.verb("approve", _approve, "say yes: carry the held action out, and let its task go on", "id")
    parser.verb("reject", _reject, "say no", "id")


def _list(args: Args) -> None:
    approvals = Client().get("/api/approvals", all=args.all)
    header = ("id", "state", "kind", "amount", "site", "items", "asked")
    show(args, approvals, table(header, map(_row, approvals), "Nothing waits for your approval."))


def _row(approval: dict[str, Any]) -> tuple[object, ...]:
    amount = f"{approval['total'] or approval['subtotal'] or 'unknown'} {approval['currency'] or ''}"
    items = ", ".join(f"{item['quantity']} x {item['title']}" for item in approval["items"]) or approval["control"]
    when = local_time(approval["created_at"])
    return approval["id"], approval["state"], approval["kind"], amount, approval["origin"], items, when


def _approve(args: Args) -> int:
    answered = _answer(args, "approve")
    return 3 if "needHuman" in answered else int(not answered["ok"])


def _reject(args: Args) -> None:
    _answer(args, "reject")


def _answer(args: Args, verb: str) -> Any:
    answered = Client().post(f"/api/approvals/{quote(args.id)}/{verb}")
    lines = [f"Approval {answered['id']}: {answered['state']}. {answered['outcome'] or ''}".strip()]
    if answered["task"]:
        lines.append(result_text(answered["task"]))
    elif answered["replaced_by"]:
        lines.append(
            f"NEEDS HUMAN (payment): see the new question, {answered['replaced_by']}, in `openfang approvals list`."
        )
    show(args, answered, "\n\n".join(lines))
    return answered
