"""What a task's payments make of its end: once one is dispatched, its outcome is the task's."""

from datetime import timedelta
from typing import NamedTuple

from openfang.core.approvals import MAY_HAVE_BEEN_PLACED, MAY_HAVE_PAID, Approval
from openfang.core.errors import Need
from openfang.core.journal import Acted
from openfang.core.results import TaskResult, TaskWarning
from openfang.core.tasks import Task
from openfang.core.text import one_line
from openfang.core.urls import shop_name
from openfang.host.services import Services
from openfang.host.store import Store
from openfang.host.store.knowledge import Entity, Graph, Relation
from openfang.host.task import TaskEnd

CLOCK_SKEW = timedelta(days=1)  # between the machines of a fleet
CUT_SHORT = TaskWarning(
    code="stopped_after_payment", message="The task was stopped after it had paid. Any later steps were not done."
)


class ApprovalResult(NamedTuple):
    ok: bool
    answer: str
    need: Need | None = None  # a person is still wanted


def result_of(approval: Approval) -> ApprovalResult:
    """Say what an approval's state means for whoever waited for it: a task, a batch of steps or a command."""
    answer = approval.outcome or f"The approval is {approval.state}."
    if approval.replaced_by:
        return ApprovalResult(False, answer, "payment")
    if approval.state == "dispatched":  # the bank wants a word with the person
        return ApprovalResult(False, answer, "login")
    return ApprovalResult(approval.state == "confirmed", answer)


def end_on(approval: Approval) -> TaskEnd:
    """End a task that cannot go on after its approval. Only a payment completes one."""
    if approval.state == "dispatched":
        return TaskEnd("error", f"The payment was sent, and its end was not seen. {MAY_HAVE_BEEN_PLACED}")
    return TaskEnd("done" if approval.has_paid else "error", result_of(approval).answer)


async def last_approval(services: Services, task: Task) -> Approval | None:
    """Return an ending task's approval as the ledger has it. A bank's check that is still open ends with its page."""
    if task.result.approval is None:
        return None
    ledger = services.store.approvals
    approval = await ledger.get(task.result.approval.id)
    if approval.state == "dispatched":
        await services.toolkit.release(approval.session)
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
    outcomes = [end_on(payment).answer for payment in reversed(sent) if payment.kind == "payment"]
    if last.kind == "payment" and last.state == "failed" and result.status == "cancelled":
        outcomes.append(end_on(last).answer)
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


async def record_order(store: Store, approval: Approval) -> None:
    """Add a confirmed order to the knowledge graph."""
    if not approval.has_paid:
        return
    shop, origin = shop_name(approval.origin), f"approval:{approval.id}"
    order = f"Order {approval.order_number or approval.id} at {shop}"
    details = approval.model_dump(mode="json", include={"total", "currency", "order_number"})
    links = [(order, "placed_at", shop)]
    if approval.task_id:
        links.append((f"task:{approval.task_id}", "placed", order))
    entities = [
        Entity(name=order, entity_type="order", properties=details, origin=origin),
        Entity(name=shop, entity_type="shop", origin=origin),
        *(Entity(name=item.title, entity_type="product", origin=origin) for item in approval.items),
    ]
    relations = [Relation(source=source, relation=link, target=target, origin=origin) for source, link, target in links]
    for item in approval.items:
        paid = item.model_dump(mode="json", include={"price", "quantity", "options"})
        relations.append(Relation(source=order, relation="contains", target=item.title, properties=paid, origin=origin))
    await store.knowledge.add(Graph(entities=entities, relations=relations))


async def may_have_submitted(store: Store, task: Task, approval: Approval | None) -> bool:
    """Whether the task did something that must not be done twice."""
    if approval and approval.kind != "checkout" and approval.state in MAY_HAVE_PAID:
        return True
    answered, journal = await store.approvals.submits_of(task.id), task.journal
    in_journal = [acted for acted in journal.of(Acted) if acted.is_in_ledger]
    # The ledger is written first, so it also knows a form that a crash kept out of the journal.
    is_missing = journal.was_cut_off and len(answered) > len(in_journal)
    return journal.has_sent or not all(answered) or is_missing
