"""Every notice, whether or not it could be delivered."""

from collections.abc import Collection, Sequence
from datetime import datetime

import sqlalchemy as sa

from openfang.core.data import now
from openfang.core.schedules import Notice, Undelivered
from openfang.host.store.database import Moment, Repository, metadata, reads, writes

notices = sa.Table(
    "notices",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("body", sa.Text, nullable=False),
    sa.Column("schedule_id", sa.Text),
    sa.Column("task_id", sa.Text),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("read", sa.Boolean, nullable=False),
    sa.Column("delivered_to", sa.JSON, nullable=False),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("undelivered", sa.JSON, nullable=False),
    sa.Column("deliver_at", Moment, index=True),  # null once delivered or given up
)
_notices = sa.select(*(notices.c[name] for name in Notice.model_fields))


def add_notice(db: sa.Connection, notice: Notice) -> None:
    db.execute(notices.insert().values(**notice.model_dump(exclude={"id"}), deliver_at=notice.created_at))


class Inbox(Repository):
    @writes
    def add(self, db: sa.Connection, notice: Notice) -> None:
        add_notice(db, notice)

    @reads
    def recent(self, db: sa.Connection, *, unread: bool = False, limit: int = 50) -> list[Notice]:
        """Newest first."""
        query = _notices.where(~notices.c.read) if unread else _notices
        return [Notice(**row) for row in db.execute(query.order_by(notices.c.id.desc()).limit(limit)).mappings()]

    @reads
    def count(self, db: sa.Connection, *, unread: bool = False) -> int:
        query = sa.select(sa.func.count()).select_from(notices)
        return db.scalar(query.where(~notices.c.read) if unread else query) or 0

    @writes
    def mark_read(self, db: sa.Connection, ids: Collection[int]) -> None:
        if ids:  # one statement each, since a database takes only so many values in one
            marking = notices.update().where(notices.c.id == sa.bindparam("shown")).values(read=True)
            db.execute(marking, [{"shown": each} for each in ids])

    @writes
    def mark_read_up_to(self, db: sa.Connection, newest: int) -> None:
        db.execute(notices.update().where(notices.c.id <= newest, ~notices.c.read).values(read=True))

    @writes
    def take_due(self, db: sa.Connection, until: datetime, horizon: datetime) -> list[Notice]:
        """Those to deliver now. No other daemon takes them before `until`.

        A time beyond `horizon` was set by a clock that was ahead, so it counts as now.
        """
        is_due = (notices.c.deliver_at <= now()) | (notices.c.deliver_at > horizon)
        is_untried = (notices.c.attempts == 0) & (notices.c.deliver_at == notices.c.created_at)
        taking = notices.update().where(is_due | is_untried).values(deliver_at=until)
        taken = db.execute(taking.returning(*_notices.selected_columns)).mappings()
        return sorted((Notice(**row) for row in taken), key=lambda notice: notice.created_at)

    @writes
    def note_attempt(
        self, db: sa.Connection, notice: Notice, delivered_to: list[str], undelivered: Sequence[Undelivered]
    ) -> None:
        columns = {
            "delivered_to": delivered_to,
            "undelivered": [each.model_dump(mode="json") for each in undelivered],
            "attempts": notice.attempts + 1,
            "deliver_at": min((each.retry_at for each in undelivered if each.retry_at), default=None),
        }
        db.execute(notices.update().where(notices.c.id == notice.id).values(columns))

    @reads
    def next_delivery(self, db: sa.Connection) -> datetime | None:
        soonest: datetime | None = db.scalar(sa.select(sa.func.min(notices.c.deliver_at)))
        return soonest
