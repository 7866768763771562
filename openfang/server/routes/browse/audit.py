"""Checks of a page: accessibility, loading, looks, and Lighthouse."""

from pathlib import Path

from fastapi import APIRouter

from openfang.core.data import Json
from openfang.core.errors import UserError
from openfang.server.routes.browse.named import ThePage
from openfang.server.runtime import TheRuntime
from openfang.server.state import CallersShell
from openfang.web.door.page import GuardedPage
from openfang.web.engine.lighthouse import run_lighthouse

router = APIRouter(prefix="/api/browse", tags=["browse"])


@router.post("/audit")
async def audit(
    runtime: TheRuntime, page: ThePage, shell: CallersShell, baseline: str | None = None, lighthouse: bool = True
) -> Json:
    if not page.is_open:
        raise UserError("There is no page to check.", fix="Open one with `openfang browse go URL`.")
    report: Json = {"ok": True, "url": page.url, "visual": None}
    if baseline:
        saved = shell.cwd / Path(baseline).expanduser()
        report["visual"] = await _compared(page, saved, runtime.services.home.screenshots)
    report["load"] = await page.call("loadMetrics")
    await (await page.tab()).load_library("axe-core/axe.min.js")
    report["accessibility"] = await page.call("accessibility")
    if not lighthouse:
        report["lighthouse"] = {"skipped": "it was turned off"}
    elif not page.is_reloadable:  # its browser is outside the gate
        report["lighthouse"] = {"skipped": "loading this page again could repeat a form or a payment"}
    else:
        report["lighthouse"] = await run_lighthouse(page.url, page.policy.browser, shell.environ)
    return report


async def _compared(page: GuardedPage, baseline: Path, folder: Path) -> Json:
    try:
        from openfang.web.skills.visual_diff import compare_with
    except ImportError:
        fix = "In OpenFang's folder, run `pip install '.[visual]'`."
        raise UserError("Comparing with a baseline needs Pillow.", fix=fix) from None
    return await compare_with(page, baseline, folder)
