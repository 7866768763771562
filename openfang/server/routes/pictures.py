"""The pictures of approvals and steps. They are asked for by what they show, never by a path."""

from pathlib import Path

from fastapi import APIRouter
from starlette.responses import FileResponse, Response

from openfang.core.errors import NotFoundError
from openfang.host.runtime import Runtime
from openfang.host.store.fleet import PICTURE, picture_name
from openfang.server.routes.tasks import task
from openfang.server.runtime import TheRuntime

router = APIRouter(prefix="/api", tags=["pictures"])


@router.get("/approvals/{approval_id}/screenshot")
async def of_approval(runtime: TheRuntime, approval_id: str) -> Response:
    return await picture_file(runtime, (await runtime.store.approvals.get(approval_id)).screenshot)


@router.get("/tasks/{task_id}/steps/{number}/picture")
async def of_step(runtime: TheRuntime, task_id: str, number: int) -> Response:
    trace = (await task(runtime, task_id)).trace
    return await picture_file(
        runtime, next((step.screenshot or step.picture for step in trace if step.step == number), None)
    )


async def picture_file(runtime: Runtime, path: str | None) -> Response:
    """One that a worker took on another machine comes from the database."""
    media_type = "image/jpeg" if path and path.lower().endswith((".jpg", ".jpeg")) else "image/png"
    if path and Path(path).is_file():
        return FileResponse(path, media_type=media_type)
    if path and (image := await runtime.store.parcels.get(PICTURE, picture_name(path))):
        return Response(image, media_type=media_type)
    raise NotFoundError("There is no picture of that, or it is no longer kept.")
