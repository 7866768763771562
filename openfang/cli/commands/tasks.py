"""openfang tasks, and openfang sessions"""

from openfang.cli.lists import add_limit, listed
from openfang.cli.output import local_time, show, table
from openfang.cli.parser import Args, Parser
from openfang.cli.results import result_text, show_result
from openfang.client import Client, quote


def tasks_command(parser: Parser) -> None:
    parser.runs(_list).set_defaults(limit=50)
    add_limit(parser.verb("list", _list, "list the latest tasks"), 50)
    parser.verb("get", _get, "show a task's steps and result", "id")
    parser.verb("answer", _answer, "answer a task's question, or hand it a one-time code", "id", "text")
    parser.verb("resume", _resume, "let a stopped task go on", "id")
    parser.verb("cancel", _cancel, "stop a running or waiting task", "id")


def sessions_command(parser: Parser) -> None:
    parser.runs(_sessions)


def _list(args: Args) -> None:
    with listed(args, "/api/tasks") as tasks:
        rows = [(task["id"], task["status"], local_time(task["created_at"]), task["request"]) for task in tasks]
        show(
            args,
            tasks,
            table(("id", "status", "started", "request"), rows, "No tasks yet. Try `openfang chat browser`."),
        )


def _get(args: Args) -> None:
    result = Client().get(f"/api/tasks/{quote(args.id)}")
    rows = [
        (s["step"], s["tool"], s["ms"], s["error"] or ", ".join(map(str, s["arguments"].values())))
        for s in result["trace"]
    ]
    steps = table(("step", "tool", "ms", "detail"), rows, "No steps.")
    show(args, result, f"{steps}\n\n{'Still running.' if result['status'] == 'running' else result_text(result)}")


def _answer(args: Args) -> int:
    return show_result(args, Client().post(f"/api/tasks/{quote(args.id)}/answer", {"text": args.text}))


def _resume(args: Args) -> int:
    return show_result(args, Client().post(f"/api/tasks/{quote(args.id)}/resume"))


def _cancel(args: Args) -> None:
    result = Client().post(f"/api/tasks/{quote(args.id)}/cancel")
    paid = result["submitted"] and result["approval"]
    show(args, result, f"Task {result['id']}: {result['status']}." + (f"\n\n{result['answer']}" if paid else ""))


def _sessions(args: Args) -> None:
    chats = Client().get("/api/sessions")
    rows = [(chat["name"], chat["messages"], local_time(chat["updated_at"]), chat["last_message"]) for chat in chats]
    show(args, chats, table(("name", "messages", "last used", "last message"), rows, "No chats yet."))
