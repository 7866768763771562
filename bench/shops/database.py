"""SQL on a shop's database, through `mariadb`, `psql` or sqlite3, so that no driver is needed."""

import csv
import io
import os
import sqlite3
import subprocess
from contextlib import closing
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree


class Database:
    def __init__(self, dsn: str) -> None:
        self.dsn = dsn
        self.parts = urlsplit(dsn)

    def run(self, sql: str) -> list[list[str]]:
        """Run one statement and return its rows as text. NULL is the empty string."""
        match self.parts.scheme:
            case "mysql" | "mariadb":
                return self._mariadb(sql)
            case "postgresql":
                output = _client(["psql", "--no-psqlrc", "--quiet", "--csv", "--tuples-only", "-c", sql, self.dsn])
                return list(csv.reader(io.StringIO(output)))
            case "sqlite":
                return self._sqlite(sql)
        raise SystemExit(f"{self.dsn} must begin with mysql://, postgresql:// or sqlite://")

    def _mariadb(self, sql: str) -> list[list[str]]:
        parts = self.parts
        server = [f"--host={parts.hostname}", f"--port={parts.port or 3306}", f"--user={unquote(parts.username or '')}"]
        command = ["mariadb", *server, "--default-character-set=utf8mb4", "--xml", "-e", sql, parts.path.lstrip("/")]
        output = _client(command, MYSQL_PWD=unquote(parts.password or ""))
        if not output:
            return []
        return [[field.text or "" for field in row] for row in ElementTree.fromstring(output)]

    def _sqlite(self, sql: str) -> list[list[str]]:
        with closing(sqlite3.connect(f"file:{self.parts.path}?mode=rw", uri=True)) as connection, connection:
            return [["" if value is None else str(value) for value in row] for row in connection.execute(sql)]


def _client(command: list[str], **env: str) -> str:
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{command[0]}: {done.stderr.strip()}")
    return done.stdout
