"""The chat in line mode: on a plain terminal, or from a pipe."""

import contextlib
import sys
from collections.abc import Iterable
from dataclasses import dataclass

from openfang.cli.output import say, warn
from openfang.cli.results import Narrator, notices_text
from openfang.client import Client, Failed, Json, quote
from openfang.core.answers import is_answer_to_approval

BUILTIN_HINT = (
    "The built-in planner can open, read, search, compare, fill forms, shop and schedule.\n"
    "For anything else, set a provider's API key or OPENFANG_MODEL; `openfang doctor` checks it."
)


def split_messages(text: str) -> list[str]:
    """Split piped text at each `---` on a line of its own. A lone answer to an approval is a message too."""
    messages: list[list[str]] = [[]]
    for line in text.splitlines():
        if line.strip() == "---":
            messages.append([])
        elif line.strip() and is_answer_to_approval(line):
            messages += [[line], []]
        else:
            messages[-1].append(line)
    return [message for lines in messages if (message := "\n".join(lines).strip())]


@dataclass
class LineChat:
    client: Client
    session: str = "default"
    hand: str = "browser"
    profile: str = "default"
    model: str | None = None
    quiet: bool = False

    def open(self) -> Json | None:
        """Say which model answers. Gives the result of the task that still waits, if one does."""
        opening = self.client.get(f"/api/sessions/{quote(self.session)}", hand=self.hand)
        if not self.quiet:
            warn(f"Model: {self.model}" if self.model else f"Model: {opening['model']} ({opening['model_reason']})")
            if sys.stdin.isatty() and (self.model or opening["model"]) == "builtin":
                warn(BUILTIN_HINT)
            notices, has_more = self.client.get_list("/api/inbox", unread=True)
            if notices:
                say(f"Since you were last here:\n\n{notices_text(notices)}\n")
                self.client.post("/api/inbox/read", [notice["id"] for notice in notices])
            if has_more:
                warn("Older notices wait too: see `openfang inbox --unread`.")
        waiting: Json | None = opening["waiting"]
        return waiting

    def send(self, text: str, seen: Json | None) -> Json:
        """Send a message, and print its task. `seen` is the last result that the person had read when they wrote it."""
        shown = seen["approval"]["id"] if seen and seen.get("needHuman") == "payment" else None
        body = {"text": text, "hand": self.hand, "profile": self.profile, "model": self.model, "shown": shown}
        events = self.client.stream("POST", f"/api/sessions/{quote(self.session)}/messages", body)
        return Narrator(f"{self.hand.title()} Hand", quiet=self.quiet, channel="chat").follow(self.client, events)

    def run_script(self, messages: Iterable[str]) -> list[Json]:
        """Send messages that were all written beforehand, and so can have seen only what was already waiting."""
        waiting, results = self.open(), []
        for message in messages:
            results.append(result := self.send(message, waiting))
            if result["status"] == "cancelled":
                break
            if not self.quiet:
                say()
        return results

    def converse(self) -> Json | None:
        if waiting := self.open():
            say(f"\n{waiting['answer']}")
        return self.take_turns(waiting)

    def take_turns(self, last: Json | None) -> Json | None:
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  (gives input() history and editing)
        while True:
            if last and last.get("needHuman") == "payment":
                _discard_typed_ahead()
            try:
                text = input("\n> ")
            except (EOFError, KeyboardInterrupt):
                say()
                return last
            if text.strip().lower() in ("exit", "quit", "/exit", "/quit"):
                return last
            try:
                last = self.send(text, last) if text.strip() else last
            except Failed as failed:
                warn(f"Error: {failed}")


def _discard_typed_ahead() -> None:
    """Drop the keys that were pressed before a question was on the screen, so that they cannot answer it."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)
