"""The page at /hands/ID."""

import jinja2
from fastapi import APIRouter
from starlette.responses import HTMLResponse

from openfang.config.hands import load_hand
from openfang.core.home import bundled
from openfang.server.routes.daemon import metrics
from openfang.server.state import TheRuntime

router = APIRouter(include_in_schema=False)
_templates = jinja2.Environment(loader=jinja2.FileSystemLoader(bundled("dashboard")), autoescape=True)


@router.get("/hands/{hand}")
async def page(runtime: TheRuntime, hand: str) -> HTMLResponse:
    manifest = load_hand(runtime.services.home, hand).manifest
    return HTMLResponse(
        _templates.get_template("index.html").render(hand=manifest, counters=await metrics(runtime, hand))
    )
