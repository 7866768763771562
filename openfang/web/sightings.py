"""Records in the knowledge graph, by code, the products and prices that a task saw."""

from pydantic import ValidationError

from openfang.core.conversation import ToolResult
from openfang.core.data import Json, now
from openfang.core.tasks import Task
from openfang.core.text import one_line
from openfang.core.urls import shop_name
from openfang.host.store import Store
from openfang.host.store.knowledge import Entity, Graph, PriceSeen, Relation, name_key
from openfang.host.store.offers import Offer, OfferState


async def record_sightings(store: Store, task: Task, result: ToolResult, page_url: str) -> None:
    data = result.facts if result.from_page else {}
    if offers := _offers_in(data, page_url):
        await store.offers.note(offers)
    if not result.ok:
        return
    origin, prices, moment = f"task:{task.id}", [], now()  # one time, so that a chart has the shops side by side
    for item in data.get("items") or [data]:
        if item.get("price_varies"):
            continue  # the end of a range is no price that a later one could be compared with
        url = item.get("url") or page_url
        details = {name: item.get(name) for name in ("price", "currency", "in_stock")} | {"seen_at": moment}
        try:
            prices.append(PriceSeen(product=item.get("title"), shop=shop_name(url), url=url, origin=origin, **details))
        except ValidationError:
            continue  # it is no product, or shows no price
    if not prices:
        return
    entities = [Entity(name=shop, entity_type="shop", origin=origin) for shop in {seen.shop for seen in prices}]
    entities.append(_task_entity(task.id, task.user_words[-1]))
    relations = [Relation(source=seen.shop, relation="sells", target=seen.product, origin=origin) for seen in prices]
    relations += [Relation(source=origin, relation="saw", target=seen.product, origin=origin) for seen in prices]
    await store.knowledge.add(Graph(entities=entities, relations=relations, prices=prices))


def _offers_in(data: Json, page_url: str) -> list[Offer]:
    """Return a result's offers. Those with no price count too, or they would keep the last one that they had."""
    comparison = name_key(data.get("compared", ""))
    offers = [
        Offer(
            product=comparison,
            shop=shop_name(shop["url"]) or shop["site"],
            state=shop["state"],
            comparison=comparison,
            site=shop["site"],
        )
        for shop in data.get("missing_shops", [])
        if comparison
    ]
    for item in data.get("items") or [data]:
        state, url = _state_of(item), item.get("url") or page_url
        if isinstance(item.get("title"), str) and url and (comparison or state != "no_price"):
            site = item.get("site", "") if comparison else ""
            offers.append(
                Offer(
                    product=item["title"], shop=shop_name(url), url=url, state=state, comparison=comparison, site=site
                )
            )
    return offers


def _state_of(item: Json) -> OfferState:
    availability: OfferState | None = item.get("availability")
    if availability in ("sold_out", "pre_order", "back_order"):
        return availability
    if item.get("in_stock") is False:
        return "sold_out"
    return "no_price" if item.get("price") is None or item.get("price_varies") else "on_sale"


def _task_entity(task_id: str, request: str) -> Entity:
    name = f"task:{task_id}"
    return Entity(name=name, entity_type="task", properties={"request": one_line(request)}, origin=name)
