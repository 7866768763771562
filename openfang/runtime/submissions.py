"""Whether a task did something that must not be done twice."""

from openfang.core.approvals import Approval
from openfang.core.tasks import Task
from openfang.store import Store
from openfang.store.approvals import MAY_HAVE_PAID
from openfang.workflows.moves import sends_a_form


async def may_have_submitted(store: Store, task: Task, approval: Approval | None) -> bool:
    if approval and approval.kind != "checkout" and approval.state in MAY_HAVE_PAID:
        return True
    answered = await store.approvals.submits_of(task.id)
    performed = [done for result in task.conversation.results for done in result.performed]
    sent = [done for done in performed if done.submitted]
    # The ledger is written first, so it also knows a form that a crash or a pause kept out of the steps.
    return bool(answered) and (len(answered) > len(sent) or not all(answered) or any(map(sends_a_form, sent)))
