"""openfang backup and restore"""

import asyncio
import contextlib
import getpass
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from openfang.cli.output import show
from openfang.cli.parser import Args, Parser
from openfang.client import Client, Failed
from openfang.client.process import start_daemon, stop_daemon
from openfang.system.home import Home

LOCK_SECONDS = 10


def backup_command(parser: Parser) -> None:
    parser.runs(_backup).add_argument("file", metavar="FILE", type=Path)


def restore_command(parser: Parser) -> None:
    parser.runs(_restore).add_argument("file", metavar="FILE", type=Path)


def _backup(args: Args) -> None:
    from openfang.backup.archive import PASSWORD_VARIABLE, back_up, made_password
    from openfang.host.store.database import database_name

    home, url, path = Home.from_environment(), os.environ.get("OPENFANG_DATABASE_URL"), args.file.absolute()
    client, password = Client(start=False), os.environ.get(PASSWORD_VARIABLE, "")
    if client.is_running() and (used := client.get("/api/fleet")["database"]) != database_name(url, home):
        raise Failed(f"The daemon uses the database {used}. Set OPENFANG_DATABASE_URL as it has it, or stop it.", 2)
    password = password or _choose_password(args)
    made = None if password else made_password(home)
    asyncio.run(back_up(home, url, path, password))
    note = f"\nIts password is {made}\nKeep that apart from the file: any other home needs it." if made else ""
    show(args, {"ok": True, "path": str(path), "bytes": path.stat().st_size, "password": made}, f"Saved {path}.{note}")


def _can_ask(args: Args) -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and not args.json


def _ask(prompt: str) -> str:
    try:
        return getpass.getpass(prompt)
    except EOFError:
        raise Failed("No password was given. Nothing was changed.", 2) from None


def _choose_password(args: Args) -> str:
    password = _ask("Password for the backup (Enter makes one): ") if _can_ask(args) else ""
    if password and _ask("Again: ") != password:
        raise Failed("The two passwords differ. Nothing was saved.", 2)
    return password


def _restore(args: Args) -> None:
    from openfang.backup.archive import PASSWORD_VARIABLE, WrongPassword, restore

    home, url = Home.from_environment(), os.environ.get("OPENFANG_DATABASE_URL")
    with _without_daemon(home):
        try:
            restored = asyncio.run(restore(home, url, args.file, os.environ.get(PASSWORD_VARIABLE, "")))
        except WrongPassword:
            if not _can_ask(args):
                raise
            restored = asyncio.run(restore(home, url, args.file, _ask(f"Password of {args.file}: ")))
    before, left_out = restored.before, restored.commands_left_out
    text = f"Restored {args.file}." + (f" What was here before is in {before}." if before else "")
    if left_out:
        text += f"\nA backup holds no command. Set these again with `openfang vault set`: {', '.join(left_out)}."
    show(args, {"ok": True, "before": str(before) if before else None, "commands_left_out": left_out}, text)


@contextlib.contextmanager
def _without_daemon(home: Home) -> Iterator[None]:
    client = Client(start=False)
    if was_running := client.is_running():
        on_demand = client.get("/api/status")["on_demand"]
        stop_daemon(client, if_idle=True)
    home.make_private()
    try:
        with FileLock(home.daemon_lock, timeout=LOCK_SECONDS):
            yield
    except Timeout:
        raise Failed("A daemon is using this home, perhaps on another OPENFANG_PORT. Stop it first.") from None
    finally:
        if was_running:
            start_daemon(client, on_demand=on_demand)
