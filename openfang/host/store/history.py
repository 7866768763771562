"""Forgetting what is old. The ledger, memory, knowledge and the counters are never pruned."""

from datetime import datetime

import sqlalchemy as sa

from openfang.core.schedules import UNFINISHED
from openfang.host.store.database import Repository, writes
from openfang.host.store.events import events
from openfang.host.store.fleet import parcels
from openfang.host.store.inbox import notices
from openfang.host.store.schedules import runs
from openfang.host.store.tasks import tasks

BATCH_ROWS = 2000  # so that no other writer waits long


class OldHistory(Repository):
    @writes
    def forget(self, db: sa.Connection, before: datetime) -> int:
        """One batch of what ended before then. Gives the number of rows that went."""
        old = {
            tasks: (tasks.c.created_at < before)
            & (tasks.c.updated_at < before)
            & tasks.c.status.not_in(("running", "needs_human")),
            events: events.c.at < before,
            runs: (runs.c.due_at < before) & runs.c.status.not_in(UNFINISHED),
            notices: (notices.c.created_at < before) & notices.c.read & notices.c.deliver_at.is_(None),
            parcels: (parcels.c.stored_at < before) & ~parcels.c.lasting,
        }
        gone = 0
        for table, is_old in old.items():
            batch = sa.select(*table.primary_key).where(is_old).limit(BATCH_ROWS)
            gone += db.execute(table.delete().where(sa.tuple_(*table.primary_key).in_(batch))).rowcount
        return gone
