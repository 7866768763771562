"""openfang chat"""

import json
import os
import sys

from openfang.cli.line_chat import LineChat, split_messages
from openfang.cli.output import say, warn
from openfang.cli.parser import Args, Parser
from openfang.cli.results import exit_code, how_to_answer
from openfang.client import Client, Failed

MAX_PIPED_BYTES = 1_000_000


def chat_command(parser: Parser) -> None:
    parser.runs(_chat).add_argument("hand", nargs="?", default="browser", metavar="HAND")
    parser.add_argument("-m", "--message", action="append", help="send this and exit; may be repeated")
    parser.add_argument("--session", default="default", metavar="NAME", help="which conversation to go on with")
    parser.add_argument("--profile", default="default", metavar="NAME", help="whose cookies and logins to use")
    parser.add_argument("--model", help="a litellm model name, or builtin")
    parser.add_argument("--plain", action="store_true", help="lines, even on a terminal")


def _chat(args: Args) -> int:
    chat = LineChat(Client(), args.session, args.hand, args.profile, args.model, quiet=args.json)
    if not args.message and not args.json and sys.stdin.isatty():
        if not args.plain and sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
            from openfang.tui.app import ChatApp

            ChatApp(chat.client, args.session, args.hand, args.profile, args.model).run()
            return 0
        last = chat.converse()
        results = [last] if last and last["status"] == "needs_human" else []
    else:
        results = chat.run_script(_messages(args))
    if args.json:
        print(json.dumps(results))
    elif results and results[-1]["status"] == "needs_human":
        say(how_to_answer(results[-1]))
    codes = [exit_code(result) for result in results]
    if codes and codes[-1] == 3:  # an earlier stop for a person has been answered since
        return 3
    return 1 if 1 in codes else 0


def _messages(args: Args) -> list[str]:
    messages: list[str] = args.message or split_messages(_piped_text())
    if not messages or not all(message.strip() for message in messages):
        raise Failed('The message is empty. Say what to do, as in: openfang chat browser -m "open example.com"', 2)
    return messages


def _piped_text() -> str:
    from openfang.system.text_files import decode, read_stream

    data = read_stream(sys.stdin.buffer, "The piped text", MAX_PIPED_BYTES, fix="Send fewer messages at a time.")
    if not (piped := decode(data, "The piped text")).is_unicode:
        warn(f"The piped text was read as {piped.encoding}. If its letters come out wrong, save it as UTF-8.")
    return piped.text
