"""`openfang automate`: a batch of steps on a page of its own."""

from fastapi import APIRouter
from starlette.responses import JSONResponse

from openfang.core.errors import OpenFangError
from openfang.core.policy import ATTACHED_PROFILE
from openfang.server.errors import failure
from openfang.server.routes.automate.running import BatchRun
from openfang.server.routes.automate.steps import Batch
from openfang.server.routes.browse.named import Pages
from openfang.server.runtime import TheRuntime
from openfang.server.state import CallersShell
from openfang.web.skills.numbered_outline import with_numbered_refs

router = APIRouter(tags=["automate"])

PAGE = "automate"


@router.post("/api/automate")
async def automate(runtime: TheRuntime, pages: Pages, shell: CallersShell, batch: Batch) -> JSONResponse:
    """Runs the steps until one fails or needs a person. A failure also tells what the steps before it gave."""
    if pages.services.browsers.attached and pages.profiles.get(PAGE) != ATTACHED_PROFILE:
        await pages.close(PAGE)
    run = BatchRun(batch, pages.open(PAGE, shell), runtime.approvals, shell)
    try:
        await run.run()
    except OpenFangError as error:
        status, body = failure(error)
        return JSONResponse(run.report() | body | {"error": with_numbered_refs(body["error"])}, status)
    return JSONResponse({"ok": True} | run.report())
