"""openfang approvals"""

from typing import Any

from openfang.cli.output import local_time, show, table, warn
from openfang.cli.parser import Args, Parser
from openfang.cli.results import result_text
from openfang.client import Client, quote
from openfang.core.answers import NOT_A_PAYMENT
from openfang.core.text import one_line


def approvals_command(parser: Parser) -> None:
    parser.runs(_list).set_defaults(all=False)
    parser.verb("list", _list, "list what waits").add_argument("--all", action="store_true", help="past ones too")
    approve = parser.verb("approve", _approve, "say yes: carry the held action out, and let its task go on", "id")
    approve.add_argument(
        "--not-a-payment", action="store_true", help="it moves no money: keep the yes for this control on this page"
    )
    parser.verb("reject", _reject, "say no", "id")
    settle = parser.verb("settle", _settle, "say how a payment that is unknown ended", "id")
    ending = settle.add_mutually_exclusive_group(required=True)
    ending.add_argument("--paid", action="store_true", help="the shop has the order")
    ending.add_argument("--not-paid", action="store_true", help="the shop has no such order")
    parser.verb("exemptions", _exemptions, "list the controls that you called no payment")
    parser.verb("withdraw", _withdraw, "have such a control asked about again", "id")


def _list(args: Args) -> None:
    approvals = Client().get("/api/approvals", all=args.all)
    header = ["id", "state", "kind", "amount", "site", "items", "asked"]
    if args.all:
        header.append("answered in")
    rows = [_row(approval)[: len(header)] for approval in approvals]
    nothing = "Nothing has been asked yet." if args.all else "Nothing waits for your approval."
    show(args, approvals, table(header, rows, nothing))


def _row(approval: dict[str, Any]) -> tuple[object, ...]:
    items = ", ".join(f"{item['quantity']} x {item['title']}" for item in approval["items"]) or approval["control"]
    when = local_time(approval["created_at"])
    kind = NOT_A_PAYMENT if approval["not_a_payment"] else approval["kind"]
    channel = approval["channel"] or ""
    return approval["id"], approval["state"], kind, _amount(approval), approval["origin"], items, when, channel


def _amount(approval: dict[str, Any]) -> str:
    """Word a payment's amount, or the cart's while a checkout waits. A yes to a checkout or a submit pays nothing."""
    if approval["kind"] != "payment" and (approval["kind"], approval["state"]) != ("checkout", "pending"):
        return "no charge"
    return f"{approval['total'] or approval['subtotal'] or 'unknown'} {approval['currency'] or ''}"


def _approve(args: Args) -> int:
    try:
        answered = _answer(args, "approve", not_a_payment=args.not_a_payment)
    except KeyboardInterrupt:
        warn("A yes that was given goes on without this command. See `openfang approvals list --all` for its outcome.")
        raise
    if "needHuman" in answered:
        return 3
    return 0 if answered["ok"] else 1


def _reject(args: Args) -> None:
    _answer(args, "reject")


def _settle(args: Args) -> None:
    settled = Client().post(f"/api/approvals/{quote(args.id)}/settle", paid=args.paid)
    show(args, settled, _standing(settled))


def _exemptions(args: Args) -> None:
    kept = Client().get("/api/approvals/exemptions")
    rows = [
        (one["id"], one["control"], _page(one), one["target"], local_time(one["created_at"]), one["channel"])
        for one in kept
    ]
    header = ("id", "control", "page", "sent to", "since", "answered in")
    show(args, kept, table(header, rows, 'You have not answered any question with "not a payment".'))


def _withdraw(args: Args) -> None:
    gone = Client().request("DELETE", f"/api/approvals/exemptions/{quote(args.id)}")
    show(args, gone, f'"{one_line(gone["control"])}" at {one_line(_page(gone))} will be asked about again.')


def _page(exemption: dict[str, Any]) -> str:
    return f"{exemption['origin']}{exemption['path']}"


def _standing(approval: dict[str, Any]) -> str:
    return f"Approval {approval['id']}: {approval['state']}. {approval['outcome'] or ''}".strip()


def _answer(args: Args, verb: str, **query: bool) -> Any:
    answered = Client().post(f"/api/approvals/{quote(args.id)}/{verb}", None, **query)
    lines = [_standing(answered)]
    if answered["not_a_payment"] and answered["ok"]:
        lines[0] += " This control will not be asked about again; see `openfang approvals exemptions`."
    if answered["task"]:
        lines.append(result_text(answered["task"]))
    elif answered["replaced_by"]:
        lines.append(
            f"NEEDS HUMAN (payment): see the new question, {answered['replaced_by']}, in `openfang approvals list`."
        )
    show(args, answered, "\n\n".join(lines))
    return answered
