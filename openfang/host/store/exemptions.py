"""The controls that a person has called no payment."""

import hashlib
import json
from collections.abc import Sequence

import sqlalchemy as sa

from openfang.core.approvals import Channel, Exemption, KeptExemption
from openfang.core.data import now
from openfang.core.errors import NotFoundError
from openfang.host.store.database import Moment, Repository, metadata, reads, upsert, writes

exemptions = sa.Table(
    "exemptions",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("origin", sa.Text, nullable=False),
    sa.Column("path", sa.Text, nullable=False),
    sa.Column("control", sa.Text, nullable=False),
    sa.Column("target", sa.Text, nullable=False),
    sa.Column("channel", sa.Text, nullable=False),
    sa.Column("created_at", Moment, nullable=False),
)


class Exemptions(Repository):
    @reads
    def covers(self, db: sa.Connection, exemption: Exemption) -> bool:
        return db.execute(exemptions.select().filter_by(**_columns(exemption))).first() is not None

    @writes
    def add(self, db: sa.Connection, exemption: Exemption, channel: Channel) -> None:
        """One that is kept already stays as it is."""
        insert = upsert(db, exemptions).values(**_columns(exemption), channel=channel, created_at=now())
        db.execute(insert.on_conflict_do_nothing())

    @writes
    def withdraw(self, db: sa.Connection, exemption_id: str) -> KeptExemption:
        row = db.execute(exemptions.delete().filter_by(id=exemption_id).returning(exemptions)).mappings().first()
        if row is None:
            raise NotFoundError(f"There is no exemption {exemption_id!r}.", fix="See `openfang approvals exemptions`.")
        return KeptExemption(**row)

    @reads
    def list(self, db: sa.Connection) -> Sequence[KeptExemption]:
        """Newest first."""
        rows = db.execute(exemptions.select().order_by(exemptions.c.created_at.desc())).mappings()
        return [KeptExemption(**row) for row in rows]


def _columns(exemption: Exemption) -> dict[str, str]:
    """The id is a digest of the rest, which can be longer than PostgreSQL allows a key to be."""
    fields = exemption.model_dump(include=set(Exemption.model_fields))
    return fields | {"id": hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()[:12]}
