"""The page that a notification links to. Its signature opens one approval, and nothing else."""

import asyncio
import contextlib
import hmac
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException
from starlette.responses import HTMLResponse, Response

from openfang.core.approvals import Approval
from openfang.core.data import Json, now
from openfang.core.errors import NotFoundError
from openfang.host.approval_links import approval_signature
from openfang.server.routes.dashboard import templates
from openfang.server.routes.pictures import picture_file
from openfang.server.runtime import TheRuntime

router = APIRouter(prefix="/approve/{approval_id}/{signature}", include_in_schema=False)


async def _linked(runtime: TheRuntime, approval_id: str, signature: str) -> Approval | None:
    with contextlib.suppress(NotFoundError):
        approval = await runtime.store.approvals.get(approval_id)
        expected = await asyncio.to_thread(approval_signature, runtime.services.home, approval)
        if hmac.compare_digest(signature.encode(), expected.encode()) and now() < approval.expires_at:
            return approval
    return None


async def _required(approval: Annotated[Approval | None, Depends(_linked)]) -> Approval:
    if approval is None:
        raise HTTPException(404, "This link has expired, or is not complete.")
    return approval


Linked = Annotated[Approval, Depends(_required)]


@router.get("")
async def page(approval: Annotated[Approval | None, Depends(_linked)]) -> HTMLResponse:
    html = templates.get_template("approve.html").render(root="../..", is_valid=approval is not None)
    return HTMLResponse(html, 200 if approval else 404)


@router.get("/state")
async def state(approval: Linked) -> Json:
    hidden = {"screenshot", "session", "profile", "task_id", "exemption"}  # a link gives a yes or a no, once
    return approval.model_dump(mode="json", exclude=hidden) | {"screenshot": bool(approval.screenshot)}


@router.get("/screenshot")
async def screenshot(runtime: TheRuntime, approval: Linked) -> Response:
    return await picture_file(runtime, approval.screenshot)


@router.post("/approve")
async def approve(runtime: TheRuntime, approval: Linked) -> Json:
    return await state((await runtime.approvals.approve(approval.id, "dashboard")).approval)


@router.post("/reject")
async def reject(runtime: TheRuntime, approval: Linked) -> Json:
    return await state((await runtime.approvals.reject(approval.id, "dashboard")).approval)
