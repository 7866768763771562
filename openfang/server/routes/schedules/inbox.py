"""The notices that schedules write."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from openfang.core.data import Json
from openfang.core.schedules import Notice
from openfang.host.schedule.notices.delivery import send_test
from openfang.server.lists import MAX_LISTED, Limit, first
from openfang.server.runtime import TheRuntime
from openfang.server.state import CallersShell

router = APIRouter(prefix="/api", tags=["inbox"])


@router.get("/inbox", response_model_exclude={"__all__": {"delivered_to", "attempts"}})
async def inbox(runtime: TheRuntime, response: Response, unread: bool = False, limit: Limit = 50) -> list[Notice]:
    return first(limit, await runtime.store.inbox.recent(unread=unread, limit=limit + 1), response)


@router.post("/inbox/read")
async def mark_read(runtime: TheRuntime, ids: Annotated[list[int], Body(max_length=MAX_LISTED)]) -> Json:
    await runtime.store.inbox.mark_read(ids)
    return {"ok": True}


@router.post("/inbox/read-all")
async def mark_all_read(runtime: TheRuntime, up_to: Annotated[int, Body(embed=True, ge=0, lt=2**31)]) -> Json:
    """`up_to` is the id of the newest notice that was shown, so that one which has just arrived stays unread."""
    await runtime.store.inbox.mark_read_up_to(up_to)
    return {"ok": True}


@router.get("/inbox/status")
async def status(runtime: TheRuntime) -> Json:
    return {"unread": await runtime.store.inbox.count(unread=True), "total": await runtime.store.inbox.count()}


@router.post("/notify/test")
async def notify_test(runtime: TheRuntime, shell: CallersShell) -> Json:
    """Send a notice to each address in notify.urls, as the daemon sends real ones."""
    addresses = await send_test(runtime.services.config(shell).file.notify.urls)
    return {"addresses": addresses}
