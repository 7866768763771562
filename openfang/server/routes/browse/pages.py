"""Opening, choosing and closing named pages, their frames, and the user's own Chrome."""

from typing import Annotated

from fastapi import APIRouter, Query

from openfang.core.actions import Target
from openfang.core.data import Json
from openfang.core.errors import NotFoundError, OpenFangError
from openfang.core.policy import ATTACHED_PROFILE
from openfang.server.routes.browse.named import FIRST_PAGE, PageName, Pages, ThePage
from openfang.server.state import CallersShell

router = APIRouter(prefix="/api/browse", tags=["browse"])

Name = Annotated[str, Query(min_length=1, max_length=100)]
Pixels = Annotated[int, Query(ge=100, le=10_000)]


@router.get("/pages")
async def list_pages(pages: Pages) -> list[Json]:
    return [
        {"name": name, "url": page.url, "profile": pages.profiles[name], "current": name == pages.current}
        for name, page in pages.open_pages().items()
    ]


@router.post("/page")
async def open_page(pages: Pages, shell: CallersShell, name: Name, profile: str | None = None) -> Json:
    """Opens the page if need be, and makes it the default. Naming another profile starts it afresh."""
    if profile and pages.profiles.get(name, profile) != profile:
        await pages.close(name)
    page = pages.open(name, shell, profile)
    try:
        await page.tab()
    except OpenFangError:
        await pages.close(name)
        raise
    pages.current = name
    return {"ok": True, "page": name, "url": page.url}


@router.post("/use")
async def use_page(pages: Pages, name: Name) -> Json:
    pages.current = name
    return {"ok": True, "page": name}


@router.post("/close")
async def close_page(pages: Pages, name: PageName = None, page: PageName = None) -> Json:
    if name and name not in pages.profiles:
        raise NotFoundError(f"There is no page {name!r}.", fix="See `openfang browse pages`.")
    name = name or page or pages.current
    await pages.close(name)
    if name == pages.current:
        pages.current = FIRST_PAGE
    return {"ok": True, "page": name}


@router.post("/attach")
async def attach(pages: Pages, endpoint: str | None = None, page: PageName = None) -> Json:
    """The current page, and each new one, becomes a tab of ours in the user's Chrome."""
    await detach(pages)
    version = await pages.services.browsers.attach(endpoint)
    await pages.close(page or pages.current)
    return {"ok": True, "version": version}


@router.post("/detach")
async def detach(pages: Pages) -> Json:
    for name in [name for name, profile in pages.profiles.items() if profile == ATTACHED_PROFILE]:
        await pages.close(name)
    await pages.services.browsers.detach()
    return {"ok": True}


@router.get("/frames")
async def list_frames(page: ThePage) -> Json:
    frames = await (await page.tab()).frames()
    return {"frames": [frame | {"url": page.mask(frame["url"])} for frame in frames]}


@router.post("/frame")
async def switch_frame(page: ThePage, which: str | None = None, selector: str | None = None) -> Json:
    """By number, name or CSS selector; with none of them, back to the main frame."""
    tab = await page.tab()
    number_or_name = int(which) if which and which.isdecimal() else which
    await tab.switch_frame(Target(css=selector) if selector else number_or_name)
    return {"ok": True}


@router.get("/tabs")
async def list_tabs(page: ThePage) -> Json:
    tabs = await (await page.tab()).tabs()
    return {"tabs": [tab | {key: page.mask(tab[key]) for key in ("url", "title")} for tab in tabs]}


@router.post("/viewport")
async def set_viewport(page: ThePage, width: Pixels, height: Pixels) -> Json:
    await (await page.tab()).viewport(width, height)
    return {"ok": True, "width": width, "height": height}


@router.post("/share")
async def share(page: ThePage) -> Json:
    """Where a script's own Playwright finds this page. What it does there passes the gate's network layer only."""
    return await (await page.tab()).share()
