"""openfang vault, and openfang login"""

import contextlib
import getpass
import sys
import time

from openfang.cli.output import show, table
from openfang.cli.parser import Args, Parser
from openfang.client import Client, quote

_KINDS = ("password", "totp", "card", "card_code", "text")


def vault_command(parser: Parser) -> None:
    setting = parser.verb("set", _set, "store a secret, read from a prompt or from stdin", "name")
    setting.add_argument("--origin", action="extend", nargs="+", required=True, help="a site where it may be typed")
    setting.add_argument(
        "--kind", choices=_KINDS, help="the fields that it fits; by default, guessed from its name and value"
    )
    parser.verb("list", _list, "list the secrets' names and origins")
    parser.verb("remove", _remove, "delete a secret", "name")


def login_command(parser: Parser) -> None:
    parser.runs(_login)
    parser.add_argument("url")
    parser.add_argument("--profile", default="default")


def _set(args: Args) -> None:
    value = getpass.getpass(f"Value of {args.name}: ") if sys.stdin.isatty() else sys.stdin.read().strip("\ufeff\r\n")
    body = {"value": value, "origins": args.origin, "kind": args.kind}
    entry = Client().request("PUT", f"/api/vault/{quote(args.name)}", body)
    where = ", ".join(entry["origins"])
    show(args, entry, f"Stored as a {entry['kind']} for {where}. Tasks type it as {{{{vault:{entry['name']}}}}}.")


def _list(args: Args) -> None:
    entries = Client().get("/api/vault")
    rows = [
        (entry["name"], entry["kind"], ", ".join(entry["origins"]), "refused by the site" * entry["refused"])
        for entry in entries
    ]
    show(args, entries, table(("name", "kind", "origins", "note"), rows, "The vault is empty."))


def _remove(args: Args) -> None:
    show(args, Client().request("DELETE", f"/api/vault/{quote(args.name)}"), "Removed.")


def _login(args: Args) -> None:
    client = Client()
    client.post("/api/login", {"url": args.url, "profile": args.profile})
    print("Sign in, then close the window or press Ctrl-C.", file=sys.stderr)
    with contextlib.suppress(KeyboardInterrupt):
        while client.get("/api/login"):
            time.sleep(0.5)
    show(args, client.request("DELETE", "/api/login"), f"Saved in the profile {args.profile!r}.")
