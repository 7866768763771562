"""A daemon on PostgreSQL, and workers that each have a home of their own, as on other machines."""

import contextlib
import itertools
import subprocess

from cryptography.fernet import Fernet

from openfang.system.files import write_atomically
from tests.support.waiting import eventually


class Fleet:
    def __init__(self, cli, database_url, lease_seconds):
        self.cli = cli
        self._settings = f"[workers]\nlease_seconds = {lease_seconds}\n"
        self._numbers = itertools.count()
        self._processes = []
        cli.env |= {"OPENFANG_DATABASE_URL": database_url, "OPENFANG_FLEET_KEY": Fernet.generate_key().decode()}
        write_atomically(cli.home.config_file, self._settings)

    def alive(self):
        return self.cli.client.get("/api/fleet")["workers"]

    def launch(self, concurrency=2):
        home = self.cli.folder / f"machine{next(self._numbers)}"
        write_atomically(home / "config.toml", self._settings)
        with (home / "log").open("w") as log:
            command = self.cli.command("worker", "--concurrency", concurrency)
            env = self.cli.env | {"OPENFANG_HOME": str(home)}
            worker = subprocess.Popen(command, env=env, stderr=log, start_new_session=True)
        self._processes.append(worker)
        return worker

    async def add(self, count=1, concurrency=2):
        """Returns once they take tasks."""
        workers = [self.launch(concurrency) for _ in range(count)]
        for worker in workers:
            await eventually(lambda pid=worker.pid: any(f"/{pid}/" in name for name in self.alive()), 90)
        return workers

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for worker in self._processes:
            worker.terminate()
        for worker in self._processes:
            with contextlib.suppress(subprocess.TimeoutExpired):
                worker.wait(20)
            worker.kill()
