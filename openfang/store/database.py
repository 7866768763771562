"""Connections, transactions off the event loop, and the column types that both databases keep whole."""

import asyncio
import functools
import sqlite3
from collections.abc import Callable, Coroutine
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from openfang.core.errors import OpenFangError, UserError

LOCK_WAIT_SECONDS = 15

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


class Database:
    def __init__(self, url: str | sa.URL) -> None:
        try:
            self.url = sa.make_url(url)
            is_sqlite = self.url.get_backend_name() == "sqlite"
            self.engine = sa.create_engine(self.url, hide_parameters=True, pool_pre_ping=not is_sqlite)
        except (sa.exc.ArgumentError, ValueError, ImportError) as error:
            raise UserError(f"OPENFANG_DATABASE_URL cannot be used: {error}.") from None
        if is_sqlite:
            sa.event.listen(self.engine, "connect", _prepare_sqlite)
            sa.event.listen(self.engine, "begin", _begin_sqlite)

    def transact(self, work: Callable[[sa.Connection], T], *, writing: bool) -> T:
        try:
            with self.engine.connect().execution_options(writing=writing) as db, db.begin():
                return work(db)
        except (sa.exc.IntegrityError, sa.exc.ProgrammingError):
            raise
        except sa.exc.DBAPIError as error:
            raise self._explain(error) from error

    def _explain(self, error: sa.exc.DBAPIError) -> StoreError:
        cause = str(error.orig).partition("\n")[0]
        fixes = {
            "locked": "Close the other program that has it open, and try again.",
            "full": "Free some disk space, and try again.",
            "malformed": "Move the file away, or run `openfang restore FILE`.",
            "not a database": "Move the file away, or run `openfang restore FILE`.",
        }
        fix = next((fix for sign, fix in fixes.items() if sign in cause), "")
        where = self.url.database if self.url.get_backend_name() == "sqlite" else self.url.render_as_string()
        return StoreError(f"The database {where} cannot be used: {cause}.", fix=fix)


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # we emit BEGIN ourselves
    for pragma in (f"busy_timeout={LOCK_WAIT_SECONDS * 1000}", "journal_mode=WAL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(db: sa.Connection) -> None:
    # A writer that does not lock up front loses read-then-write updates.
    db.exec_driver_sql("BEGIN IMMEDIATE" if db.get_execution_options().get("writing") else "BEGIN")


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
