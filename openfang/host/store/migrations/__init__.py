"""Brings a database of any earlier version up to this one."""

import threading
from pathlib import Path

import sqlalchemy as sa

from openfang.core.errors import UserError

_FOLDER = Path(__file__).parent
_POSTGRESQL_LOCK = 0x0FA46
_alembic = threading.Lock()  # its context is a global


def upgrade(db: sa.Connection) -> None:
    if db.dialect.name == "postgresql":
        db.execute(sa.select(sa.func.pg_advisory_xact_lock(_POSTGRESQL_LOCK)))
    if not _is_current(db):
        _migrate(db)


def _is_current(db: sa.Connection) -> bool:
    """A migration's file name begins with its revision."""
    newest = max(path.name.partition("_")[0] for path in _FOLDER.glob("versions/*.py"))
    is_versioned = sa.inspect(db).has_table("alembic_version")
    return is_versioned and db.scalar(sa.text("SELECT version_num FROM alembic_version")) == newest


def _migrate(db: sa.Connection) -> None:
    from alembic import command  # slow to import, and most starts have nothing to migrate
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    try:
        with _alembic:
            command.upgrade(config, "head")
    except CommandError as error:
        raise UserError(f"The database was made by a newer OpenFang ({error}).", fix="Upgrade this one.") from None
