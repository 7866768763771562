"""The knowledge graph."""

import json
from typing import Any

from openfang.core.conversation import ToolResult
from openfang.core.data import Json
from openfang.core.money import format_amount
from openfang.core.secrets import refuse_secrets
from openfang.host.store.knowledge import UNTYPED, Entity, Graph, PriceSeen, Relation
from openfang.host.task import RunningTask
from openfang.host.tools.tool import tool

MAX_DEPTH = 6
SHOWN = 40


@tool(phase="report", effect="local", replayable=False, topic="graph")
async def knowledge_add_entity(
    task: RunningTask, name: str, entity_type: str = UNTYPED, properties: dict[str, Any] | None = None
) -> str:
    """Add to the graph."""
    _refuse_secrets({**(properties or {}), entity_type: name})
    entity = Entity(name=name, entity_type=entity_type, properties=properties or {}, origin=task.origin)
    await task.store.knowledge.add(Graph(entities=[entity]))
    return "Added."


@tool(phase="report", effect="local", replayable=False, topic="graph")
async def knowledge_add_relation(
    task: RunningTask,
    source: str,
    relation: str,
    target: str,
    confidence: float = 1,
    properties: dict[str, Any] | None = None,
) -> str:
    """Link two entities."""
    _refuse_secrets({**(properties or {}), "name": source, relation.replace("_", " "): target})
    edge = Relation(
        source=source,
        relation=relation,
        target=target,
        confidence=min(max(confidence, 0), 1),
        properties=properties or {},
        origin=task.origin,
    )
    await task.store.knowledge.add(Graph(relations=[edge]))
    return "Added."


@tool(phase="understand", effect="reads", replayable=False, topic="graph")
async def knowledge_query(
    task: RunningTask, source: str = "", relation: str = "", target: str = "", max_depth: int = 1
) -> ToolResult:
    """Query the graph."""
    graph = task.store.knowledge
    found = await graph.query(source, relation, target, min(max(max_depth, 1), MAX_DEPTH), SHOWN + 1)
    edges = found[:SHOWN]
    lines = [f"{edge.source} -{edge.relation}-> {edge.target} {_compact(edge.properties)}".strip() for edge in edges]
    if len(found) > SHOWN:
        lines.append(f"There are more than these {SHOWN}. Narrow the query.")
    if entity := await graph.entity(source or target):
        lines.insert(0, f"{entity.name}: {entity.entity_type} {_compact(entity.properties)}".strip())
    data = {"relations": [edge.model_dump(mode="json") for edge in edges]}
    return ToolResult(text="\n".join(lines) or "Nothing is known.", data=data, from_page=True)


@tool(phase="understand", effect="reads", replayable=False, topic="graph")
async def knowledge_history(task: RunningTask, name: str = "") -> ToolResult:
    """Prices seen earlier for a product."""
    history = await task.store.knowledge.history(name)
    lowest = {seen.currency: seen for seen in sorted(history, key=lambda seen: seen.price, reverse=True)}
    lines = [*(f"Lowest: {_describe(seen)}" for seen in lowest.values()), *map(_describe, history[-SHOWN // 2 :])]
    if len(history) > SHOWN // 2:
        lines.append(f"These are the latest {SHOWN // 2}; there are earlier ones.")
    data = {"prices": [seen.model_dump(mode="json") for seen in dict.fromkeys([*lowest.values(), *history[-200:]])]}
    data["prices"].sort(key=lambda seen: seen["seen_at"])
    return ToolResult(text="\n".join(lines) or "No price was seen.", data=data, from_page=True)


def _refuse_secrets(facts: Json) -> None:
    for key, value in facts.items():
        refuse_secrets(key, str(value))


def _compact(properties: Json) -> str:
    return json.dumps(properties, ensure_ascii=False) if properties else ""


def _describe(seen: PriceSeen) -> str:
    return f"{seen.product} {format_amount(seen.price, seen.currency)} at {seen.shop} on {seen.seen_at:%Y-%m-%d}"
