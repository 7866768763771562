"""The ledger: every question about money, and every form that a task sent."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime, timedelta

import sqlalchemy as sa

from openfang.core.approvals import MAY_HAVE_PAID, Approval, ApprovalState, Channel
from openfang.core.data import Json, new_id, now
from openfang.core.errors import NotFoundError
from openfang.core.money import Spend
from openfang.host.store.database import Amount, Moment, Repository, metadata, reads, writes

approvals = sa.Table(
    "approvals",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("state", sa.Text, nullable=False, index=True),
    sa.Column("origin", sa.Text, nullable=False, index=True),
    sa.Column("total", Amount),
    sa.Column("approval", sa.JSON, nullable=False),
    sa.Column("held", sa.JSON, nullable=False),  # the action that a yes carries out, and the way back to it
    sa.Column("owner", sa.Text),  # the process that is carrying it out
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("expires_at", Moment, nullable=False),
    sa.Column("dispatched_at", Moment),
)
submits = sa.Table(
    "submits",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("task_id", sa.Text, nullable=False, index=True),
    sa.Column("form", sa.Text, nullable=False),
    sa.Column("answered", sa.Boolean, nullable=False),
    sa.Column("sent_at", Moment, nullable=False),
)


_NEXT: dict[ApprovalState, tuple[ApprovalState, ...]] = {
    "pending": ("approved", "rejected", "stale"),
    "approved": ("dispatched", "pending", "stale", "failed"),
    "dispatched": ("dispatched", "confirmed", "failed", "unknown", "stale"),
}
_EXPIRED = {"state": "expired", "outcome": "Nobody answered in time, so nothing was done."}
_SPENDING_LOCK = 0x0F_A6_01


class Ledger(Repository):
    @writes
    def add(self, db: sa.Connection, approval: Approval, held: Json) -> None:
        columns = approval.model_dump(include={"id", "kind", "state", "origin", "total", "created_at", "expires_at"})
        db.execute(approvals.insert().values(**columns, approval=approval.model_dump(mode="json"), held=held))

    @reads
    def get(self, db: sa.Connection, approval_id: str) -> Approval:
        return _approval(_row(db, approval_id).approval)

    @reads
    def held(self, db: sa.Connection, approval_id: str) -> Json:
        return dict(_row(db, approval_id).held)

    @reads
    def at(self, db: sa.Connection, origin: str, states: Collection[ApprovalState]) -> Sequence[Approval]:
        """Newest first."""
        found = _select(db, approvals.c.origin == origin, approvals.c.state.in_(states))
        return [approval for approval in found if approval.state in states]

    @reads
    def in_states(self, db: sa.Connection, states: Collection[ApprovalState]) -> Sequence[Approval]:
        """Newest first."""
        return [approval for approval in _select(db, approvals.c.state.in_(list(states))) if approval.state in states]

    @reads
    def paid_by(self, db: sa.Connection, task_id: str, since: datetime) -> Sequence[Approval]:
        """The payments and forms that a task sent with a yes, or may have. Newest first."""
        sent = _select(db, approvals.c.state.in_(MAY_HAVE_PAID), approvals.c.created_at >= since)
        return [approval for approval in sent if approval.task_id == task_id and approval.kind != "checkout"]

    @writes
    def move(
        self,
        db: sa.Connection,
        /,
        approval_id: str,
        state: ApprovalState,
        *,
        owner: str | None = None,
        **changes: object,
    ) -> Approval | None:
        """Change an approval's state, or return None if it cannot go there. Of two callers, one succeeds."""
        return _move(db, approval_id, state, changes, {"owner": owner} if owner else {})

    @reads
    def spent_today(self, db: sa.Connection) -> Sequence[Spend]:
        return _spent_today(db)

    @writes
    def dispatch(
        self, db: sa.Connection, approval_id: str, objection: Callable[[Sequence[Spend]], str | None]
    ) -> Approval | None:
        """Commit to the click, unless there is an objection to it given what was spent today."""
        if db.dialect.name == "postgresql":
            db.execute(sa.select(sa.func.pg_advisory_xact_lock(_SPENDING_LOCK)))
        if _row(db, approval_id).state != "approved":
            return None
        if reason := objection(_spent_today(db)):
            return _move(db, approval_id, "failed", {"outcome": f"{reason} Nothing was paid."}, {})
        return _move(db, approval_id, "dispatched", {}, {"dispatched_at": now()})

    @writes
    def call_off(self, db: sa.Connection, approval_id: str, channel: Channel | None) -> Approval | None:
        """Withdraw a question, or a yes whose click is still to come. None if it is too late for that."""
        before = _approval(_row(db, approval_id).approval)
        if before.state not in ("pending", "approved"):
            return None
        outcome = "Its task was stopped first, so nothing was done."
        return _replace(db, before, {"state": "rejected", "channel": channel, "outcome": outcome}, {})

    @writes
    def settle(self, db: sa.Connection, approval_id: str, channel: Channel, *, paid: bool) -> Approval | None:
        """A person's word on how a payment ended. None unless that was unknown."""
        before = _approval(_row(db, approval_id).approval)
        if (before.kind, before.state) != ("payment", "unknown"):
            return None
        outcome = f"The shop's answer was not seen. You settled it as {'paid' if paid else 'not paid'}."
        changes = {"state": "confirmed" if paid else "failed", "outcome": outcome, "settled_in": channel}
        return _replace(db, before, changes, {})

    @reads
    def screenshots_to_keep(self, db: sa.Connection) -> Sequence[str]:
        """Return the screenshots of the payments that were made, may have been, or still can be."""
        is_open = approvals.c.state.in_(("pending", "approved")) & (approvals.c.expires_at > now())
        wanted = (approvals.c.kind == "payment") & (approvals.c.state.in_(MAY_HAVE_PAID) | is_open)
        return [payment.screenshot for payment in _select(db, wanted) if payment.screenshot]

    @reads
    def under_way(self, db: sa.Connection) -> dict[str, str]:
        """The owner of each approval that is being carried out."""
        rows = db.execute(approvals.select().where(approvals.c.state.in_(("approved", "dispatched"))))
        return {row.id: row.owner for row in rows}

    @writes
    def begin_submit(self, db: sa.Connection, task_id: str, form: str) -> str | None:
        """Record a submit before it is sent. None if this task sent the same one and never saw the answer."""
        same = (submits.c.task_id == task_id) & (submits.c.form == form)
        if db.execute(submits.select().where(same, ~submits.c.answered)).first():
            return None
        submit_id = new_id()
        db.execute(submits.insert().values(id=submit_id, task_id=task_id, form=form, answered=False, sent_at=now()))
        return submit_id

    @reads
    def submits_of(self, db: sa.Connection, task_id: str) -> Sequence[bool]:
        """For each form that a task sent, whether it saw the answer."""
        return db.scalars(sa.select(submits.c.answered).where(submits.c.task_id == task_id)).all()

    @writes
    def end_submit(self, db: sa.Connection, submit_id: str) -> None:
        db.execute(submits.update().where(submits.c.id == submit_id).values(answered=True))

    @reads
    def list(self, db: sa.Connection, pending_only: bool) -> Sequence[Approval]:
        """Newest first."""
        is_open = (approvals.c.state == "pending") & (approvals.c.expires_at > now())
        return _select(db, is_open) if pending_only else _select(db)


