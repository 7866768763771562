"""The knowledge graph."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from openfang.host.store.knowledge import Graph, PriceSeen, Relation
from openfang.host.tools.knowledge import MAX_DEPTH
from openfang.server.lists import MORE_HEADER, Limit, first
from openfang.server.runtime import TheRuntime

DRAWN_RELATIONS = 40

router = APIRouter(prefix="/api/knowledge", tags=["knowledge"])


@router.get("")
async def query(
    runtime: TheRuntime,
    response: Response,
    source: str = "",
    relation: str = "",
    target: str = "",
    depth: Annotated[int, Query(ge=1, le=MAX_DEPTH)] = 1,
    limit: Limit = 200,
) -> list[Relation]:
    return first(limit, await runtime.store.knowledge.query(source, relation, target, depth, limit + 1), response)


@router.get("/graph")
async def graph(runtime: TheRuntime, response: Response, around: str = "", limit: Limit = DRAWN_RELATIONS) -> Graph:
    """The latest relations, or `limit` each way of one entity, with the entities at their ends."""
    knowledge = runtime.store.knowledge
    found = first(limit, await knowledge.query(around, limit=limit + 1), response)
    found += first(limit, await knowledge.query(target=around, limit=limit + 1), response) if around else []
    names = {name for relation in found for name in (relation.source, relation.target)}
    return Graph(entities=await knowledge.entities(names), relations=found)


@router.get("/history")
async def history(runtime: TheRuntime, response: Response, name: str = "", limit: Limit = 5000) -> list[PriceSeen]:
    """The latest `limit` prices, and the lowest of each currency however old it is. Oldest first."""
    knowledge = runtime.store.knowledge
    prices = await knowledge.history(name, limit)
    if len(prices) >= limit and await knowledge.count_prices(name) > len(prices):
        response.headers[MORE_HEADER] = "true"
    return prices


@router.get("/export")
async def export(runtime: TheRuntime) -> Graph:
    return await runtime.store.knowledge.export()
