"""Products with their shops, and watched values, for charts."""

import asyncio

from fastapi import APIRouter, Response

from openfang.core.data import Json
from openfang.core.text import folded
from openfang.host.schedule.book import describe_run
from openfang.host.schedule.watches.judge import watched_value
from openfang.host.schedule.watches.values import units_agree
from openfang.server.lists import Limit, first
from openfang.server.runtime import TheRuntime
from openfang.web.watches.products import Product, ShopOffer, products

router = APIRouter(prefix="/api/prices", tags=["prices"])


@router.get("")
async def prices(runtime: TheRuntime, response: Response, query: str = "", limit: Limit = 12) -> list[Product]:
    """Each shop's `points` are its first and last price, and every change between them."""
    store = runtime.store

    async def with_points(shop: ShopOffer) -> ShopOffer:
        points = await store.knowledge.price_changes(shop.title, shop.shop, shop.currency) if shop.title else []
        return shop.model_copy(update={"points": points})

    known = await store.knowledge.latest_prices(), await store.offers.all()
    everything = await asyncio.to_thread(
        products, *known, await store.schedules.all(), await store.schedules.last_runs()
    )
    found = [each for each in everything if _holds(query, *(f"{shop.title} {shop.shop}" for shop in each.shops))]
    return [
        product.model_copy(update={"shops": [await with_points(shop) for shop in product.shops]})
        for product in first(limit, found, response)
    ]


@router.get("/values")
async def values(runtime: TheRuntime, response: Response, query: str = "", limit: Limit = 12) -> list[Json]:
    """The numbers that watches are on, other than products' prices, each with what its runs read."""
    stored = runtime.store.schedules
    watches = [(schedule, value) for schedule in await stored.all() if (value := watched_value(schedule))]
    found = [(schedule, value) for schedule, value in watches if _holds(query, value.label, schedule.prompt)]
    last_runs = await stored.last_runs()
    rows = []
    for schedule, value in first(limit, found, response):
        condition, last = schedule.condition, last_runs.get(schedule.id)
        points = [
            {"at": at, "value": str(read.amount)}
            for at, read in await stored.values_read(schedule.id)
            if read.label == value.label and units_agree(read.unit, value.unit)
        ]
        rows.append(
            value.model_dump(mode="json")
            | schedule.model_dump(include={"prompt", "when"})
            | {
                "schedule_id": schedule.id,
                "limit": str(condition.amount) if condition and condition.kind in ("below", "above") else None,
                "last_run": last and describe_run(last),
                "points": points,
            }
        )
    return rows


def _holds(query: str, *texts: str) -> bool:
    text = folded(" ".join(texts)) if query else ""
    return all(word.removesuffix("s") in text for word in folded(query).split())
