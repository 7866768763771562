"""The page at /hands/ID, its files, and signing in to it."""

import functools
from pathlib import Path
from typing import Annotated

import jinja2
from fastapi import APIRouter, Header, HTTPException
from starlette.responses import FileResponse, HTMLResponse, RedirectResponse

from openfang.core.data import Data, Json
from openfang.core.errors import NotFoundError
from openfang.host.config.hands import load_hand
from openfang.host.config.main_file import read_main_file
from openfang.host.metrics import public_metrics
from openfang.server.runtime import TheRuntime
from openfang.server.state import TheDaemon
from openfang.system.home import bundled

# Not guessed: the Windows registry may call a script text/plain, which a browser then refuses to run.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}

router = APIRouter(include_in_schema=False)
templates = jinja2.Environment(loader=jinja2.FileSystemLoader(bundled("dashboard")), autoescape=True)


class Ticket(Data, frozen=True):
    ticket: str


@router.get("/")
async def front_door() -> RedirectResponse:
    return RedirectResponse("hands/browser")


@router.get("/hands/{hand}")
async def page(runtime: TheRuntime, hand: str) -> HTMLResponse:
    manifest, counters = load_hand(runtime.services.home, hand).manifest, await public_metrics(runtime.services, hand)
    return HTMLResponse(templates.get_template("index.html").render(root="..", hand=manifest, counters=counters))


@router.get("/static/{name:path}")
def static_file(name: str) -> FileResponse:
    if not (path := _static_files().get(name)):
        raise NotFoundError("The dashboard has no such file.")
    return FileResponse(path, media_type=MEDIA_TYPES[path.suffix], headers={"Cache-Control": "max-age=60"})


@router.post("/api/dashboard/links")
async def new_link(daemon: TheDaemon, hand: str = "browser") -> Json:
    """The ticket is in the fragment, which a browser sends to no server, proxy or log."""
    home = daemon.runtime.services.home
    hand_id, public_url = load_hand(home, hand).manifest.id, read_main_file(home).server.public_url

    def link(base: str) -> str:
        return f"{base.rstrip('/')}/hands/{hand_id}#ticket={daemon.sign_in.new_ticket()}"

    return {"ok": True, "url": link(f"http://localhost:{daemon.port}"), "public_url": public_url and link(public_url)}


@router.post("/api/dashboard/sign-in")
async def sign_in(daemon: TheDaemon, shown: Ticket) -> Json:
    if not (key := daemon.sign_in.trade(shown.ticket)):
        raise HTTPException(401, "That link was used already, or is too old. Run `openfang dashboard` for a new one.")
    return {"key": key}


@router.post("/api/dashboard/sign-out")
async def sign_out(daemon: TheDaemon, authorization: Annotated[str, Header()]) -> Json:
    daemon.sign_in.sign_out(authorization.removeprefix("Bearer "))
    return {"ok": True}


@functools.cache
def _static_files() -> dict[str, Path]:
    folder = bundled("dashboard")
    return {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.suffix in MEDIA_TYPES}
