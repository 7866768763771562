"""Commands that only read a page."""

from typing import Annotated

from fastapi import APIRouter, Query

from openfang.core.actions import Target
from openfang.core.approvals import OrderSummary
from openfang.core.data import Json
from openfang.core.errors import ActionError, NotFoundError
from openfang.core.products import Item
from openfang.server.routes.browse.named import ThePage
from openfang.web.gate.rule import Decision
from openfang.web.skills.content import read_markdown, read_tables
from openfang.web.skills.forms import ReadForm, read_form
from openfang.web.skills.listing import Listing, read_listing
from openfang.web.skills.product import read_product

router = APIRouter(prefix="/api/browse", tags=["browse"])


@router.get("/title")
async def title(page: ThePage) -> Json:
    return {"title": await page.title()}


@router.get("/url")
async def url(page: ThePage) -> Json:
    return {"url": page.url or "about:blank"}


@router.get("/read")
async def read(
    page: ThePage,
    ref: str | None = None,
    full: bool = False,
    compact: bool = False,
    depth: Annotated[int | None, Query(ge=1)] = None,
    budget: Annotated[int, Query(ge=100)] = 2000,
) -> Json:
    snapshot = await page.observe(budget=budget, full=full, ref=ref, depth=depth, compact=compact)
    return {"url": page.url, "snapshot": snapshot}


@router.get("/find")
async def find(page: ThePage, text: Annotated[str, Query(pattern=r"\S")]) -> Json:
    return {"snapshot": await page.find(text)}


@router.get("/text")
async def text(page: ThePage) -> Json:
    return {"content": await page.text()}


@router.get("/html")
async def html(page: ThePage) -> Json:
    return {"content": await page.html()}


@router.get("/markdown")
async def markdown(page: ThePage) -> Json:
    return {"content": await read_markdown(page)}


@router.get("/listing")
async def listing(page: ThePage) -> Listing:
    return await read_listing(page)


@router.get("/product")
async def product(page: ThePage) -> Item:
    return await read_product(page)


@router.get("/form")
async def form(page: ThePage) -> ReadForm:
    return await read_form(page)


@router.get("/tables")
async def tables(page: ThePage) -> Json:
    found = await read_tables(page)
    return {"tables": found, "content": "\n\n".join(table.as_markdown() for table in found)}


@router.get("/summary")
async def summary(page: ThePage) -> OrderSummary:
    return await page.summary()


@router.post("/explain")
async def explain(page: ThePage, target: Target) -> Decision:
    return await page.explain(target)


@router.post("/locate")
async def locate(page: ThePage, target: Target) -> Json:
    if not (elements := await (await page.tab()).locate(target)):
        raise ActionError("Nothing visible matches.", "not_found", fix="See `openfang browse read`.")
    described = [{"ref": one.ref, **one.fingerprint.model_dump(include={"role", "name", "near"})} for one in elements]
    return {"count": len(elements), "matches": [{key: page.mask(one[key]) for key in one} for one in described]}


@router.get("/scroll")
async def scroll_position(page: ThePage) -> Json:
    return dict(await page.call("scrollInfo"))


@router.get("/cookies")
async def cookies(page: ThePage) -> Json:
    found = await (await page.tab()).cookies()
    return {"cookies": [cookie | {"value": page.mask(cookie["value"])} for cookie in found]}


@router.get("/cookie")
async def cookie(page: ThePage, name: str) -> Json:
    """The one that the current page would send, if several sites use that name."""
    tab = await page.tab()
    for found in (*await tab.cookies(current_page=True), *await tab.cookies()):
        if found["name"] == name:
            return found | {"value": page.mask(found["value"])}
    raise NotFoundError(f"There is no cookie {name!r}.", fix="See `openfang browse cookies`.")
