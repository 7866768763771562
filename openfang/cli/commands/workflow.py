"""openfang workflow"""

from openfang.cli.output import show, table
from openfang.cli.parser import Args, Parser, key_values
from openfang.cli.results import show_result
from openfang.client import Client, quote


def workflow_command(parser: Parser) -> None:
    parser.runs(_list).verb("list", _list, "list the saved workflows")
    save = parser.verb("save", _save, "save the latest finished task, to replay with no model", "name")
    save.add_argument("--task", metavar="ID", help="another task")
    parser.verb("get", _get, "print a workflow's file", "name")
    run = parser.verb("run", _run, "replay a workflow", "name")
    run.add_argument("--set", action="append", default=[], metavar="K=V", help="a parameter's value")
    run.add_argument("--profile", default="default", metavar="NAME")
    parser.verb("delete", _delete, "delete a workflow", "name")


def _path(args: Args) -> str:
    return f"/api/workflows/{quote(args.name)}"


def _list(args: Args) -> None:
    workflows = Client().get("/api/workflows")
    rows = [
        (each["name"], ", ".join(each.get("parameters", ())), each.get("error") or each["request"])
        for each in workflows
    ]
    empty = "No workflows yet. After a task, run `openfang workflow save NAME`."
    show(args, workflows, table(("name", "parameters", "request"), rows, empty))


def _save(args: Args) -> None:
    saved = Client().request("PUT", _path(args), {"task": args.task})
    judged = "\nIts answer needs a model's judgement: each run costs one call." * saved.get("result", {}).get(
        "judge", False
    )
    show(args, saved, f"Saved {saved['path']}\nReplay it with `openfang workflow run {args.name}`.{judged}")


def _get(args: Args) -> None:
    workflow = Client().get(_path(args))
    show(args, workflow, workflow["toml"].rstrip())


def _run(args: Args) -> int:
    body = {"parameters": key_values(args.set), "profile": args.profile}
    return show_result(args, Client().post(f"{_path(args)}/run", body))


def _delete(args: Args) -> None:
    show(args, Client().request("DELETE", _path(args)), f"Deleted {args.name}.")
