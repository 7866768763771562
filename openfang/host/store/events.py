"""The event log, and the daily counters that are summed from it as it is written."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime

import sqlalchemy as sa

from openfang.core.data import Data, Json
from openfang.core.events import Event, ModelCalled, PageVisited, ScreenshotTaken, TaskStopped, UserSaid
from openfang.host.store.database import Moment, Repository, metadata, reads, upsert, writes
from openfang.host.store.json_fields import field_of

events = sa.Table(
    "events",
    metadata,
    sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
    sa.Column("task_id", sa.Text, index=True),
    sa.Column("at", Moment, nullable=False, index=True),
    sa.Column("event", sa.JSON, nullable=False),
)
# Kept apart from the log, so that totals outlive its pruning and cost the same at any size.
counters = sa.Table(
    "counters",
    metadata,
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.BigInteger, nullable=False),
)

COUNTERS = (
    "pages_visited",
    "tasks_completed",
    "screenshots_taken",
    "tasks_failed",
    "model_calls",
    "model_calls_saved",
    "input_tokens",
    "output_tokens",
    "cost_microusd",
)


class Logged(Data, frozen=True):
    task_id: str | None
    at: datetime
    event: Event


class Events(Repository):
    @writes
    def append(self, db: sa.Connection, batch: Sequence[Logged]) -> None:
        rows = [{"task_id": e.task_id, "at": e.at, "event": e.event.model_dump(mode="json")} for e in batch]
        db.execute(events.insert(), rows)
        added: Counter[tuple[date, str]] = Counter()
        for logged in batch:
            for name, value in _counts(logged.event):
                added[logged.at.date(), name] += value
        for (day, name), value in sorted(added.items()):
            insert = upsert(db, counters).values(day=day, name=name, value=value)
            total = {"value": counters.c.value + value}
            db.execute(insert.on_conflict_do_update(index_elements=["day", "name"], set_=total))

    @reads
    def of_task(self, db: sa.Connection, task_id: str) -> list[Logged]:
        rows = db.execute(events.select().where(events.c.task_id == task_id).order_by(events.c.id))
        return [Logged(task_id=row.task_id, at=row.at, event=row.event) for row in rows]

    @reads
    def dialogue(self, db: sa.Connection, task_id: str) -> list[UserSaid | TaskStopped]:
        """A task's stops for a person, and what they said to it."""
        is_said = field_of(db, events.c.event, "type") == "said"
        is_pause = field_of(db, events.c.event, "result", "status") == "needs_human"
        query = sa.select(events.c.event).where(events.c.task_id == task_id, is_said | is_pause)
        found = db.scalars(query.order_by(events.c.id))
        return [UserSaid(**each) if each["type"] == "said" else TaskStopped(**each) for each in found]

    @reads
    def last_progress(self, db: sa.Connection, task_id: str) -> str | None:
        found = _last(db, task_id, field_of(db, events.c.event, "type") == "progress")
        return found["text"] if found else None

    @reads
    def last_screenshot_step(self, db: sa.Connection, task_id: str) -> int | None:
        found = _last(db, task_id, field_of(db, events.c.event, "step", "screenshot").is_not(None))
        return found["step"]["step"] if found else None

    @reads
    def last_id(self, db: sa.Connection) -> int:
        return db.scalar(sa.select(sa.func.max(events.c.id))) or 0

    @reads
    def after(self, db: sa.Connection, seen: Mapping[str, int]) -> dict[int, Logged]:
        """By id: each task's events that follow the id which was last seen of it."""
        query = events.select().where(events.c.task_id.in_(seen), events.c.id > min(seen.values()))
        rows = (row for row in db.execute(query.order_by(events.c.id)) if row.id > seen[row.task_id])
        return {row.id: Logged(task_id=row.task_id, at=row.at, event=row.event) for row in rows}

    @reads
    def totals(self, db: sa.Connection, since: date = date.min) -> dict[str, int]:
        query = sa.select(counters.c.name, sa.func.sum(counters.c.value)).where(counters.c.day >= since)
        sums = {name: int(total) for name, total in db.execute(query.group_by(counters.c.name))}
        return dict.fromkeys(COUNTERS, 0) | sums

    @reads
    def daily(self, db: sa.Connection, since: date) -> dict[date, dict[str, int]]:
        """The counters of each UTC day on which something happened."""
        days: dict[date, dict[str, int]] = {}
        for day, name, value in db.execute(counters.select().where(counters.c.day >= since).order_by(counters.c.day)):
            days.setdefault(day, dict.fromkeys(COUNTERS, 0))[name] = value
        return days


def _last(db: sa.Connection, task_id: str, condition: sa.ColumnElement[bool]) -> Json | None:
    query = sa.select(events.c.event).where(events.c.task_id == task_id, condition)
    found: Json | None = db.scalar(query.order_by(events.c.id.desc()).limit(1))
    return found


def _counts(event: Event) -> Iterator[tuple[str, int]]:
    match event:
        case PageVisited():
            yield "pages_visited", 1
        case ScreenshotTaken():
            yield "screenshots_taken", 1
        case ModelCalled(call=usage):
            yield "model_calls", usage.model_calls
            yield "input_tokens", usage.input_tokens
            yield "output_tokens", usage.output_tokens
            yield "cost_microusd", round((usage.cost_usd or 0) * 1e6)
        case TaskStopped(result=result) if result.ok:
            yield "tasks_completed", 1
            yield "model_calls_saved", result.model_calls_saved
        case TaskStopped(result=result) if result.status not in ("needs_human", "cancelled"):
            yield "tasks_failed", 1
