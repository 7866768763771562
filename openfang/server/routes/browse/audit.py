"""Checks of a page: accessibility, loading, looks, and Lighthouse."""

from pathlib import Path

from fastapi import APIRouter

from openfang.browser.lighthouse import run_lighthouse
from openfang.core.data import Json
from openfang.core.errors import UserError
from openfang.server.routes.browse.named import ThePage
from openfang.server.runtime import TheRuntime
from openfang.server.state import CallersShell
from openfang.session.session import Session

router = APIRouter(prefix="/api/browse", tags=["browse"])


@router.post("/audit")
async def audit(
    runtime: TheRuntime, session: ThePage, shell: CallersShell, baseline: str | None = None, lighthouse: bool = True
) -> Json:
    if not session.has_page:
        raise UserError("There is no page to check.", fix="Open one with `openfang browse go URL`.")
    report: Json = {"ok": True, "url": session.url, "visual": None}
    if baseline:
        saved = shell.cwd / Path(baseline).expanduser()
        report["visual"] = await _compared(session, saved, runtime.services.home.screenshots)
    report["load"] = await session.call("loadMetrics")
    await (await session.tab()).load_library("axe-core/axe.min.js")
    report["accessibility"] = await session.call("accessibility")
    if not lighthouse:
        report["lighthouse"] = {"skipped": "it was turned off"}
    elif not session.is_reloadable:  # its browser is outside the gate
        report["lighthouse"] = {"skipped": "loading this page again could repeat a form or a payment"}
    else:
        report["lighthouse"] = await run_lighthouse(session.url, session.policy.browser, shell.environ)
    return report


async def _compared(session: Session, baseline: Path, folder: Path) -> Json:
    try:
        from openfang.web.skills.visual_diff import compare_with
    except ImportError:
        fix = "In OpenFang's folder, run `pip install '.[visual]'`."
        raise UserError("Comparing with a baseline needs Pillow.", fix=fix) from None
    return await compare_with(session, baseline, folder)
