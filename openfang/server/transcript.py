"""A chat as a person reads it back: each request, what was asked and answered on the way, and how it stands."""

from datetime import datetime

from pydantic import Field

from openfang.core.approvals import Approval
from openfang.core.data import Data
from openfang.core.errors import Need
from openfang.core.events import Event, TaskStopped, UserSaid
from openfang.core.results import Status, TaskResult
from openfang.host.services import Services
from openfang.host.store import Store
from openfang.host.store.tasks import TaskRow


class Remark(Data, frozen=True):
    """A question or an approval that has been dealt with, or what the user said to a task."""

    from_user: bool = False
    text: str = ""
    approval: Approval | None = None


class Turn(Data, frozen=True):
    id: str
    request: str
    created_at: datetime
    remarks: list[Remark]
    status: Status
    need_human: Need | None = Field(serialization_alias="needHuman")
    approval: Approval | None  # as the ledger has it now
    answer: str
    warnings: list[str]
    screenshot_step: int | None  # the last step that took one
    doing: str | None  # the latest line of progress, while it runs


async def turns(services: Services, rows: list[TaskRow]) -> list[Turn]:
    await services.bus.flush()
    return [await _turn(services.store, row) for row in rows]


async def _turn(store: Store, row: TaskRow) -> Turn:
    dialogue = await store.events.dialogue(row.id)
    result = await store.tasks.result(row.id)
    is_running = result.status == "running"
    if dialogue and _is_open_question(dialogue[-1], result):
        dialogue.pop()
    return Turn(
        id=row.id,
        request=row.request,
        created_at=row.created_at,
        remarks=[await _remark(store, event) for event in dialogue],
        status=result.status,
        need_human=None if is_running else result.need_human,
        approval=result.approval and await store.approvals.get(result.approval.id),
        answer="" if is_running else result.answer,
        warnings=[warning.message for warning in result.warnings],
        screenshot_step=await store.events.last_screenshot_step(row.id) if result.screenshots else None,
        doing=await store.events.last_progress(row.id) if is_running else None,
    )


def _is_open_question(event: Event, result: TaskResult) -> bool:
    return result.status == "needs_human" and isinstance(event, TaskStopped) and event.result.answer == result.answer


async def _remark(store: Store, event: UserSaid | TaskStopped) -> Remark:
    if isinstance(event, UserSaid):
        return Remark(from_user=True, text=event.text)
    stop = event.result
    if stop.need_human == "payment" and stop.approval:
        return Remark(text=stop.answer, approval=await store.approvals.get(stop.approval.id))
    return Remark(text=stop.answer)
