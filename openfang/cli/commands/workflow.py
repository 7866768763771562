"""openfang workflow"""

import sys

from openfang.cli.output import show, table, warn
from openfang.cli.parser import Args, Parser, key_values
from openfang.cli.results import show_result
from openfang.client import Client, Failed, Json, quote
from openfang.core.answers import is_yes
from openfang.core.text import one_line


def workflow_command(parser: Parser) -> None:
    parser.runs(_list).verb("list", _list, "list the saved workflows")
    save = parser.verb("save", _save, "save the latest finished task, to replay with no model", "name")
    save.add_argument("--task", metavar="ID", help="another task")
    save.add_argument("--replace", action="store_true", help="do not ask if the name is taken")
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
    client = Client()
    taken = next((each for each in client.get("/api/workflows") if each["name"] == args.name), None)
    if taken and not args.replace and not _may_replace(taken):
        raise Failed(f"The workflow {args.name} was left as it is. Give --replace, or another name.", 2)
    saved = client.request("PUT", _path(args), {"task": args.task})
    lines = [f"Task {saved['task']}: {one_line(saved.get('request', ''))}", "", *saved["in_words"], ""]
    if saved["trial"] and saved["trial"]["ok"] and not saved.get("result", {}).get("judge"):
        lines += ["Tried once more with no model, it answered:", saved["trial"]["answer"], ""]
    lines += [f"Saved {saved['path']}", f"Replay it with `openfang workflow run {args.name}`."]
    show(args, saved, "\n".join(lines))


def _may_replace(workflow: Json) -> bool:
    about = one_line(workflow.get("request") or workflow.get("error", ""), 100)
    warn(f"There is a workflow {workflow['name']}: {about}\nReplace it? [y/N]")
    return is_yes(sys.stdin.readline())


def _get(args: Args) -> None:
    workflow = Client().get(_path(args))
    show(args, workflow, workflow["toml"].rstrip())


def _run(args: Args) -> int:
    body = {"parameters": key_values(args.set), "profile": args.profile}
    return show_result(args, Client().post(f"{_path(args)}/run", body))


def _delete(args: Args) -> None:
    show(args, Client().request("DELETE", _path(args)), f"Deleted {args.name}.")
