"""Schedules, and one row for each time that one was due."""

from collections.abc import Callable, Sequence
from datetime import datetime

import sqlalchemy as sa

from openfang.core.errors import NotFoundError
from openfang.core.schedules import UNFINISHED, Notice, Run, Schedule, ValueRead
from openfang.host.store.database import Moment, Repository, metadata, reads, upsert, writes
from openfang.host.store.inbox import add_notice

schedules = sa.Table(
    "schedules",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("schedule", sa.JSON, nullable=False),
    sa.Column("created_at", Moment, nullable=False),
)
runs = sa.Table(
    "schedule_runs",
    metadata,
    sa.Column("schedule_id", sa.ForeignKey("schedules.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("due_at", Moment, primary_key=True),
    sa.Column("status", sa.Text, nullable=False, index=True),
    sa.Column("run", sa.JSON, nullable=False),
)

_COULD_NOT_JUDGE = runs.c.status.in_(("unknown", "retrying"))
_TASK_ID = runs.c.run["task_id"].as_string()
unjudged_tasks = sa.select(_TASK_ID).where(_COULD_NOT_JUDGE, _TASK_ID.is_not(None))

# Given a schedule and its unfinished run: the schedule as it is to be, the runs to store, and the notices to send.
Change = Callable[[Schedule, Run | None], tuple[Schedule, Sequence[Run], Sequence[Notice]]]


class Schedules(Repository):
    @writes
    def add(self, db: sa.Connection, schedule: Schedule) -> None:
        body = schedule.model_dump(mode="json")
        db.execute(schedules.insert().values(id=schedule.id, schedule=body, created_at=schedule.created_at))

    @writes
    def change(self, db: sa.Connection, schedule_id: str, change: Change) -> tuple[Schedule, Sequence[Run]]:
        """All or nothing, and one caller at a time however many daemons share the database."""
        before = _schedule(db, schedules.select().with_for_update(), schedule_id)
        schedule, changed, notices = change(before, _unfinished_run(db, schedule_id))
        if schedule != before:
            body = schedule.model_dump(mode="json")
            db.execute(schedules.update().where(schedules.c.id == schedule_id).values(schedule=body))
        for run in changed:
            columns = {"status": run.status, "run": run.model_dump(mode="json")}
            insert = upsert(db, runs).values(schedule_id=schedule_id, due_at=run.due_at, **columns)
            db.execute(insert.on_conflict_do_update(index_elements=["schedule_id", "due_at"], set_=columns))
        for notice in notices:
            add_notice(db, notice)
        return schedule, changed

    @writes
    def delete(self, db: sa.Connection, schedule_id: str) -> Run | None:
        """Returns the run that had not ended."""
        _schedule(db, schedules.select().with_for_update(), schedule_id)
        unfinished = _unfinished_run(db, schedule_id)
        db.execute(schedules.delete().where(schedules.c.id == schedule_id))
        return unfinished

    @reads
    def get(self, db: sa.Connection, schedule_id: str) -> Schedule:
        return _schedule(db, schedules.select(), schedule_id)

    @reads
    def all(self, db: sa.Connection) -> list[Schedule]:
        stored = db.scalars(sa.select(schedules.c.schedule).order_by(schedules.c.created_at))
        return [Schedule.model_validate(schedule) for schedule in stored]

    @reads
    def runs(self, db: sa.Connection, schedule_id: str, limit: int = 50) -> list[Run]:
        """Newest first."""
        _schedule(db, schedules.select(), schedule_id)
        return _runs(
            db, runs.select().where(runs.c.schedule_id == schedule_id).order_by(runs.c.due_at.desc()).limit(limit)
        )

    @reads
    def last_runs(self, db: sa.Connection) -> dict[str, Run]:
        """The newest run of each schedule that has one, by the schedule's id."""
        others = runs.alias()
        newest = sa.select(sa.func.max(others.c.due_at)).where(others.c.schedule_id == schedules.c.id).scalar_subquery()
        pairs = sa.select(schedules.c.id, newest)
        query = runs.select().where(sa.tuple_(runs.c.schedule_id, runs.c.due_at).in_(pairs))
        return {run.schedule_id: run for run in _runs(db, query)}

    @reads
    def values_read(self, db: sa.Connection, schedule_id: str) -> list[tuple[datetime, ValueRead]]:
        """Oldest first."""
        query = sa.select(runs.c.due_at, runs.c.run["value"]).where(runs.c.schedule_id == schedule_id)
        return [(at, ValueRead(**value)) for at, value in db.execute(query.order_by(runs.c.due_at)) if value]

    @reads
    def unjudged_run(self, db: sa.Connection, task_id: str) -> Run | None:
        """The run of that task, if its watch could not judge what the task read."""
        return next(iter(_runs(db, runs.select().where(_COULD_NOT_JUDGE, task_id == _TASK_ID))), None)

    @reads
    def latest_state(self, db: sa.Connection, run: Run) -> Run | None:
        """Return the run as it is stored now, or None once its schedule is deleted."""
        query = runs.select().where(runs.c.schedule_id == run.schedule_id, runs.c.due_at == run.due_at)
        return next(iter(_runs(db, query)), None)

    @reads
    def unfinished_runs(self, db: sa.Connection) -> list[Run]:
        return _runs(db, runs.select().where(runs.c.status.in_(UNFINISHED)))


def _schedule(db: sa.Connection, query: "sa.Select[*tuple[object, ...]]", schedule_id: str) -> Schedule:
    if row := db.execute(query.where(schedules.c.id == schedule_id)).first():
        return Schedule.model_validate(row.schedule)
    raise NotFoundError(f"There is no schedule {schedule_id!r}.", fix="See `openfang cron list`.")


def _unfinished_run(db: sa.Connection, schedule_id: str) -> Run | None:
    query = runs.select().where(runs.c.schedule_id == schedule_id, runs.c.status.in_(UNFINISHED))
    return next(iter(_runs(db, query)), None)


def _runs(db: sa.Connection, query: sa.Executable) -> list[Run]:
    return [Run.model_validate(row.run) for row in db.execute(query)]
