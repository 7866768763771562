"""Every row of one database into another, of either kind."""

import sqlalchemy as sa

from openfang.core.data import now
from openfang.host.store.approvals import approvals, submits
from openfang.host.store.bars import bars
from openfang.host.store.database import Database, metadata, upsert
from openfang.host.store.fleet import parcels, turns, workers

_CHUNK_ROWS = 1000
_LEDGER = (approvals, submits, bars)
_OF_WORKERS = (workers, turns, parcels)


def copy_rows(source: Database, target: Database) -> None:
    """Replace the target's rows with the source's of one moment. The ledger is only added to, so no payment is lost."""
    tables = [table for table in metadata.sorted_tables if table not in _OF_WORKERS]

    def copy(reading: sa.Connection, writing: sa.Connection) -> None:
        if not source.is_sqlite:
            reading.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            reading.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        for table in reversed(tables):
            if table not in _LEDGER:
                writing.execute(table.delete())
        for table in tables:
            rows = reading.execute(table.select().execution_options(yield_per=_CHUNK_ROWS)).mappings()
            for chunk in rows.partitions():
                writing.execute(upsert(writing, table).on_conflict_do_nothing(), [dict(row) for row in chunk])
            if not target.is_sqlite and (serial := table.autoincrement_column) is not None:
                sequence = sa.func.pg_get_serial_sequence(table.name, serial.name)
                writing.execute(sa.select(sa.func.setval(sequence, sa.func.max(serial))))

    target.transact(
        lambda writing: source.transact(lambda reading: copy(reading, writing), writing=False), writing=True
    )


def expire_questions(db: sa.Connection) -> None:
    """Expire every open question. One in a backup may have been answered and paid since."""
    moment = now()
    for row in db.execute(approvals.select().where(approvals.c.state.in_(("pending", "approved")))).all():
        body = row.approval | {"state": "pending", "expires_at": moment.isoformat()}
        db.execute(approvals.update().filter_by(id=row.id).values(state="pending", expires_at=moment, approval=body))
