"""openfang start, stop, status and logs"""

import signal
import subprocess
import time
from collections import deque

from openfang.cli.output import say, show
from openfang.cli.parser import Args, Parser
from openfang.client import Client, Failed
from openfang.client.process import daemon_command, start_daemon, stop_daemon
from openfang.system.home import Home

BROWSE_API_PORT = 3030


def start_command(parser: Parser) -> None:
    parser.runs(_start).add_argument("--foreground", action="store_true", help="do not detach; for a service manager")
    parser.add_argument(
        "--browse-api",
        nargs="?",
        type=int,
        const=BROWSE_API_PORT,
        metavar="PORT",
        help=f"also serve the browse API, which has no token (default port: {BROWSE_API_PORT})",
    )


def stop_command(parser: Parser) -> None:
    parser.runs(_stop)


def status_command(parser: Parser) -> None:
    parser.runs(_status)


def logs_command(parser: Parser) -> None:
    parser.runs(_logs).add_argument("-n", "--lines", type=int, default=50)
    parser.add_argument("-f", "--follow", action="store_true")


def _start(args: Args) -> int:
    client = Client()
    if args.foreground:
        return _run_in_foreground(client, args.browse_api)
    if not client.is_running():
        start_daemon(client)
    client.post("/api/start")
    if args.browse_api is not None:
        client.post("/api/browse-api", port=args.browse_api)
    return _status(args)


def _run_in_foreground(client: Client, browse_api: int | None) -> int:
    if client.is_running():
        stop_daemon(Client(start=False), if_idle=True)
    with subprocess.Popen(daemon_command(client, "--foreground"), stdout=subprocess.PIPE, text=True) as daemon:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: daemon.terminate())
        assert daemon.stdout
        for line in daemon.stdout:
            if line == "ready\n" and browse_api is not None:
                try:
                    client.post("/api/browse-api", port=browse_api)
                except Failed:
                    daemon.terminate()
                    raise
            say(line, end="")
        return daemon.wait()


def _stop(args: Args) -> None:
    client = Client(start=False)
    if was_running := client.is_running():
        stop_daemon(client)
    show(args, {"ok": True, "stopped": was_running}, "Stopped." if was_running else "The daemon was not running.")


def _status(args: Args) -> int:
    client = Client(start=False)
    if not client.is_running():
        show(args, {"ok": True, "running": False}, "The daemon is not running. It starts when a command needs it.")
        return 0
    status = client.get("/api/status")
    text = """The daemon is running (version {version}, process {pid}).
Dashboard: {dashboard}
Model: {model} ({model_reason})
Tasks running: {running_tasks} | Approvals waiting: {pending_approvals}"""
    if status["browse_api"]:
        text += "\nBrowse API: {browse_api}"
    show(args, status, text.format(**status))
    return 0


def _logs(args: Args) -> None:
    path = Home.from_environment().log_file
    if not path.exists():
        show(args, [], f"Nothing is logged yet in {path}.")
        return
    with path.open(encoding="utf-8", errors="replace") as file:
        lines = [line.rstrip("\n") for line in deque(file, max(args.lines, 0))]
        show(args, lines, "\n".join(lines))
        while args.follow and not args.json:
            say(file.read(), end="")
            time.sleep(0.3)
