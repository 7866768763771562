"""Picks the command, and turns every failure into a message and an exit code."""

from __future__ import annotations

import atexit
import gc
import os
import sys

from openfang import __version__
from openfang.cli.output import print_failure, use_any_text
from openfang.cli.parser import Parser
from openfang.client import Failed

# name: (its module in cli/commands, what it does). Only the chosen command is imported.
COMMANDS = {
    "demo": ("demo", "watch it shop on a bundled site, with no key"),
    "chat": ("chat", "talk to a hand"),
    "dashboard": ("dashboard", "open the dashboard, signed in"),
    "telegram": ("telegram", "chat and approve from your phone"),
    "browse": ("browse", "drive a page yourself, one command at a time"),
    "run": ("run", "do one task within budgets, or one for each row of a CSV"),
    "automate": ("automate", "run a JSON batch of steps on a page"),
    "mcp": ("mcp", "serve the hand to an MCP client, over stdio"),
    "approvals": ("approvals", "list, approve or reject what waits for your yes"),
    "tasks": ("tasks", "list, inspect, answer, resume or cancel tasks"),
    "sessions": ("tasks", "list chats"),
    "cron": ("cron", "repeat a task on a schedule, or watch for a change"),
    "inbox": ("cron", "read what schedules have to tell you"),
    "notify": ("notify", "send a test notice to the addresses in notify.urls"),
    "workflow": ("workflow", "save a task, and replay it with no model"),
    "memory": ("memory", "see and correct what a hand remembers"),
    "knowledge": ("knowledge", "query products, prices and orders seen"),
    "vault": ("vault", "keep passwords, TOTP seeds and cards, each bound to its site"),
    "keys": ("keys", "keep a model provider's API key in the vault"),
    "login": ("vault", "sign in yourself, in a window on the profile"),
    "hand": ("hand", "list, install, activate and configure hands"),
    "config": ("config", "show or change config.toml"),
    "init": ("config", "create the home and a commented config"),
    "doctor": ("doctor", "check the browser, the model and the config"),
    "start": ("daemon", "start the daemon and keep it running"),
    "stop": ("daemon", "stop the daemon"),
    "status": ("daemon", "say whether the daemon runs"),
    "service": ("service", "start the daemon at login"),
    "logs": ("daemon", "print the daemon's log"),
    "worker": ("worker", "take tasks from a PostgreSQL queue, on any machine"),
    "backup": ("backup", "save the database, config, workflows, vault and logins in one file"),
    "restore": ("backup", "put a backup into this home, on SQLite or PostgreSQL"),
    "completion": ("completion", "print a shell completion script"),
}
INTERRUPTED = 130


def build_parser(name: str, words: list[str]) -> Parser:
    module, summary = COMMANDS[name]
    parser = Parser(prog=f"openfang {name}", description=summary, words=words)
    getattr(__import__(f"openfang.cli.commands.{module}", fromlist=[name]), f"{name}_command")(parser)
    return parser


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    use_any_text()
    atexit.register(gc.freeze)  # or Python spends up to seconds taking its libraries apart
    try:
        code = _run(words)
        sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as in `openfang ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        failed = error if isinstance(error, Failed) else _as_failed(error)
        print_failure(failed.reply, as_json="--json" in words)
        return failed.exit_code


def _run(words: list[str]) -> int:
    if words[:1] == ["--json"] and words[1:]:
        words = [words[1], words[0], *words[2:]]
    name = words[0] if words else "--help"
    if name in ("--version", "-V"):
        print(f"openfang {__version__}")
    elif name in ("--help", "-h", "help"):
        print("usage: openfang COMMAND [--help] [--json]\n\nA browser agent that never spends without your yes.\n")
        print("\n".join(f"  {command:<12}{summary}" for command, (_, summary) in COMMANDS.items()))
    elif name in COMMANDS:
        args = build_parser(name, words[1:]).parse_args(words[1:])
        args.json = getattr(args, "json", False)
        return int(args.run(args) or 0)
    else:
        import difflib

        meant = difflib.get_close_matches(name, COMMANDS, n=1)
        raise Failed(f"There is no command {name!r}. " + (f"Did you mean {meant[0]}?" if meant else "See --help."), 2)
    return 0


def _as_failed(error: Exception) -> Failed:
    from openfang.core.errors import OpenFangError, describe_os_error

    if isinstance(error, OpenFangError):
        return Failed(str(error), error.exit_code)
    if isinstance(error, OSError) and error.strerror:
        return Failed(describe_os_error(error))
    raise error
