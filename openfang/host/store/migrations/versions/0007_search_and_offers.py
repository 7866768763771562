"""Memory is searched without case and accents, a notice keeps why it was not delivered, and shops have a state."""

import sqlalchemy as sa
from alembic import op

from openfang.core.text import folded

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    _fold_memories()
    op.add_column("notices", sa.Column("undelivered", sa.JSON(), nullable=False, server_default="[]"))
    op.create_table(
        "offers",
        sa.Column("product", sa.Text(), nullable=False),
        sa.Column("shop", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("comparison", sa.Text(), nullable=False),
        sa.Column("site", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("product", "shop", name=op.f("pk_offers")),
    )


def _fold_memories() -> None:
    db = op.get_bind()
    is_sqlite = db.dialect.name == "sqlite"
    if is_sqlite:
        for trigger in ("added", "deleted", "updated"):
            op.execute(f"DROP TRIGGER memories_{trigger}")
        op.execute("DROP TABLE memories_fts")
    op.add_column("memories", sa.Column("folded", sa.Text(), nullable=False, server_default=""))
    facts = db.execute(sa.text("SELECT id, key, value FROM memories")).all()
    if facts:
        rows = [{"id": fact.id, "folded": folded(f"{fact.key} {fact.value}")} for fact in facts]
        db.execute(sa.text("UPDATE memories SET folded = :folded WHERE id = :id"), rows)
    if is_sqlite:
        _index_memories()


def _index_memories() -> None:
    """A batch alter of `memories` silently drops these triggers: create them again after one."""
    add = "INSERT INTO memories_fts(rowid, folded) VALUES (new.id, new.folded);"
    drop = "INSERT INTO memories_fts(memories_fts, rowid, folded) VALUES ('delete', old.id, old.folded);"
    op.execute(
        "CREATE VIRTUAL TABLE memories_fts USING fts5(folded, content=memories, content_rowid=id, tokenize=trigram)"
    )
    op.execute("INSERT INTO memories_fts(memories_fts) VALUES ('rebuild')")
    op.execute(f"CREATE TRIGGER memories_added AFTER INSERT ON memories BEGIN {add} END")
    op.execute(f"CREATE TRIGGER memories_deleted AFTER DELETE ON memories BEGIN {drop} END")
    op.execute(f"CREATE TRIGGER memories_updated AFTER UPDATE ON memories BEGIN {drop} {add} END")
