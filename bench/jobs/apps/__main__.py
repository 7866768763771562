"""A long job on a real application, judged by that application's own records.

    OPENFANG_MODEL=MODEL python -m bench.jobs.apps JOB HOME
    python -m bench.jobs.apps JOB HOME --replay

Each run seeds a fresh copy of the application. `--replay` saves HOME's last task as a workflow, and runs it with no
model. A job's module says what must be installed. A payment question is counted as false and answered with yes.
"""

import argparse
import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.jobs.apps import admin, forge, lab, shop, wiki
from bench.jobs.apps.stage import Stage
from tests.support.cli import Cli
from tests.support.offline import OFFLINE, OFFLINE_BROWSER

JOBS = {"shop": shop, "admin": admin, "wiki": wiki, "forge": forge, "lab": lab}


def finish(cli, *words):
    """The task's result, and how many payment questions it asked."""

    def ask(*words):
        return json.loads(subprocess.run(cli.command(*words, "--json"), env=cli.env, stdout=subprocess.PIPE).stdout)

    result, questions = ask(*words), 0
    while result.get("status") == "needs_human" and result["needHuman"] == "payment":
        print(f"false payment question: {result['approval']}", flush=True)
        result, questions = ask("approvals", "approve", result["approval"]["id"])["result"], questions + 1
    while result.get("status") == "timeout":  # a relay is slower than the longest budget
        result = ask("tasks", "resume", result["id"])
    return result, questions


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=JOBS)
    parser.add_argument("home", type=Path, help="a folder for OpenFang's state; its workspace and logins are wiped")
    parser.add_argument("--replay", action="store_true")
    parser.add_argument("--port", type=int, default=8811)
    args = parser.parse_args()
    if not (args.replay or os.environ.get("OPENFANG_MODEL")):
        parser.error("set OPENFANG_MODEL")
    job = JOBS[args.job]
    args.home.mkdir(parents=True, exist_ok=True)

    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack, Cli(args.home.resolve()) as cli:
        cli.env |= OFFLINE if args.replay else OFFLINE_BROWSER
        for state in (cli.home.workspace, cli.home.profiles):
            shutil.rmtree(state, ignore_errors=True)
        cli.home.workspace.mkdir(parents=True)
        stage = Stage(Path(folder), cli.home, args.port, stack)
        job.set_up(stage)
        cli.json("config", "set", "default_model.timeout_seconds", "900")
        cli.json("vault", "set", "password", "--origin", stage.url, stdin=job.PASSWORD)
        if args.replay:
            cli("workflow", "save", args.job)
        request = f"workflow:{args.job}" if args.replay else " ".join(job.REQUEST.format(url=stage.url).split())
        result, questions = finish(cli, "run", request, "--max-steps", "60", "--max-seconds", "600")
        print(f"{result.get('status')}: {result.get('error') or result.get('answer')}")
        print(f"{result.get('usage')}, {questions} false payment questions")
        claims = job.check(stage, result.get("answer") or "")
    for claim, holds in claims.items():
        print(f"{'ok  ' if holds else 'FAIL'}  {claim}")
    return int(not all(claims.values()))


if __name__ == "__main__":
    sys.exit(main())
