"""Asking for one field of a JSON column, in either database."""

from typing import Any

import sqlalchemy as sa


def field_of(db: sa.Connection, column: sa.ColumnElement[Any], *path: str) -> sa.ColumnElement[str]:
    """Select a JSON field as text. Use it for a name or an id: in PostgreSQL, emoji in it become spaces.

    PostgreSQL stores a document that holds a NUL or half a surrogate pair, but will not read a field of it.
    """
    if db.dialect.name == "postgresql":
        text = sa.func.regexp_replace(sa.cast(column, sa.Text), r"\\u(0000|d[89a-f]..)", r"\\u0020", "gi")
        column = sa.cast(text, sa.JSON)
    field: sa.ColumnElement[str] = column[path].as_string()
    return field
