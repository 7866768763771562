"""openfang vault, and openfang login"""

import contextlib
import getpass
import sys
import time

from openfang.cli.output import show, table
from openfang.cli.parser import Args, Parser
from openfang.client import Client, Failed, Json, quote

LONGEST_VALUE = 100_000  # bytes
_KINDS = ("password", "totp", "card", "card_code", "text")


def vault_command(parser: Parser) -> None:
    setting = parser.verb("set", _set, "store a secret, read from a prompt or from stdin", "name")
    setting.add_argument("--origin", action="extend", nargs="+", required=True, help="a site where it may be typed")
    setting.add_argument(
        "--kind", choices=_KINDS, help="the fields that it fits; by default, guessed from its name and value"
    )
    setting.add_argument("--http-user", metavar="USER", help="it is this user's password for HTTP Basic sign-in")
    setting.add_argument("--command", help='run this for the value whenever it is needed, such as "pass show shop"')
    setting.add_argument(
        "--env", action="append", default=[], metavar="VARIABLE", help="keep this variable's value for the command"
    )
    parser.verb("list", _list, "list the secrets' names and origins")
    parser.verb("remove", _remove, "delete a secret", "name")


def login_command(parser: Parser) -> None:
    parser.runs(_login)
    parser.add_argument("url")
    parser.add_argument("--profile", default="default")


def _set(args: Args) -> None:
    entry = _set_value(args) if args.command is None else _set_command(args)
    where = ", ".join(entry["origins"])
    if entry["http_user"]:
        text = f"Stored for HTTP sign-in at {where}, as {entry['http_user']}."
    else:
        text = f"Stored as a {entry['kind']} for {where}. Tasks type it as {{{{vault:{entry['name']}}}}}."
    show(args, entry, text + (f" {entry['program']} is asked for it each time." if entry["program"] else ""))


def _set_value(args: Args) -> Json:
    if args.env:
        raise Failed("--env is for an entry with a --command.", 2)
    if sys.stdin.isatty():
        value = getpass.getpass(f"Value of {args.name}: ")
    else:
        from openfang.system.text_files import read_piped_secret

        value = read_piped_secret("The value", LONGEST_VALUE).strip("\n")
    body = {"value": value, "origins": args.origin, "kind": args.kind, "http_user": args.http_user}
    return dict(Client().request("PUT", f"/api/vault/{quote(args.name)}", body))


def _set_command(args: Args) -> Json:
    """Store an entry that runs a command. This goes to the vault directly, since no route may take a command."""
    import asyncio

    from openfang.host.vault.command import CommandFailed, SecretCommand
    from openfang.host.vault.vault import Vault
    from openfang.system.home import Home

    command, vault = SecretCommand.from_shell(args.command, args.env), Vault(Home.from_environment())
    try:
        entry = asyncio.run(vault.set_command(args.name, command, args.origin, args.kind, args.http_user))
    except CommandFailed as error:
        said = f" It said: {error.complaint}" if error.complaint else ""
        fix = "It runs with no terminal, and a variable that it needs, such as BW_SESSION, must be named with --env."
        raise Failed(f"{error}{said}\nNothing was stored. {fix}") from None
    return entry.model_dump(mode="json")


def _list(args: Args) -> None:
    entries = Client().get("/api/vault")
    rows = [(entry["name"], entry["kind"], ", ".join(entry["origins"]), _note(entry)) for entry in entries]
    show(args, entries, table(("name", "kind", "origins", "note"), rows, "The vault is empty."))


def _note(entry: Json) -> str:
    notes = []
    if entry["program"]:
        notes.append(f"from {entry['program']}")
    if entry["http_user"]:
        notes.append(f"HTTP sign-in as {entry['http_user']}")
    if entry["refused"]:
        notes.append("refused by the site")
    return "; ".join(notes)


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
