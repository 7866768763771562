"""Whether a task did something that must not be done twice."""

from openfang.core.approvals import Approval
from openfang.core.journal import Acted
from openfang.core.tasks import Task
from openfang.store import Store
from openfang.store.approvals import MAY_HAVE_PAID


async def may_have_submitted(store: Store, task: Task, approval: Approval | None) -> bool:
    if approval and approval.kind != "checkout" and approval.state in MAY_HAVE_PAID:
        return True
    answered, journal = await store.approvals.submits_of(task.id), task.journal
    # The ledger is written first, so it also knows a form that a crash kept out of the journal.
    is_missing = journal.was_cut_off and len(answered) > [acted.is_in_ledger for acted in journal.of(Acted)].count(True)
    return journal.has_sent or not all(answered) or is_missing
