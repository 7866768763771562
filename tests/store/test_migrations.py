from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from openfang.core.errors import OpenFangError, UserError
from openfang.host.store import Store, migrations
from openfang.host.store.database import Database, database_url, metadata


def test_migrations_build_exactly_the_declared_tables(store):
    def ours(name, kind, _parents):
        return kind != "table" or not name.startswith(("memories_fts", "procrastinate"))

    with store.database.engine.connect() as db:
        assert compare_metadata(MigrationContext.configure(db, opts={"include_name": ours}), metadata) == []


def test_each_migration_is_named_after_its_revision_in_rising_order():
    scripts = ScriptDirectory(Path(migrations.__file__).parent)
    revisions = [(Path(script.path).name.partition("_")[0], script.revision) for script in scripts.walk_revisions()]

    assert revisions == [(name, name) for name, _ in sorted(revisions, reverse=True)]


@pytest.mark.parametrize("kind", ["sqlite", pytest.param("postgresql", marks=pytest.mark.xdist_group("postgresql"))])
async def test_older_facts_are_found_without_accents_and_older_notices_open(kind, request, home):
    url = request.getfixturevalue("database_url") if kind == "postgresql" else None

    def fill(db):
        config = Config(attributes={"connection": db})
        config.set_main_option("script_location", str(Path(migrations.__file__).parent))
        command.upgrade(config, "0006")
        moment = "'2026-01-01 00:00:00.000000'"
        db.exec_driver_sql(f"INSERT INTO memories VALUES (7, 'browser', 'doctor', 'Müller', 'user', {moment})")
        db.exec_driver_sql(
            "INSERT INTO notices (kind, title, body, created_at, read, delivered_to, attempts) "
            f"VALUES ('news', 'Cheaper', '', {moment}, false, '[]', 1)"
        )

    home.make_private()
    older = Database(database_url(url, home))
    older.transact(fill, writing=True)
    older.engine.dispose()

    async with await Store.open(url, home) as store:
        assert [fact.value for fact in await store.memory.search("browser", "muller")] == ["Müller"]
        assert [(notice.title, notice.undelivered) for notice in await store.inbox.recent()] == [("Cheaper", [])]
        await store.memory.set("browser", "doctor", "Novák", "user")
        assert await store.memory.search("browser", "muller") == []


async def test_a_database_from_a_newer_version_is_refused(store, home):
    store.database.transact(lambda db: db.execute(sa.text("UPDATE alembic_version SET version_num='z'")), writing=True)
    with pytest.raises(UserError, match="newer OpenFang"):
        await Store.open(store.database.url.render_as_string(hide_password=False), home)


async def test_a_corrupt_database_is_named_and_left_alone(home):
    home.data.mkdir(parents=True)
    home.database.write_bytes(b"not a database" * 100)
    with pytest.raises(OpenFangError, match=r"hand\.db.*openfang restore"):
        await Store.open(None, home)
    assert home.database.read_bytes() == b"not a database" * 100
