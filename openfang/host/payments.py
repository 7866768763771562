"""What a task's payments make of its end: once one is dispatched, its outcome is the task's."""

from datetime import timedelta

from openfang.core.approvals import Approval
from openfang.core.journal import Acted
from openfang.core.results import TaskResult, TaskWarning
from openfang.core.tasks import Task
from openfang.core.text import one_line
from openfang.host.services import Services
from openfang.host.store import Store
from openfang.host.store.approvals import MAY_HAVE_PAID
from openfang.web.door.payment import MAY_HAVE_BEEN_PLACED
from openfang.web.tools.sightings import record_order

CLOCK_SKEW = timedelta(days=1)  # between the machines of a fleet
CUT_SHORT = TaskWarning(
    code="stopped_after_payment", message="The task was stopped after it had paid. Any later steps were not done."
)


async def last_approval(services: Services, task: Task) -> Approval | None:
    """As the ledger has it when the task ends. A bank's check that is still open ends with its page."""
    if task.result.approval is None:
        return None
    ledger = services.store.approvals
    approval = await ledger.get(task.result.approval.id)
    if approval.state == "dispatched":
        await services.open_pages.close(approval.session)
        approval = await ledger.get(approval.id)
    if approval != task.result.approval:
        await record_order(services.store, approval)
    return approval


async def with_payments(store: Store, task: Task, result: TaskResult, *, was_cut_short: bool) -> TaskResult:
    """The result of a task that did not get to its end, led by what it paid or may have paid.

    `was_cut_short` is false where the task itself says that some part of it could not be done.
    """
    if not (last := result.approval):
        return result
    sent = await store.approvals.paid_by(task.id, task.created_at - CLOCK_SKEW)
    outcomes = [outcome_of(payment) for payment in reversed(sent) if payment.kind == "payment"]
    if last.kind == "payment" and last.state == "failed" and result.status == "cancelled":
        outcomes.append(outcome_of(last))
    answer = result.answer
    if untold := [outcome for outcome in outcomes if outcome not in answer]:
        answer = "\n\n".join([*untold, f"After that: {answer}"])
    changes: dict[str, object] = {"answer": answer, "error": result.error and one_line(answer, 600)}
    if last.kind == "payment" and was_cut_short and not result.ok:
        if last.state == "confirmed":
            changes |= {"ok": True, "status": "done", "error": None, "warnings": [*result.warnings, CUT_SHORT]}
        elif last.state in ("dispatched", "unknown", "failed") and result.status == "cancelled":
            changes["status"] = "error"
    return result.model_copy(update=changes)


def outcome_of(payment: Approval) -> str:
    if payment.state == "dispatched":
        return f"The payment was sent, and its end was not seen. {MAY_HAVE_BEEN_PLACED}"
    return payment.outcome or f"The approval is {payment.state}."


async def may_have_submitted(store: Store, task: Task, approval: Approval | None) -> bool:
    if approval and approval.kind != "checkout" and approval.state in MAY_HAVE_PAID:
        return True
    answered, journal = await store.approvals.submits_of(task.id), task.journal
    # The ledger is written first, so it also knows a form that a crash kept out of the journal.
    is_missing = journal.was_cut_off and len(answered) > [acted.is_in_ledger for acted in journal.of(Acted)].count(True)
    return journal.has_sent or not all(answered) or is_missing
