"""openfang cron, and openfang inbox"""

from datetime import datetime
from typing import Any

from openfang.cli.lists import add_limit, listed
from openfang.cli.output import local_time, show, table
from openfang.cli.parser import Args, Parser
from openfang.cli.results import notices_text, show_result
from openfang.client import Client, quote


def cron_command(parser: Parser) -> None:
    parser.runs(_list).verb("list", _list, "list the schedules")
    create = parser.verb(
        "create", _create, 'SPEC is cron or words, such as "every weekday at 9am"', "hand", "spec", "prompt"
    )
    conditions = (
        '"below $200", "Checking above 5", "drops by 10%%", "back in stock", "new item", "any change", '
        '"TEXT appears", "TEXT goes"; or "possible": try until done once'
    )
    create.add_argument("--when", metavar="CONDITION", help=conditions)
    create.add_argument("--then", metavar="TASK", help="start this task when the condition is met")
    edit = parser.verb("edit", _edit, "change a schedule, and keep its id and its runs", "id")
    edit.add_argument("--spec", help="when it runs")
    edit.add_argument("--prompt", help="its task")
    edit.add_argument("--when", metavar="CONDITION", help='its condition, or "" for none')
    parser.verb("run", _run, "run a schedule now", "id")
    add_limit(parser.verb("runs", _runs, "list a schedule's latest runs", "id"), 50)
    parser.verb("enable", lambda args: _switch(args, "enable"), "let a paused schedule run again", "id")
    parser.verb("disable", lambda args: _switch(args, "disable"), "pause a schedule", "id")
    parser.verb("delete", _delete, "delete a schedule", "id")


def inbox_command(parser: Parser) -> None:
    parser.runs(_inbox).add_argument("--unread", action="store_true", help="only those not shown before")
    add_limit(parser, 50)


def _path(args: Args) -> str:
    return f"/api/schedules/{quote(args.id)}"


def _when(iso: str | None) -> str:
    return f"{datetime.fromisoformat(iso):%a %Y-%m-%d %H:%M:%S}".removesuffix(":00") if iso else ""


def _list(args: Args) -> None:
    def row(schedule: dict[str, Any]) -> tuple[object, ...]:
        state = _when(schedule["next_run"]) or ("finished" if schedule["enabled"] else "paused")
        return schedule["id"], schedule["spec"], state, schedule["when"], schedule["prompt"]

    schedules = Client().get("/api/schedules")
    empty = 'No schedules yet. Try: openfang cron create browser "every day at 8am" "Check the price of … on …"'
    show(args, schedules, table(("id", "spec", "next run", "alert", "task"), map(row, schedules), empty))


def _create(args: Args) -> None:
    fields = {name: getattr(args, name) for name in ("hand", "spec", "prompt", "when", "then")}
    _show_saved(args, "Created", Client().post("/api/schedules", fields))


def _edit(args: Args) -> None:
    fields = {name: getattr(args, name) for name in ("spec", "prompt", "when")}
    _show_saved(args, "Changed", Client().request("PATCH", _path(args), fields))


def _show_saved(args: Args, verb: str, schedule: dict[str, Any]) -> None:
    times = "".join(f"\n  {_when(moment)}" for moment in schedule["next_runs"]) or " none"
    lines = [f"{verb} schedule {schedule['id']}. Next runs ({schedule['timezone']}):{times}"]
    labels = {"when": "It tells you when: ", "reads": "It reads now: ", "warning": "Warning: ", "hint": ""}
    lines += [f"{label}{schedule[key]}" for key, label in labels.items() if schedule.get(key)]
    show(args, schedule, "\n".join(lines))


def _run(args: Args) -> int:
    return show_result(args, Client().post(f"{_path(args)}/run"))


def _runs(args: Args) -> None:
    with listed(args, f"{_path(args)}/runs") as runs:
        rows = [(local_time(run["due_at"]), run["status"], run["task_id"], run["summary"]) for run in runs]
        show(args, runs, table(("due", "status", "task", "summary"), rows, "It has not run yet."))


def _switch(args: Args, verb: str) -> None:
    schedule = Client().post(f"{_path(args)}/{verb}")
    show(args, schedule, f"Next run: {_when(schedule['next_run']) or 'none'}." if schedule["enabled"] else "Paused.")


def _delete(args: Args) -> None:
    show(args, Client().request("DELETE", _path(args)), f"Deleted schedule {args.id}.")


def _inbox(args: Args) -> None:
    with listed(args, "/api/inbox", unread=args.unread) as notices:
        show(args, notices, notices_text(notices) or "The inbox is empty.")
    Client().post("/api/inbox/read", [notice["id"] for notice in notices])
