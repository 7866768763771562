"""openfang telegram"""

import getpass
import os
import sys

from openfang.cli.output import show
from openfang.cli.parser import Args, Parser
from openfang.client import Client, Failed

TOKEN_VARIABLE = "TELEGRAM_BOT_TOKEN"


def telegram_command(parser: Parser) -> None:
    parser.runs(_status).verb("status", _status, "say whether an account is paired and the bot is heard")
    parser.verb("pair", _pair, f"take a bot's token from {TOKEN_VARIABLE} or a prompt, and print a one-time code")
    parser.verb("unpair", _unpair, "forget the account and the token")


def _pair(args: Args) -> None:
    token = os.environ.pop(TOKEN_VARIABLE, "")  # or a daemon that starts now would pass it on to the browser
    if not token:
        token = getpass.getpass("The token from @BotFather: ") if sys.stdin.isatty() else sys.stdin.readline(1000)
    if not (token := token.strip("\ufeff \t\r\n\"'")):
        raise Failed(f"No token was given. Make a bot with @BotFather, and type its token or set {TOKEN_VARIABLE}.", 2)
    invited = Client().post("/api/telegram/pair", {"token": token})
    lines = [
        f"Within 15 minutes, open https://t.me/{invited['bot']}?start={invited['code']}",
        f"or send @{invited['bot']} this message: /start {invited['code']}",
        "",
        "The bot is heard while the daemon runs. `openfang service install` starts that at login.",
    ]
    show(args, invited, "\n".join(lines))


def _status(args: Args) -> int:
    status = Client().get("/api/telegram")
    if status["paired"]:
        text = f"@{status['bot']} is paired."
    elif status["pairing"]:
        text = f"@{status['bot']} waits for its code."
    else:
        text = "No account is paired. Run `openfang telegram pair`."
    show(args, status, f"{text} {status['problem'] or ''}".strip())
    return 1 if status["problem"] else 0


def _unpair(args: Args) -> None:
    show(args, Client().request("DELETE", "/api/telegram"), "Unpaired, and the token is out of the vault.")
