"""A PostgreSQL cluster of our own, on a free loopback port."""

import getpass
import itertools
import shutil
import subprocess
import tempfile
from pathlib import Path

from openfang.system.ports import free_port


def find_programs():
    """The folder of PostgreSQL's server programs, or None."""
    found = max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None) or shutil.which("pg_ctl")
    return found and Path(found).resolve().parent


class Postgres:
    def __init__(self):
        self.port = free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="openfang-postgres-"))
        self._user = "postgres" if getpass.getuser() == "root" else None  # it refuses to run as root
        self._numbers = itertools.count()

    def __enter__(self):
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-D", "data", "-U", "openfang", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "fast")

    def new_database(self):
        name = f"hand{next(self._numbers)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "openfang", name)
        return f"postgresql://openfang@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        command = [find_programs() / program, *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)
