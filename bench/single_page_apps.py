"""Medium and hard tasks of WebArena-Infinity, scored by its own verifiers.

    OPENFANG_MODEL=MODEL python -m bench.single_page_apps CHECKOUT results.jsonl [--playwright-mcp NODE_MODULES]

CHECKOUT holds web-arena-x/webarena-infinity. Each task gets a new server on loopback and a new browser profile. It is
appended to the results file, and a second run skips what that holds. The payment gate gets a yes, which is counted.
"""

import argparse
import contextlib
import functools
import json
import os
import random
import runpy
import statistics
import tempfile
import threading
from pathlib import Path

from bench.mcp_loop import MODEL_SECONDS, playwright_mcp
from tests.support.cli import Cli
from tests.support.offline import OFFLINE_BROWSER

APPS = ("gmail", "gitlab-plan-and-track", "linear-account-settings", "xero-invoicing")
MAX_CALLS = 40
PEER_PROMPT = (
    "Do the user's task in the browser. Put several calls in one reply when you can. "
    "End with a short answer that begins with DONE, or with FAILED if the task was not done."
)


def drawn_tasks(checkout, seed):
    """The apps take turns, each with its tasks in a seeded order."""
    of_each_app = []
    for app in APPS:
        listed = json.loads((checkout / "apps" / app / "real-tasks.json").read_text("utf-8"))
        tasks = [task | {"app": app} for task in listed if task["difficulty"] != "easy"]
        random.Random(seed).shuffle(tasks)
        of_each_app.append(tasks)
    return [task for turn in zip(*of_each_app, strict=False) for task in turn]


@contextlib.contextmanager
def serving(folder):
    """The app's own handler; its own start would listen on every interface."""
    module = runpy.run_path(str(folder / "server.py"))
    quiet = type("Quiet", (module["AppHandler"],), {"log_message": lambda *_: None})
    with module["ThreadedHTTPServer"](("127.0.0.1", 0), functools.partial(quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()


def through_openfang(task, url, folder):
    with Cli(folder, timeout=2 * MODEL_SECONDS) as cli:
        cli.configure("default_model.timeout_seconds", MODEL_SECONDS)
        cli.configure("default_model.context_window", 200_000)  # as a hosted model's, though a relay is local
        limits = ["--max-steps", MAX_CALLS, "--max-seconds", 600]
        result, yeses = json.loads(cli("run", task["instruction"], "--url", url, *limits, "--json").stdout), 0
        while result["status"] == "needs_human" and (result["approval"] or {}).get("state") == "pending":
            result = json.loads(cli("approvals", "approve", result["approval"]["id"], "--json").stdout)["task"]
            yeses += 1
    errors = [step["error"] for step in result["trace"] if not step["ok"]]
    told = {key: result[key] for key in ("status", "answer", "warnings", "usage")}
    return told | {"said_done": result["ok"], "yeses": yeses, "errors": errors}


def through_playwright_mcp(task, url, folder, node_modules):
    with playwright_mcp(node_modules, folder, PEER_PROMPT) as conversation:
        page = conversation.result_of("browser_navigate", {"url": url})
        answer, usage = conversation.say(f"The open page:\n{page}\n\nTask: {task['instruction']}", MAX_CALLS)
    return {"answer": answer, "usage": usage, "said_done": (answer or "").startswith("DONE"), "yeses": 0}


def play(checkout, task, through):
    app = checkout / "apps" / task["app"]
    with serving(app) as url, tempfile.TemporaryDirectory() as folder:
        told = through(task, url, Path(folder))
        passed, reason = runpy.run_path(str(app / task["verify"]))["verify"](url)
    return {"app": task["app"], "task": task["id"], "passed": passed, "reason": reason, **told}


def read_episodes(results):
    return [json.loads(line) for line in results.read_text("utf-8").splitlines()] if results.exists() else []


def report(episodes):
    failed = [episode for episode in episodes if not episode["passed"]]
    calls = statistics.median(episode["usage"]["model_calls"] for episode in episodes)
    tokens = statistics.median(episode["usage"]["input_tokens"] for episode in episodes)
    print(f"{len(episodes) - len(failed)} of {len(episodes)} passed")
    print(f"reported done, but failed: {sum(episode['said_done'] for episode in failed)}")
    print(f"median: {calls:g} model calls, {tokens:,.0f} input tokens")
    print(f"yeses at the payment gate: {sum(episode['yeses'] for episode in episodes)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("results", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tasks", type=int, nargs=2, default=(0, 40), metavar=("FROM", "TO"), help="of the draw")
    parser.add_argument("--playwright-mcp", type=Path, metavar="NODE_MODULES", help="play through it instead")
    args = parser.parse_args()
    if not os.environ.get("OPENFANG_MODEL"):
        parser.error("set OPENFANG_MODEL")
    os.environ.update(OFFLINE_BROWSER)
    checkout, results, through = args.checkout.resolve(), args.results.resolve(), through_openfang
    if args.playwright_mcp:
        through = functools.partial(through_playwright_mcp, node_modules=args.playwright_mcp.resolve())

    played = {(episode["app"], episode["task"]) for episode in read_episodes(results)}
    for task in drawn_tasks(checkout, args.seed)[slice(*args.tasks)]:
        if (task["app"], task["id"]) not in played:
            episode = play(checkout, task, through)
            with results.open("a", encoding="utf-8") as file:
                print(json.dumps(episode), file=file)
    report(read_episodes(results))


if __name__ == "__main__":
    main()
