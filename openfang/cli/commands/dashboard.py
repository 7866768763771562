"""openfang dashboard"""

import os
import sys
import webbrowser

from openfang.cli.output import show
from openfang.cli.parser import Args, Parser
from openfang.client import Client


def dashboard_command(parser: Parser) -> None:
    parser.runs(_dashboard).add_argument("hand", nargs="?", default="browser", metavar="HAND")
    parser.add_argument("--no-open", action="store_true", help="only print the link")


def _dashboard(args: Args) -> None:
    client = Client()
    links = client.post("/api/dashboard/links", hand=args.hand)
    elsewhere = f"\nFrom another device: {links['public_url']}" if links["public_url"] else ""
    show(args, links, f"Dashboard: {links['url']}{elsewhere}\nA link signs one browser in, within an hour.")
    if not (args.json or args.no_open) and _has_screen():
        webbrowser.open(client.post("/api/dashboard/links", hand=args.hand)["url"])  # the printed one stays unused


def _has_screen() -> bool:
    """Whether a graphical browser can open. Without one, `webbrowser` takes the terminal over with a text browser."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