def _row(db: sa.Connection, approval_id: str) -> sa.Row[*tuple[object, ...]]:
    row = db.execute(approvals.select().where(approvals.c.id == approval_id)).first()
    if row is None:
        raise NotFoundError(f"There is no approval {approval_id!r}.", fix="See `openfang approvals list --all`.")
    return row


def _approval(stored: Json) -> Approval:
    approval = Approval.model_validate(stored)
    has_expired = approval.state == "pending" and approval.expires_at <= now()
    return approval.model_copy(update=_EXPIRED) if has_expired else approval


def _select(db: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[Approval]:
    query = sa.select(approvals.c.approval).where(*conditions).order_by(approvals.c.created_at.desc())
    return [_approval(stored) for stored in db.scalars(query)]


def _move(db: sa.Connection, approval_id: str, state: ApprovalState, changes: Json, columns: Json) -> Approval | None:
    before = _approval(_row(db, approval_id).approval)
    if state not in _NEXT.get(before.state, ()):
        return None
    return _replace(db, before, {**changes, "state": state}, columns)


def _replace(db: sa.Connection, before: Approval, changes: Json, columns: Json) -> Approval | None:
    after = before.model_copy(update=changes)
    unchanged = (approvals.c.id == before.id) & (approvals.c.state == before.state)
    update = (
        approvals.update()
        .where(unchanged)
        .values(state=after.state, kind=after.kind, approval=after.model_dump(mode="json"), **columns)
    )
    return after if db.execute(update).rowcount == 1 else None


def _spent_today(db: sa.Connection) -> list[Spend]:
    recent = approvals.c.dispatched_at > now() - timedelta(hours=24)
    return [
        Spend(paid.total, tuple(paid.possible_currencies or filter(None, [paid.currency])))
        for paid in _select(db, approvals.c.kind == "payment", approvals.c.state.in_(MAY_HAVE_PAID), recent)
        if paid.total
    ]
