"""Commands that only read a page."""

from typing import Annotated

from fastapi import APIRouter, Query

from openfang.core.actions import Target
from openfang.core.approvals import OrderSummary
from openfang.core.data import Json
from openfang.core.errors import ActionError, NotFoundError
from openfang.server.routes.browse.named import ThePage
from openfang.web.gate.rule import Decision
from openfang.web.scene.offers import Item
from openfang.web.skills.content import read_markdown
from openfang.web.skills.forms import Form, read_form
from openfang.web.skills.listing import Listing, read_listing
from openfang.web.skills.product import read_product
from openfang.web.skills.tables import read_tables

router = APIRouter(prefix="/api/browse", tags=["browse"])


@router.get("/title")
async def title(session: ThePage) -> Json:
    return {"title": await session.title()}


@router.get("/url")
async def url(session: ThePage) -> Json:
    return {"url": session.url or "about:blank"}


@router.get("/read")
async def read(
    session: ThePage,
    ref: str | None = None,
    full: bool = False,
    compact: bool = False,
    depth: Annotated[int | None, Query(ge=1)] = None,
    budget: Annotated[int, Query(ge=100)] = 2000,
) -> Json:
    snapshot = await session.observe(budget=budget, full=full, ref=ref, depth=depth, compact=compact)
    return {"url": session.url, "snapshot": snapshot}


@router.get("/find")
async def find(session: ThePage, text: Annotated[str, Query(pattern=r"\S")]) -> Json:
    return {"snapshot": await session.find(text)}


@router.get("/text")
async def text(session: ThePage) -> Json:
    return {"content": await session.text()}


@router.get("/html")
async def html(session: ThePage) -> Json:
    return {"content": await session.html()}


@router.get("/markdown")
async def markdown(session: ThePage) -> Json:
    return {"content": await read_markdown(session)}


@router.get("/listing")
async def listing(session: ThePage) -> Listing:
    return await read_listing(session)


@router.get("/product")
async def product(session: ThePage) -> Item:
    return await read_product(session)


@router.get("/form")
async def form(session: ThePage) -> Form:
    return await read_form(session)


@router.get("/tables")
async def tables(session: ThePage) -> Json:
    found = await read_tables(session)
    return {"tables": found, "content": "\n\n".join(table.as_markdown() for table in found)}


@router.get("/summary")
async def summary(session: ThePage) -> OrderSummary:
    return await session.summary()


@router.post("/explain")
async def explain(session: ThePage, target: Target) -> Decision:
    return await session.explain(target)


@router.post("/locate")
async def locate(session: ThePage, target: Target) -> Json:
    if not (elements := await (await session.tab()).locate(target)):
        raise ActionError("Nothing visible matches.", "not_found", fix="See `openfang browse read`.")
    described = [{"ref": one.ref, **one.fingerprint.model_dump(include={"role", "name", "near"})} for one in elements]
    return {"count": len(elements), "matches": [{key: session.mask(one[key]) for key in one} for one in described]}


@router.get("/scroll")
async def scroll_position(session: ThePage) -> Json:
    return dict(await session.call("scrollInfo"))


@router.get("/cookies")
async def cookies(session: ThePage) -> Json:
    found = await (await session.tab()).cookies()
    return {"cookies": [cookie | {"value": session.mask(cookie["value"])} for cookie in found]}


@router.get("/cookie")
async def cookie(session: ThePage, name: str) -> Json:
    """The one that the current page would send, if several sites use that name."""
    tab = await session.tab()
    for found in (*await tab.cookies(current_page=True), *await tab.cookies()):
        if found["name"] == name:
            return found | {"value": session.mask(found["value"])}
    raise NotFoundError(f"There is no cookie {name!r}.", fix="See `openfang browse cookies`.")
