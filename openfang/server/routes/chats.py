"""Chats, which users know as sessions."""

import functools
from collections.abc import AsyncIterator

from fastapi import APIRouter
from starlette.responses import StreamingResponse

from openfang.core.data import Data, Json
from openfang.core.policy import DEFAULT_PROFILE
from openfang.core.tasks import TaskSpec
from openfang.host.models.choice import BUILTIN, choose_model
from openfang.host.models.library import load_soon
from openfang.host.store.tasks import ChatRow
from openfang.server.runtime import TheRuntime
from openfang.server.state import CallersShell
from openfang.server.streams import event_stream, progress_then_result

HISTORY = 50

router = APIRouter(prefix="/api/sessions", tags=["sessions"])


class Message(Data, frozen=True):
    text: str
    hand: str = "browser"
    profile: str = DEFAULT_PROFILE
    model: str | None = None
    shown: str | None = None  # the approval that the person had seen when they wrote this


@router.get("")
async def sessions(runtime: TheRuntime) -> list[ChatRow]:
    return await runtime.store.tasks.chats()


@router.get("/{name}")
async def session(runtime: TheRuntime, shell: CallersShell, name: str, hand: str = "browser") -> Json:
    """What a chat shows as it opens: the model, the messages so far, and the task that waits, if one does."""
    choice = await choose_model(runtime.services.config(shell, hand))
    if choice.name != BUILTIN:
        load_soon()
    last = await runtime.chats.last_task(name)
    history = await runtime.store.tasks.exchanges(name, HISTORY)
    return {
        "name": name,
        "model": choice.name,
        "model_reason": choice.reason,
        "history": [exchange.model_dump(include={"request", "answer"}) for exchange in history],
        "waiting": last.result.model_dump(mode="json") if last and last.result.status == "needs_human" else None,
    }


@router.post("/{name}/messages")
async def send(runtime: TheRuntime, shell: CallersShell, name: str, message: Message) -> StreamingResponse:
    """A new task, or the answer to the one that waits. Streams events, and ends with a `result` or an `error`."""
    spec = TaskSpec(
        request=message.text, mode="chat", chat=name, **message.model_dump(include={"hand", "profile", "model"})
    )
    deliver = functools.partial(runtime.chats.send, spec, shell, message.shown)

    async def messages() -> AsyncIterator[Json | None]:
        async with runtime.chats.turn(name):
            with runtime.services.bus.listen(session=f"chat:{name}") as queue:
                async for event in progress_then_result(deliver, queue):
                    yield event

    return event_stream(messages())
