"""What workers share: their leases, their turns at a site, and parcels of bytes. Only PostgreSQL has workers."""

from collections.abc import Collection
from datetime import timedelta
from pathlib import PureWindowsPath

import sqlalchemy as sa

from openfang.core.data import now
from openfang.host.store.database import Moment, Repository, StoreError, metadata, reads, upsert, writes

workers = sa.Table(
    "workers",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("slots", sa.Integer, nullable=False),
    sa.Column("busy_with", sa.JSON, nullable=False),  # task ids
    sa.Column("expires_at", Moment, nullable=False),
)
turns = sa.Table(
    "site_turns",
    metadata,
    sa.Column("site", sa.Text, primary_key=True),
    sa.Column("task_id", sa.Text, primary_key=True),
    sa.Column("worker", sa.ForeignKey("workers.name", ondelete="CASCADE"), nullable=False),
)
parcels = sa.Table(
    "parcels",
    metadata,
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("content", sa.LargeBinary, nullable=False),
    sa.Column("lasting", sa.Boolean, nullable=False),
    sa.Column("stored_at", Moment, nullable=False, index=True),
)

PICTURE = "picture"  # a kind of parcel
_TURNS_LOCK = 0x0F_A6_02
# Leases go by the database's clock, so the machines' clocks need not agree.
_NOW = sa.func.timezone("UTC", sa.func.now())


def picture_name(path: str) -> str:
    """The same on every machine, whichever slash it uses."""
    return PureWindowsPath(path).name


class LeaseLost(StoreError):
    """This worker was given up for dead, and its tasks belong to others."""


class Workers(Repository):
    @writes
    def join(self, db: sa.Connection, name: str, slots: int, lease: timedelta) -> None:
        """From here on, this process can write only while it has its lease."""

        def fence(db: sa.Connection) -> None:
            # The lock keeps a sweep from ending the lease between this check and the commit.
            mine = workers.select().where(workers.c.name == name).with_for_update(read=True, key_share=True)
            if not db.execute(mine).first():
                raise LeaseLost("This worker was silent for too long, and others have taken its tasks.")

        db.execute(workers.insert().values(name=name, slots=slots, busy_with=[], expires_at=_NOW + lease))
        self.database.fence = fence

    @writes
    def renew(self, db: sa.Connection, name: str, lease: timedelta, busy_with: list[str]) -> None:
        db.execute(workers.update().where(workers.c.name == name).values(busy_with=busy_with, expires_at=_NOW + lease))

    @writes
    def leave(self, db: sa.Connection, name: str) -> None:
        db.execute(workers.delete().where(workers.c.name == name))

    @writes
    def expire(self, db: sa.Connection, lease: timedelta) -> dict[str, list[str]]:
        """Ends the leases that have run out. Gives the workers that are left, with their tasks."""
        could_renew = sa.func.pg_postmaster_start_time() < sa.func.now() - lease  # nobody can while it is down
        overdue = sa.select(workers.c.name).where(workers.c.expires_at < _NOW, could_renew)
        db.execute(workers.delete().where(workers.c.name.in_(overdue.with_for_update(skip_locked=True))))
        return {row.name: row.busy_with for row in db.execute(workers.select())}

    @reads
    def alive(self, db: sa.Connection) -> dict[str, int]:
        """How many tasks each runs at once."""
        if db.dialect.name != "postgresql":
            return {}
        return {row.name: row.slots for row in db.execute(workers.select().where(workers.c.expires_at >= _NOW))}

    @writes
    def take_turn(self, db: sa.Connection, worker: str, task_id: str, sites: Collection[str], limit: int) -> bool:
        """At all of these sites, or at none if one of them has `limit` tasks already."""
        db.execute(sa.select(sa.func.pg_advisory_xact_lock(_TURNS_LOCK)))
        db.execute(turns.delete().where(turns.c.task_id == task_id))
        busy = sa.select(turns.c.site).where(turns.c.site.in_(sites)).group_by(turns.c.site)
        if db.execute(busy.having(sa.func.count() >= limit)).first():
            return False
        for site in sites:
            db.execute(turns.insert().values(site=site, task_id=task_id, worker=worker))
        return True

    @writes
    def end_turn(self, db: sa.Connection, task_id: str) -> None:
        db.execute(turns.delete().where(turns.c.task_id == task_id))


class Parcels(Repository):
    @writes
    def put(self, db: sa.Connection, kind: str, name: str, content: bytes, *, lasting: bool = False) -> None:
        """Unless it is `lasting`, it is pruned with the rest of history."""
        columns = {"content": content, "lasting": lasting, "stored_at": now()}
        insert = upsert(db, parcels).values(kind=kind, name=name, **columns)
        db.execute(insert.on_conflict_do_update(index_elements=["kind", "name"], set_=columns))

    @writes
    def put_once(self, db: sa.Connection, kind: str, name: str, content: bytes) -> bytes:
        """Gives what the first caller put."""
        insert = upsert(db, parcels).values(kind=kind, name=name, content=content, lasting=True, stored_at=now())
        same = insert.on_conflict_do_update(index_elements=["kind", "name"], set_={"lasting": True})
        return bytes(db.execute(same.returning(parcels.c.content)).scalar_one())

    @writes
    def trim_pictures(self, db: sa.Connection, room: int, lasting: Collection[str]) -> None:
        """To that many bytes, keeping the newest. Those named as `lasting` stay, and take none of the room."""
        is_picture, is_named = parcels.c.kind == PICTURE, parcels.c.name.in_(lasting)
        db.execute(parcels.update().where(is_picture, parcels.c.lasting != is_named).values(lasting=is_named))
        so_far = sa.func.sum(sa.func.length(parcels.c.content)).over(order_by=parcels.c.stored_at.desc())
        sizes = sa.select(parcels.c.name, so_far.label("so_far")).where(is_picture, ~parcels.c.lasting).subquery()
        surplus = sa.select(sizes.c.name).where(sizes.c.so_far > room)
        db.execute(parcels.delete().where(is_picture, parcels.c.name.in_(surplus)))

    @reads
    def get(self, db: sa.Connection, kind: str, name: str) -> bytes | None:
        content: bytes | None = db.scalar(sa.select(parcels.c.content).filter_by(kind=kind, name=name))
        return content

    @writes
    def take(self, db: sa.Connection, kind: str, names: Collection[str]) -> dict[str, bytes]:
        taking = parcels.delete().where(parcels.c.kind == kind, parcels.c.name.in_(names))
        return {row.name: row.content for row in db.execute(taking.returning(parcels.c.name, parcels.c.content))}
