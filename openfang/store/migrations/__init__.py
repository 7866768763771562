"""Brings a database of any earlier version up to this one."""

import threading
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from openfang.core.errors import UserError

_POSTGRESQL_LOCK = 0x0FA46
_alembic = threading.Lock()  # its context is a global


def upgrade(db: sa.Connection) -> None:
    if db.dialect.name == "postgresql":
        db.execute(sa.select(sa.func.pg_advisory_xact_lock(_POSTGRESQL_LOCK)))
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    try:
        with _alembic:
            command.upgrade(config, "head")
    except CommandError as error:
        raise UserError(f"The database was made by a newer OpenFang ({error}).", fix="Upgrade this one.") from None
