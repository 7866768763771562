"""The dashboard's chats. What is sent here is always a request: an answer goes to the task or approval that asked."""

from typing import Annotated

from fastapi import APIRouter, Path, Response
from pydantic import Field

from openfang.core.data import Data, Json, new_id
from openfang.core.tasks import TaskSpec
from openfang.host.store.tasks import ChatRow
from openfang.server.lists import Limit, first
from openfang.server.runtime import TheRuntime
from openfang.server.state import CallersShell
from openfang.server.transcript import Turn, turns

FIRST = "dashboard"
NAME_PATTERN = rf"^{FIRST}(-\w{{1,40}})?$"

router = APIRouter(prefix="/api/conversations", tags=["sessions"])


class NewTask(Data, frozen=True):
    text: str
    hand: str = "browser"
    follows: str | None = Field(default=None, pattern=NAME_PATTERN)  # None begins a conversation
    id: str = Field(default_factory=new_id, pattern="^[0-9a-f]{12}$")


@router.get("")
async def conversations(runtime: TheRuntime) -> list[ChatRow]:
    """Most recently used first."""
    return [chat for chat in await runtime.store.tasks.chats() if chat.name.partition("-")[0] == FIRST]


@router.get("/{name}")
async def conversation(
    runtime: TheRuntime, response: Response, name: Annotated[str, Path(pattern=NAME_PATTERN)], limit: Limit = 20
) -> list[Turn]:
    """Newest first."""
    rows = await runtime.store.tasks.recent(chat=name, limit=limit + 1)
    return await turns(runtime.services, first(limit, rows, response))


@router.post("")
async def start(runtime: TheRuntime, shell: CallersShell, new: NewTask) -> Json:
    """Starts a task, and gives its `id` and `conversation` at once. Sent again with the same `id`, it starts nothing.

    A task of `follows` that runs, pays or waits is left alone, and the new one gets a conversation of its own.
    """
    own = f"{FIRST}-{new.id}"
    spec = TaskSpec(request=new.text, hand=new.hand, mode="chat", chat=new.follows or own)
    task = await runtime.chats.start(spec, shell, new.id, if_busy=own)
    return {"ok": True, "id": task.id, "conversation": task.spec.chat}
