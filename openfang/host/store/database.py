"""Connections, transactions off the event loop, and the column types that both databases keep whole."""

import asyncio
import contextlib
import functools
import sqlite3
import time
from collections.abc import Callable, Coroutine, Mapping
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from openfang.core.errors import OpenFangError, UserError
from openfang.system.home import Home

LOCK_WAIT_SECONDS = 15
# A process that freezes inside a transaction must not keep its locks.
POSTGRESQL_OPTIONS = {"connect_timeout": 10, "options": "-c idle_in_transaction_session_timeout=30s"}
INSTALL_WORKERS = "In OpenFang's folder, run `pip install '.[workers]'`."

metadata = sa.MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R", bound="Repository")


class StoreError(OpenFangError):
    """The database could not be reached, read or written."""


class DamagedDatabase(StoreError):
    pass


class Moment(sa.TypeDecorator[datetime]):
    """A time, stored as UTC because SQLite drops offsets."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Amount(sa.TypeDecorator[Decimal]):
    """Money, stored as text because SQLite would make it a float."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: Decimal | None, dialect: sa.Dialect) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Decimal | None:
        return None if value is None else Decimal(value)


def database_url(configured: str | None, home: Home) -> sa.URL:
    try:
        url = sa.make_url(configured or sa.URL.create("sqlite", database=str(home.database)))
    except (sa.exc.ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url and url.get_backend_name() == "sqlite":
        return url.set(drivername="sqlite")
    fix = "Write it as postgresql://user:password@host/name, or unset it."
    raise UserError("OPENFANG_DATABASE_URL names no PostgreSQL or SQLite database.", fix=fix)


def database_name(configured: str | None, home: Home) -> str:
    """Say where the database is, with no password."""
    return _name(database_url(configured, home))


def _name(url: sa.URL) -> str:
    plain = url.set(drivername="postgresql", query={})
    return str(url.database) if url.get_backend_name() == "sqlite" else plain.render_as_string()


class Database:
    def __init__(self, url: sa.URL) -> None:
        self.fence: Callable[[sa.Connection], None] | None = None  # runs before each write, and may raise
        self._was_reached = False
        self.url, self.name = url, _name(url)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        options = {} if self.is_sqlite else {"pool_pre_ping": True, "connect_args": POSTGRESQL_OPTIONS}
        try:
            self.engine = sa.create_engine(url, hide_parameters=True, **options)
        except ImportError as error:
            raise UserError(f"PostgreSQL needs {error.name}.", fix=INSTALL_WORKERS) from None
        if self.is_sqlite:
            sa.event.listen(self.engine, "connect", _prepare_sqlite)
            sa.event.listen(self.engine, "begin", _begin_sqlite)
        else:
            sa.event.listen(self.engine, "before_cursor_execute", _without_nul, retval=True)

    def transact(self, work: Callable[[sa.Connection], T], *, writing: bool) -> T:
        try:
            with self._connect().execution_options(writing=writing) as db, db.begin():
                if writing and self.fence:
                    self.fence(db)
                return work(db)
        except (sa.exc.IntegrityError, sa.exc.ProgrammingError):
            raise
        except sa.exc.DBAPIError as error:
            raise self._explain(error) from error

    def _connect(self) -> sa.Connection:
        """Waits for a server that is restarting, but not for one that was never there."""
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while self._was_reached and not self.is_sqlite and time.monotonic() < deadline:
            with contextlib.suppress(sa.exc.OperationalError):
                return self.engine.connect()
            time.sleep(0.25)
        connection = self.engine.connect()
        self._was_reached = True
        return connection

    def _explain(self, error: sa.exc.DBAPIError) -> StoreError:
        cause = str(error.orig).partition("\n")[0]
        message = f"The database {self.name} cannot be used: {cause}."
        if self.is_sqlite and ("malformed" in cause or "not a database" in cause):
            return DamagedDatabase(message, fix="Move the file away, or run `openfang restore FILE`.")
        fixes = {
            "locked": "Close the other program that has it open, and try again.",
            "full": "Free some disk space, and try again.",
            "I/O error": "Check that the disk has room, and try again.",
            "connection": "Check that PostgreSQL runs, and OPENFANG_DATABASE_URL.",
        }
        fix = next((fix for sign, fix in fixes.items() if sign in cause), "")
        return StoreError(message, fix=fix)


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # we emit BEGIN ourselves
    for pragma in (f"busy_timeout={LOCK_WAIT_SECONDS * 1000}", "journal_mode=WAL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(db: sa.Connection) -> None:
    # A writer that does not lock up front loses read-then-write updates.
    db.exec_driver_sql("BEGIN IMMEDIATE" if db.get_execution_options().get("writing") else "BEGIN")


def _without_nul(_db: object, _cursor: object, statement: str, parameters: Any, *_: object) -> tuple[str, Any]:
    """Take NULs out of text. A page may hold one, and PostgreSQL refuses it."""

    def cleaned(row: Mapping[str, Any]) -> dict[str, Any]:
        return {name: value.replace("\0", "") if isinstance(value, str) else value for name, value in row.items()}

    return statement, cleaned(parameters) if isinstance(parameters, Mapping) else [cleaned(row) for row in parameters]


class Repository:
    """One subject's queries. A method marked `@reads` or `@writes` is one transaction, and is awaited."""

    def __init__(self, database: Database) -> None:
        self.database = database


def _transaction(
    method: Callable[Concatenate[R, sa.Connection, P], T], writing: bool
) -> Callable[Concatenate[R, P], Coroutine[Any, Any, T]]:
    @functools.wraps(method)
    async def run(self: R, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.to_thread(
            self.database.transact, lambda db: method(self, db, *args, **kwargs), writing=writing
        )

    return run


def reads(method: Callable[Concatenate[R, sa.Connection, P], T]) -> Callable[Concatenate[R, P], Coroutine[Any, Any, T]]:
    return _transaction(method, writing=False)


def writes(
    method: Callable[Concatenate[R, sa.Connection, P], T],
) -> Callable[Concatenate[R, P], Coroutine[Any, Any, T]]:
    return _transaction(method, writing=True)


def upsert(db: sa.Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that has `on_conflict_do_update` and `on_conflict_do_nothing`."""
    return sqlite.insert(table) if db.dialect.name == "sqlite" else postgresql.insert(table)
