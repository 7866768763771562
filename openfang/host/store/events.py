"""The event log, and the daily counters that are summed from it as it is written."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime

import sqlalchemy as sa

from openfang.core.data import Data, Json
from openfang.core.events import Event, ModelCalled, PageVisited, ScreenshotTaken, TaskStopped, UserSaid
from openfang.host.store.database import Moment, Repository, metadata, reads, upsert, writes
from openfang.host.store.json_fields import field_of
from openfang.host.store.tasks import tasks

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

# A row "NAME" counts for all hands, and "HAND/NAME" for one. The rest, with direct commands, is the first hand's.
FIRST_HAND = "browser"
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
        counted = [(logged, name, value) for logged in batch for name, value in _counts(logged.event)]
        hands = _hands_of(db, {logged.task_id for logged, _, _ in counted if logged.task_id})
        for logged, name, value in counted:
            added[logged.at.date(), name] += value
            if (hand := hands.get(logged.task_id, FIRST_HAND)) != FIRST_HAND:
                added[logged.at.date(), f"{hand}/{name}"] += value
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
    def totals(self, db: sa.Connection, since: date = date.min, hand: str | None = None) -> dict[str, int]:
        """The counters of one hand, or of all."""
        query = sa.select(counters.c.name, sa.func.sum(counters.c.value)).where(counters.c.day >= since)
        return _share_of(hand, {name: int(total) for name, total in db.execute(query.group_by(counters.c.name))})

    @reads
    def daily(self, db: sa.Connection, since: date, hand: str | None = None) -> dict[date, dict[str, int]]:
        """The counters of each UTC day on which something happened."""
        days: dict[date, dict[str, int]] = {}
        for day, name, value in db.execute(counters.select().where(counters.c.day >= since).order_by(counters.c.day)):
            days.setdefault(day, {})[name] = value
        return {day: _share_of(hand, stored) for day, stored in days.items()}


def _hands_of(db: sa.Connection, task_ids: set[str]) -> dict[str | None, str]:
    if not task_ids:
        return {}
    query = sa.select(tasks.c.id, field_of(db, tasks.c.spec, "hand")).where(tasks.c.id.in_(task_ids))
    return {task_id: hand for task_id, hand in db.execute(query) if hand}


def _share_of(hand: str | None, stored: Mapping[str, int]) -> dict[str, int]:
    def share(name: str) -> int:
        if hand is None:
            return stored.get(name, 0)
        if hand != FIRST_HAND:
            return stored.get(f"{hand}/{name}", 0)
        return stored.get(name, 0) - sum(value for key, value in stored.items() if key.endswith(f"/{name}"))

    return {name: share(name) for name in COUNTERS}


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
