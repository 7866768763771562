"""The requests that the gate stopped, which a profile's pages may try to send again."""

from collections.abc import Collection, Mapping

import sqlalchemy as sa

from openfang.host.store.database import Repository, metadata, reads, upsert, writes

bars = sa.Table(
    "bars",
    metadata,
    sa.Column("profile", sa.Text, primary_key=True),
    sa.Column("mark", sa.Text, primary_key=True),  # a digest, so nothing that was typed is kept
    sa.Column("amount", sa.Text, nullable=False),
)


class StoredBars(Repository):
    @reads
    def of(self, db: sa.Connection, profile: str) -> dict[str, str]:
        return {row.mark: row.amount for row in db.execute(bars.select().filter_by(profile=profile))}

    @writes
    def change(self, db: sa.Connection, profile: str, added: Mapping[str, str], lifted: Collection[str]) -> None:
        db.execute(bars.delete().where(bars.c.profile == profile, bars.c.mark.in_([*added, *lifted])))
        for mark, amount in added.items():
            insert = upsert(db, bars).values(profile=profile, mark=mark, amount=amount)
            db.execute(insert.on_conflict_do_nothing())
