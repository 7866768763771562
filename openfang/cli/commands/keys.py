"""openfang keys"""

import getpass
import sys

from openfang.cli.output import show
from openfang.cli.parser import Args, Parser
from openfang.core.errors import UserError
from openfang.host.models.providers import key_owner
from openfang.host.vault.vault import BOT, Vault
from openfang.system.home import Home
from openfang.system.text_files import read_piped_secret

LONGEST_KEY = 8192


def keys_command(parser: Parser) -> None:
    parser.runs(_list).verb("list", _list, "list the providers that have a stored key")
    parser.verb("set", _set, "store a provider's key, read from a prompt or from stdin", "provider")
    parser.verb("remove", _remove, "delete a provider's key", "provider")


def _set(args: Args) -> None:
    provider = key_owner(args.provider)
    prompt = f"The key for {provider}: "
    typed = getpass.getpass(prompt) if sys.stdin.isatty() else read_piped_secret("The key", LONGEST_KEY)
    key = typed.strip("\ufeff \t\r\n\"'")
    if not key:
        raise UserError("The key is empty.", fix="Type it at the prompt, or pipe it in.")
    if not (key.isascii() and key.isprintable()) or " " in key or "_API_KEY=" in key:
        raise UserError("That is no API key.", fix="Give the key alone, on one line.")
    Vault(Home.from_environment()).set_service_key(provider, key)
    show(args, {"ok": True, "provider": provider}, f"Stored the key for {provider}. `openfang doctor` tries it.")


def _list(args: Args) -> None:
    providers = sorted(name for name in Vault(Home.from_environment()).service_keys() if not name.startswith(BOT))
    show(args, providers, "\n".join(providers) or "No key is stored. Add one with `openfang keys set PROVIDER`.")


def _remove(args: Args) -> None:
    Vault(Home.from_environment()).remove_service_key(key_owner(args.provider))
    show(args, {"ok": True}, "Removed.")
