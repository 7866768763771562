"""How soon the chat shows a typed key, beside an empty Textual app. Needs a POSIX terminal.

python -m bench.chat_start
"""

import os
import pty
import select
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.cli import Cli

ROUNDS = 15
KEY = "§"
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static()

    def on_key(self, event):
        self.query_one(Static).update(event.character or "")

Empty().run()
"""


def seconds_to_echo(command, env):
    ours, theirs = pty.openpty()
    started, screen = time.perf_counter(), b""
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as process:
        while KEY.encode() not in screen.partition(b"\x1b[?1049h")[2]:
            if select.select([ours], [], [], 0.01)[0]:
                screen += os.read(ours, 65536)
            elif b"\x1b[?2004h" in screen:  # the terminal is in raw mode, so a key is no longer echoed by itself
                os.write(ours, KEY.encode())
        elapsed = time.perf_counter() - started
        process.kill()
    os.close(ours)
    os.close(theirs)
    return elapsed


with tempfile.TemporaryDirectory() as folder, Cli(Path(folder)) as cli:
    env = cli.env | {"OPENFANG_MODEL": "builtin", "TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
    cli("start", env=env)
    commands = (cli.command("chat", "browser"), [sys.executable, "-c", EMPTY_APP])
    pairs = [[seconds_to_echo(command, env) for command in commands] for _ in range(ROUNDS)]
chat, empty = map(statistics.median, zip(*pairs, strict=True))
print(f"chat {chat * 1000:.0f} ms, empty app {empty * 1000:.0f} ms, ratio {chat / empty:.2f}")
