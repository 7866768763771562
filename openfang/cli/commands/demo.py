"""openfang demo"""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from openfang.cli.line_chat import LineChat
from openfang.cli.output import say
from openfang.cli.parser import Args, Parser
from openfang.client import Client
from openfang.client.process import stop_daemon
from openfang.demo import DemoShop
from openfang.host.config.hands import load_hand, update_hand
from openfang.host.config.main_file import set_value
from openfang.system.home import Home
from openfang.system.ports import free_port

SCRIPT = (
    'Search Harbour for "mechanical keyboards" under $100 and show me the top 3 with reviews.',
    "Add the Tern K2 to cart.",
)
CUSTOMER = {"name": "Demo Customer", "email": "demo@example.com", "address": "1 Quay Street, Springfield, 62701"}
_BROWSER_VARIABLES = ("OPENFANG_BROWSER", "OPENFANG_BROWSER_ARGS")


def demo_command(parser: Parser) -> None:
    parser.runs(_demo).add_argument("--headed", action="store_true", help="show the browser's window")
    parser.add_argument("-m", "--message", action="append", default=[], help="send this afterwards; may be repeated")


def _demo(args: Args) -> int:
    with DemoShop() as shop, _own_daemon(shop.url, headed=args.headed) as client:
        chat = LineChat(client, quiet=args.json)
        tell = say if not args.json else lambda _: None
        tell(f"Shop:      {shop.url} (Harbour, a make-believe shop that takes no money)")
        tell(f"Dashboard: {client.post('/api/dashboard/links')['url']}")
        results = []
        for message in (*SCRIPT, *args.message):
            tell(f"\n> {message}\n")
            results.append(result := chat.send(message, None))
            if not result["ok"] and result["status"] != "needs_human":
                break
        if args.json:
            print(json.dumps(results))
        elif sys.stdin.isatty() and not args.message:
            tell("\nAnswer, or ask for something else. `exit` ends the demo.")
            chat.take_turns(result)
        else:
            tell("\nThe demo ends here. On a terminal it waits for your answer.")
    return 0 if result["ok"] or result["status"] == "needs_human" else 1


@contextmanager
def _own_daemon(shop_url: str, *, headed: bool) -> Iterator[Client]:
    """Run a daemon in a throwaway home, so that the user's memory, profile and sites stay as they are."""
    users_browser = load_hand(Home.from_environment(), "browser").choices.agent.browser.executable_path
    with tempfile.TemporaryDirectory(prefix="openfang-demo-", ignore_cleanup_errors=True) as folder:
        home = Home(Path(folder))
        set_value(home, "sites.harbour", shop_url)
        update_hand(home, "browser", values={"headless": not headed, "executable_path": users_browser or ""})
        kept = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("OPENFANG_") or name in _BROWSER_VARIABLES
        }
        environ = kept | {"OPENFANG_HOME": folder, "OPENFANG_PORT": str(free_port()), "OPENFANG_MODEL": "builtin"}
        client = Client(environ)
        try:
            for key, value in CUSTOMER.items():
                client.request("PUT", f"/api/memory/browser/{key}", {"value": value})
            yield client
        finally:
            if (running := Client(environ, start=False)).is_running():
                stop_daemon(running)
