"""The open pages as they look now, and a person's hand on one that waits for them."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Body
from starlette.responses import Response

from openfang.core.data import Json
from openfang.core.errors import NotFoundError, OpenFangError
from openfang.core.gestures import Gesture
from openfang.core.tasks import Task
from openfang.host.runtime import Runtime
from openfang.server.runtime import TheRuntime
from openfang.server.state import CallersShell, Daemon, TheDaemon
from openfang.web.door.page import GuardedPage
from openfang.web.reopening import reopen, waits_for_a_hand

FRAME_SECONDS = 5

router = APIRouter(prefix="/api/live", tags=["live"])


@router.get("")
async def pages(runtime: TheRuntime, daemon: TheDaemon) -> list[Json]:
    shown = [page for page in daemon.services.open_pages.all() if page.is_open]
    return [await _describe(runtime, page) for page in shown]


@router.get("/frame")
async def frame(daemon: TheDaemon, session: str) -> Response:
    """A JPEG with secret fields covered. It is neither kept nor counted."""
    tab = await _open(daemon, session).tab()
    try:
        async with asyncio.timeout(FRAME_SECONDS):
            return Response(await tab.screenshot(jpeg=True), media_type="image/jpeg")
    except TimeoutError:
        raise OpenFangError("The page is busy.") from None


@router.post("/reopen")
async def reopen_page(runtime: TheRuntime, daemon: TheDaemon, shell: CallersShell, task: str) -> Json:
    """Loads the page again at which a task waits for a sign-in or a CAPTCHA, unless it is still open."""
    return await _describe(runtime, await reopen(daemon.services, await runtime.store.tasks.get(task), shell))


@router.post("/input")
async def send_input(runtime: TheRuntime, daemon: TheDaemon, session: str, gesture: Annotated[Gesture, Body()]) -> Json:
    """Only while the page's task waits for a sign-in, a CAPTCHA or a bank's check."""
    page = _open(daemon, session)
    task = await _task_of(runtime, page)
    if not task or not waits_for_a_hand(task):
        raise OpenFangError("The page takes your input only while its task waits for a sign-in or a CAPTCHA.")
    await page.takeover.send(gesture)
    return {"ok": True}


def _open(daemon: Daemon, key: str) -> GuardedPage:
    page = daemon.services.open_pages.get(key)
    if not page or not page.is_open:
        raise NotFoundError("That page is no longer open.")
    return page


async def _task_of(runtime: Runtime, page: GuardedPage) -> Task | None:
    if not (task_id := page.policy.task_id):
        return None
    running = runtime.tasks.running.get(task_id)
    return running.record if running else await runtime.store.tasks.get(task_id)


def _about(task: Task) -> Json:
    return {
        "id": task.id,
        "chat": task.spec.chat,
        "request": task.spec.request,
        "status": task.result.status,
        "needHuman": task.result.need_human,
        "approval": task.result.approval and task.result.approval.id,
    }


async def _describe(runtime: Runtime, page: GuardedPage) -> Json:
    task = await _task_of(runtime, page)
    return {
        "session": page.key,
        "url": page.url,
        "dialog": page.takeover.dialog,
        "task": task and _about(task),
        "waits_for": task.result.need_human if task and waits_for_a_hand(task) else None,
    }
