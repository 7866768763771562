"""The pictures of approvals and steps. They are asked for by what they show, never by a path."""

from pathlib import Path

from fastapi import APIRouter
from starlette.responses import FileResponse

from openfang.core.errors import NotFoundError
from openfang.server.routes.tasks import task
from openfang.server.state import TheRuntime

router = APIRouter(prefix="/api", tags=["pictures"])


@router.get("/approvals/{approval_id}/screenshot")
async def of_approval(runtime: TheRuntime, approval_id: str) -> FileResponse:
    return picture_file((await runtime.store.approvals.get(approval_id)).screenshot)


@router.get("/tasks/{task_id}/steps/{number}/picture")
async def of_step(runtime: TheRuntime, task_id: str, number: int) -> FileResponse:
    trace = (await task(runtime, task_id)).trace
    return picture_file(next((step.screenshot or step.picture for step in trace if step.step == number), None))


def picture_file(path: str | None) -> FileResponse:
    if not path or not Path(path).is_file():
        raise NotFoundError("There is no picture of that, or it is no longer kept.")
    is_jpeg = path.lower().endswith((".jpg", ".jpeg"))
    return FileResponse(path, media_type="image/jpeg" if is_jpeg else "image/png")
