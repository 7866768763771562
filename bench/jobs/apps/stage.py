"""Where one application runs: a folder, a port on loopback, and OpenFang's workspace beside it."""

import asyncio
import contextlib
import os
import socket
import sqlite3
import subprocess

import httpx
from PIL import Image

from tests.support.waiting import eventually


class Stage:
    def __init__(self, folder, home, port, stack):
        self.folder = folder
        self.home = home
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.env = {**os.environ, "HOME": str(folder)}
        self._stack = stack

    def run(self, *command, stdin=""):
        options = {"cwd": self.folder, "env": self.env, "stdout": subprocess.PIPE, "text": True}
        return subprocess.run(list(map(str, command)), input=stdin, check=True, **options).stdout

    def serve(self, *command):
        if self._is_listening():
            raise SystemExit(f"Port {self.port} is taken: choose another with --port.")
        log = self._stack.enter_context((self.home.root.parent / "application.log").open("w"))
        server = subprocess.Popen(list(map(str, command)), cwd=self.folder, env=self.env, stdout=log, stderr=log)
        self._stack.enter_context(server)
        self._stack.callback(server.terminate)
        asyncio.run(eventually(self._is_listening, seconds=180))

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def client(self, path="", **options):
        client = httpx.Client(base_url=self.url + path, trust_env=False, timeout=180, **options)
        return self._stack.enter_context(client)

    def rows(self, database, query):
        with contextlib.closing(sqlite3.connect(self.folder / database)) as connection:
            return connection.execute(query).fetchall()

    def give_picture(self, name):
        Image.new("RGB", (320, 200), "teal").save(self.home.workspace / name)

    def downloaded(self, pattern):
        """The bytes of the newest such download; none if there is no such file."""
        files = sorted(self.home.downloads.rglob(pattern), key=os.path.getmtime)
        return files[-1].read_bytes() if files else b""
