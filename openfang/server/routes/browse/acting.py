"""Commands that act on a page, or write a file."""

import asyncio
import tempfile
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Body

from openfang.core.actions import Action, Navigate
from openfang.core.data import Json
from openfang.core.errors import UserError
from openfang.core.urls import web_url
from openfang.server.routes.browse.named import ThePage
from openfang.server.state import CallersShell
from openfang.system.files import write_atomically

router = APIRouter(prefix="/api/browse", tags=["browse"])


def _output_path(shell: CallersShell, given: str | None, usual_name: str) -> Path:
    path = shell.cwd / Path(given).expanduser() if given else Path(tempfile.gettempdir(), usual_name)
    if path.is_dir():
        raise UserError(f"{path} is a folder.", fix="Name a file.")
    return path


@router.post("/act")
async def act(page: ThePage, action: Annotated[Action, Body(embed=True)]) -> Json:
    if isinstance(action, Navigate) and action.url != "about:blank":
        action = Navigate(url=web_url(action.url))
    return {"ok": True, **(await page.act(action)).model_dump(mode="json", exclude={"element"})}


@router.post("/snap")
async def snap(
    page: ThePage, shell: CallersShell, path: str | None = None, full: bool = False, refs: bool = False
) -> Json:
    saved = await page.screenshot(path=_output_path(shell, path, "devbrowse-snap.png"), full=full, refs=refs)
    return {"ok": True, "path": str(saved)}


@router.post("/pdf")
async def print_to_pdf(page: ThePage, shell: CallersShell, path: str | None = None) -> Json:
    file = _output_path(shell, path, "devbrowse-page.pdf")
    await asyncio.to_thread(write_atomically, file, await (await page.tab()).pdf())
    return {"ok": True, "path": str(file)}


@router.post("/downloads")
async def downloads(page: ThePage, shell: CallersShell, folder: str | None = None) -> Json:
    """What this page has downloaded. With `folder`, later downloads go there."""
    tab = await page.tab()
    if folder:
        tab.downloads.folder = shell.cwd / Path(folder).expanduser()
    return {"folder": str(tab.downloads.folder), "downloads": [str(path) for path in tab.downloads.saved]}


@router.post("/intercept-start")
async def start_request_log(page: ThePage, shell: CallersShell, path: str | None = None) -> Json:
    file = _output_path(shell, path, "devbrowse-requests.jsonl")
    await (await page.tab()).start_request_log(file, page.mask)
    return {"ok": True, "path": str(file)}


@router.post("/intercept-stop")
async def stop_request_log(page: ThePage) -> Json:
    if not (log := await (await page.tab()).stop_request_log()):
        raise UserError("This page's requests are not being logged.", fix="Run `openfang browse intercept-start`.")
    return {"ok": True, "path": str(log.path), "requests": log.count}
