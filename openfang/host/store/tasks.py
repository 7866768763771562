"""Tasks, their steps and their journals."""

from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa
from pydantic import Field

from openfang.core.approvals import ApprovalKind, ApprovalState
from openfang.core.conversation import Exchange, Step
from openfang.core.data import Data, now
from openfang.core.errors import Need, NotFoundError
from openfang.core.journal import Journal
from openfang.core.results import Status, TaskResult
from openfang.core.tasks import Task
from openfang.host.store.approvals import approvals
from openfang.host.store.database import Moment, Repository, metadata, reads, upsert, writes
from openfang.host.store.json_fields import field_of
from openfang.host.store.schedules import unjudged_tasks

tasks = sa.Table(
    "tasks",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("chat", sa.Text),
    sa.Column("request", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False, index=True),
    sa.Column("owner", sa.Text, nullable=False),  # the process that runs it
    sa.Column("spec", sa.JSON, nullable=False),
    sa.Column("conversation", sa.JSON, nullable=False),  # less its steps
    sa.Column("result", sa.JSON, nullable=False),  # less its trace, which is in the journal
    sa.Column("created_at", Moment, nullable=False, index=True),
    sa.Column("updated_at", Moment, nullable=False),
    sa.Index(None, "chat", "created_at"),
)
steps = sa.Table(
    "steps",
    metadata,
    sa.Column("task_id", sa.Text, sa.ForeignKey("tasks.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("step", sa.JSON, nullable=False),
)
journal = sa.Table(
    "journal",
    metadata,
    sa.Column("task_id", sa.Text, sa.ForeignKey("tasks.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("entry", sa.JSON, nullable=False),
)


class TaskRow(Data, frozen=True):
    """A task in a list."""

    id: str
    chat: str | None
    request: str
    status: Status
    created_at: datetime


class ListedTask(TaskRow, frozen=True):
    """With what it waits for, and its last approval as the ledger has it now."""

    need_human: Need | None = Field(serialization_alias="needHuman")
    approval_kind: ApprovalKind | None
    approval_state: ApprovalState | None
    unjudged: bool  # it is a watch's run, which could not judge what it read


class Standing(Data, frozen=True):
    status: Status
    owner: str
    updated_at: datetime


class ChatRow(Data, frozen=True):
    name: str
    messages: int
    last_message: str
    updated_at: datetime


class Tasks(Repository):
    @writes
    def add(self, db: sa.Connection, task: Task, owner: str) -> None:
        db.execute(
            tasks.insert().values(
                id=task.id,
                chat=task.spec.chat,
                request=task.spec.request,
                owner=owner,
                spec=task.spec.model_dump(mode="json"),
                created_at=task.created_at,
                **_changing_columns(task),
            )
        )
        _add_entries(db, task)

    @writes
    def save(self, db: sa.Connection, task: Task) -> None:
        """Store the task's state, new entries and last two steps; earlier steps never change."""
        _add_entries(db, task)
        db.execute(tasks.update().where(tasks.c.id == task.id).values(_changing_columns(task)))
        for number, step in list(enumerate(task.conversation.steps))[-2:]:
            body = step.model_dump(mode="json")
            insert = upsert(db, steps).values(task_id=task.id, number=number, step=body)
            db.execute(insert.on_conflict_do_update(index_elements=["task_id", "number"], set_={"step": body}))

    @writes
    def claim(self, db: sa.Connection, task_id: str, owner: str, statuses: Collection[Status]) -> bool:
        """Mark a stopped task as running. Of two callers, one gets True."""
        stopped = (tasks.c.id == task_id) & tasks.c.status.in_(statuses)
        return db.execute(tasks.update().where(stopped).values(status="running", owner=owner)).rowcount == 1

    @writes
    def hand_over(self, db: sa.Connection, task_id: str, owner: str, to: str) -> bool:
        """Give a running task another owner. Return False if it is not running with the old one."""
        theirs = (tasks.c.id == task_id) & (tasks.c.status == "running") & (tasks.c.owner == owner)
        return db.execute(tasks.update().where(theirs).values(owner=to)).rowcount == 1

    @writes
    def rewind(self, db: sa.Connection, task: Task) -> None:
        """Store a task in place of one that had other steps and entries."""
        db.execute(steps.delete().where(steps.c.task_id == task.id))
        for number, step in enumerate(task.conversation.steps):
            db.execute(steps.insert().values(task_id=task.id, number=number, step=step.model_dump(mode="json")))
        db.execute(journal.delete().where(journal.c.task_id == task.id))
        _add_entries(db, task)
        db.execute(tasks.update().where(tasks.c.id == task.id).values(_changing_columns(task)))

    @reads
    def standing(self, db: sa.Connection, task_id: str) -> Standing | None:
        query = sa.select(*(tasks.c[name] for name in Standing.model_fields)).where(tasks.c.id == task_id)
        return next((Standing(**row) for row in db.execute(query).mappings()), None)

    @reads
    def exists(self, db: sa.Connection, task_id: str) -> bool:
        return db.scalar(sa.select(tasks.c.id).where(tasks.c.id == task_id)) is not None

    @reads
    def get(self, db: sa.Connection, task_id: str) -> Task:
        row = db.execute(tasks.select().where(tasks.c.id == task_id)).first()
        if row is None:
            raise _not_found(task_id)
        stored = db.scalars(sa.select(steps.c.step).where(steps.c.task_id == task_id).order_by(steps.c.number)).all()
        entries = db.scalars(sa.select(journal.c.entry).where(journal.c.task_id == task_id).order_by(journal.c.number))
        happened = Journal(entries=list(entries))
        return Task(
            journal=happened,
            id=row.id,
            spec=row.spec,
            conversation={**row.conversation, "steps": [Step.model_validate(step) for step in stored]},
            result={**row.result, "status": row.status, "trace": happened.trace},
            created_at=row.created_at,
        )

    @reads
    def recent(
        self, db: sa.Connection, *, chat: str | None = None, statuses: Collection[Status] = (), limit: int = 50
    ) -> list[TaskRow]:
        """Newest first."""
        query = sa.select(*(tasks.c[name] for name in TaskRow.model_fields))
        if chat is not None:
            query = query.where(tasks.c.chat == chat)
        if statuses:
            query = query.where(tasks.c.status.in_(statuses))
        rows = db.execute(query.order_by(tasks.c.created_at.desc()).limit(limit))
        return [TaskRow(**row._mapping) for row in rows]

    @reads
    def listed(self, db: sa.Connection, *, statuses: Collection[Status] = (), limit: int) -> list[ListedTask]:
        """Newest first."""
        query = sa.select(
            *(tasks.c[name] for name in TaskRow.model_fields),
            field_of(db, tasks.c.result, "needHuman").label("need_human"),
            approvals.c.kind.label("approval_kind"),
            approvals.c.state.label("approval_state"),
            tasks.c.id.in_(unjudged_tasks).label("unjudged"),
        ).outerjoin_from(tasks, approvals, approvals.c.id == field_of(db, tasks.c.result, "approval", "id"))
        if statuses:
            query = query.where(tasks.c.status.in_(statuses))
        rows = db.execute(query.order_by(tasks.c.created_at.desc()).limit(limit))
        return [ListedTask(**row._mapping) for row in rows]

    @reads
    def result(self, db: sa.Connection, task_id: str) -> TaskResult:
        """Less its trace."""
        row = db.execute(sa.select(tasks.c.result, tasks.c.status).where(tasks.c.id == task_id)).first()
        if row is None:
            raise _not_found(task_id)
        return TaskResult.model_validate({**row.result, "status": row.status})

    @reads
    def any_waits(self, db: sa.Connection, since: datetime) -> bool:
        """Whether a task has stopped for a person since then, and still waits."""
        query = sa.select(tasks.c.id).where(tasks.c.status == "needs_human", tasks.c.updated_at >= since)
        return db.scalar(query.limit(1)) is not None

    @reads
    def running(self, db: sa.Connection) -> dict[str, str]:
        """The owner of each task that is marked as running."""
        rows = db.execute(sa.select(tasks.c.id, tasks.c.owner).where(tasks.c.status == "running"))
        return {row.id: row.owner for row in rows}

    @reads
    def exchanges(self, db: sa.Connection, chat: str, limit: int) -> list[Exchange]:
        """A chat's latest messages with their answers, oldest first."""
        query = sa.select(tasks.c.request, tasks.c.result).where(tasks.c.chat == chat, tasks.c.status != "running")
        rows = db.execute(query.order_by(tasks.c.created_at.desc()).limit(limit)).all()
        results = [(row.request, TaskResult.model_validate(row.result)) for row in reversed(rows)]
        return [Exchange(request=request, answer=r.answer, data=r.data, url=r.url) for request, r in results]

    @reads
    def chats(self, db: sa.Connection) -> list[ChatRow]:
        """Most recently used first."""
        totals = (
            sa.select(tasks.c.chat, sa.func.count().label("messages"), sa.func.max(tasks.c.created_at).label("latest"))
            .where(tasks.c.chat.is_not(None))
            .group_by(tasks.c.chat)
            .subquery()
        )
        query = sa.select(
            totals.c.chat.label("name"), totals.c.messages, tasks.c.request.label("last_message"), tasks.c.updated_at
        ).join_from(totals, tasks, (tasks.c.chat == totals.c.chat) & (tasks.c.created_at == totals.c.latest))
        return [ChatRow(**row._mapping) for row in db.execute(query.order_by(tasks.c.updated_at.desc()))]


def _not_found(task_id: str) -> NotFoundError:
    return NotFoundError(f"There is no task {task_id!r}.", fix="See `openfang tasks list`.")


def _add_entries(db: sa.Connection, task: Task) -> None:
    """A journal only grows."""
    stored = db.scalar(sa.select(sa.func.count()).where(journal.c.task_id == task.id)) or 0
    rows = [
        {"task_id": task.id, "number": number, "entry": entry.model_dump(mode="json")}
        for number, entry in enumerate(task.journal.entries[stored:], stored)
    ]
    if rows:
        db.execute(upsert(db, journal).on_conflict_do_nothing(), rows)


def _changing_columns(task: Task) -> dict[str, object]:
    return {
        "status": task.result.status,
        "conversation": task.conversation.model_dump(mode="json", exclude={"steps"}),
        "result": task.result.model_dump(mode="json", exclude={"trace"}),
        "updated_at": now(),
    }
