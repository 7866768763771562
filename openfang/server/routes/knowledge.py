"""The knowledge graph."""

from typing import Annotated

from fastapi import APIRouter, Query

from openfang.server.state import TheRuntime
from openfang.store.knowledge import Graph, PriceSeen, Relation
from openfang.tools.knowledge import MAX_DEPTH

DRAWN_RELATIONS = 40

router = APIRouter(prefix="/api/knowledge", tags=["knowledge"])


@router.get("")
async def query(
    runtime: TheRuntime,
    source: str = "",
    relation: str = "",
    target: str = "",
    depth: Annotated[int, Query(ge=1, le=MAX_DEPTH)] = 1,
) -> list[Relation]:
    return await runtime.store.knowledge.query(source, relation, target, depth)


@router.get("/graph")
async def graph(runtime: TheRuntime, around: str = "") -> Graph:
    """The latest relations, or those of one entity, with the entities at their ends."""
    knowledge = runtime.store.knowledge
    found = await knowledge.query(around, limit=DRAWN_RELATIONS)
    found += await knowledge.query(target=around, limit=DRAWN_RELATIONS) if around else []
    names = {name for relation in found for name in (relation.source, relation.target)}
    return Graph(entities=await knowledge.entities(names), relations=found)


@router.get("/history")
async def history(runtime: TheRuntime, name: str = "") -> list[PriceSeen]:
    return await runtime.store.knowledge.history(name)


@router.get("/export")
async def export(runtime: TheRuntime) -> Graph:
    return await runtime.store.knowledge.export()
