"""Everything that waits for the user, and every yes that is being carried out."""

from typing import Literal

from fastapi import APIRouter

from openfang.core.approvals import Approval, ApprovalState
from openfang.core.data import Data
from openfang.host.store.tasks import ListedTask
from openfang.server.lists import MAX_LISTED
from openfang.server.runtime import TheRuntime

WaitingKind = Literal["approval", "under_way", "unknown_payment", "question", "login", "captcha"]
KINDS: dict[ApprovalState, WaitingKind] = {
    "pending": "approval",
    "approved": "under_way",
    "dispatched": "under_way",
    "unknown": "unknown_payment",
}

router = APIRouter(prefix="/api/waiting", tags=["tasks"])


class Waiting(Data, frozen=True):
    kind: WaitingKind
    task: ListedTask | None = None
    approval: Approval | None = None


@router.get("")
async def waiting(runtime: TheRuntime) -> list[Waiting]:
    """Approvals, then the tasks that need something else, each oldest first."""
    tasks = await runtime.store.tasks.listed(statuses=["needs_human"], limit=MAX_LISTED)
    by_id = {task.id: task for task in tasks}
    found = []
    for approval in reversed(await runtime.store.approvals.in_states(KINDS)):
        task = by_id.get(approval.task_id or "")
        is_with_the_bank = approval.state == "dispatched" and task is not None and task.need_human == "login"
        if not is_with_the_bank and (approval.state != "unknown" or approval.kind == "payment"):
            found.append(Waiting(kind=KINDS[approval.state], task=task, approval=approval))
    for task in reversed(tasks):
        if task.need_human and task.need_human != "payment":
            found.append(Waiting(kind=task.need_human, task=task))
    return found
