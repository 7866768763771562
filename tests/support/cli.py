"""The `openfang` command, run as a user runs it, in a home of its own."""

import json
import os
import subprocess
import sys

from openfang.client import Client
from openfang.host.config.main_file import set_value
from openfang.system.home import Home
from openfang.system.ports import free_port


class Cli:
    def __init__(self, folder, timeout=120, browser=None):
        self.timeout = timeout
        self.home = Home(folder / "home")
        self.folder = folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {**os.environ, "OPENFANG_HOME": str(self.home.root), "OPENFANG_PORT": str(self.port)}
        if browser:
            self.env["OPENFANG_BROWSER"] = browser

    @property
    def client(self):
        return Client(self.env)

    def command(self, *words):
        return [sys.executable, "-m", "openfang", *map(str, words)]

    def __call__(self, *words, stdin="", env=None):
        done = subprocess.run(
            self.command(*words),
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            env=self.env | (env or {}),
            cwd=self.folder,
            capture_output=True,
            timeout=self.timeout,
        )
        done.stdout, done.stderr = done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
        assert "Traceback" not in done.stdout + done.stderr, done.stderr
        return done

    def configure(self, key, value):
        """As `config set` does, without a process."""
        set_value(self.home, key, str(value))

    def json(self, *words, code=0, **options):
        done = self(*words, "--json", **options)
        assert done.returncode == code, done.stdout + done.stderr
        return json.loads(done.stdout)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.home.port_file.exists():
            self("stop")
