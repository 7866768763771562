"""Products with their shops: which offers are one product, and which of them can be bought now. Pure."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Literal

from pydantic import Field

from openfang.core.data import Data
from openfang.core.matching import mentions
from openfang.core.schedules import Run, Schedule
from openfang.core.urls import shop_name
from openfang.host.schedule.watches.readings import Reading
from openfang.host.store.knowledge import LatestPrice, PricePoint, name_key
from openfang.host.store.offers import Offer, OfferState

ShopKey = tuple[str, str]  # a product's `name_key`, and a shop


class ShopOffer(Data, frozen=True):
    shop: str
    title: str | None = None  # what this shop calls the product
    url: str | None = None
    state: OfferState | Literal["unchecked"]  # unchecked: its watch could not read it
    since: datetime  # it has been in that state
    price: Decimal | None = None  # the last that was seen
    currency: str | None = None
    seen_at: datetime | None = None
    sightings: int = 0
    points: list[PricePoint] = Field(default_factory=list)


class Product(Data, frozen=True):
    name: str
    best: list[ShopOffer]  # for each currency, the cheapest that is on sale
    shops: list[ShopOffer]
    is_watched: bool


def products(
    latest: Sequence[LatestPrice],
    offers: Sequence[Offer],
    schedules: Sequence[Schedule],
    last_runs: Mapping[str, Run],
) -> list[Product]:
    """The watched ones first, and then those that were seen most often."""
    shops = {(name_key(seen.product), seen.shop): _priced(seen) for seen in latest}
    comparisons: defaultdict[str, list[ShopKey]] = defaultdict(list)
    for offer in offers:
        place = offer.product, offer.shop
        if place in shops or offer.comparison:
            shops[place] = _in_state_of(offer, shops.get(place))
        if offer.comparison:
            comparisons[offer.comparison].append(place)
    alike = list(comparisons.values())
    watched: set[ShopKey] = set()
    for schedule in schedules:
        places = [place for place in _places_read_by(schedule) if place in shops]
        watched.update(places)
        if _is_one_thing(places):
            alike.append(places)
        for place in places:
            shops[place] = _after(last_runs.get(schedule.id), shops[place])
    found = [
        _product([shops[place] for place in group], is_watched=not watched.isdisjoint(group))
        for group in _grouped(shops, alike)
        if any(shops[place].price is not None for place in group)
    ]
    return sorted(found, key=_interest, reverse=True)


def _priced(seen: LatestPrice) -> ShopOffer:
    return ShopOffer(
        title=seen.product,
        state="sold_out" if seen.in_stock is False else "on_sale",
        since=seen.seen_at,
        **seen.model_dump(include={"shop", "url", "price", "currency", "seen_at", "sightings"}),
    )


def _in_state_of(offer: Offer, shop: ShopOffer | None) -> ShopOffer:
    if not shop:
        return ShopOffer(shop=offer.shop, url=offer.url or None, state=offer.state, since=offer.since)
    return shop.model_copy(update={"state": offer.state, "since": offer.since})


def _places_read_by(schedule: Schedule) -> list[ShopKey]:
    items = Reading.model_validate(schedule.baseline).items if schedule.baseline else None
    return [(name_key(item.title), shop_name(item.url or "")) for item in (items or {}).values()]


def _is_one_thing(places: Sequence[ShopKey]) -> bool:
    """Whether a schedule follows one product. It may also read a list, or several different products."""
    shortest = min((name for name, _ in places), key=len, default="")
    return len({shop for _, shop in places}) == len(places) and all(mentions(name, shortest) for name, _ in places)


def _after(run: Run | None, shop: ShopOffer) -> ShopOffer:
    """Mark an offer as unchecked if the run after it failed outright, and so saw no shop."""
    if run is None or run.status not in ("unknown", "failed", "retrying"):
        return shop
    if shop.state == "on_sale" and shop.seen_at and shop.seen_at < run.due_at:
        return shop.model_copy(update={"state": "unchecked", "since": run.due_at})
    return shop


def _grouped(places: Iterable[ShopKey], alike: Iterable[Sequence[ShopKey]]) -> list[list[ShopKey]]:
    """Offers are one product if they have one name, or were compared with each other."""
    leaders: dict[str, str] = {}

    def leader_of(name: str) -> str:
        while name in leaders:
            name = leaders[name]
        return name

    for group in alike:
        for name, _ in group[1:]:
            if (own := leader_of(name)) != (first := leader_of(group[0][0])):
                leaders[own] = first
    groups: defaultdict[str, list[ShopKey]] = defaultdict(list)
    for place in places:
        groups[leader_of(place[0])].append(place)
    return list(groups.values())


def _product(listed: Sequence[ShopOffer], *, is_watched: bool) -> Product:
    shops = sorted(_one_row_each(listed), key=lambda shop: (shop.state != "on_sale", shop.price is None, shop.price))
    best: dict[str | None, ShopOffer] = {}
    for shop in shops:
        if shop.state == "on_sale" and shop.price is not None:
            best.setdefault(shop.currency, shop)
    name = min((shop.title for shop in shops if shop.title), key=len)
    return Product(name=name, best=list(best.values()), shops=shops, is_watched=is_watched)


def _one_row_each(listed: Sequence[ShopOffer]) -> list[ShopOffer]:
    """Keep each shop's latest offer. One that a comparison could not read may have a price from another task."""
    unread = {shop.shop: shop for shop in listed if not shop.url}
    shops = []
    for shop in listed:
        failure = unread.get(shop.shop)
        if shop.url and failure and failure.since > (shop.seen_at or shop.since):
            shops.append(shop.model_copy(update={"state": failure.state, "since": failure.since}))
        elif shop.url:
            shops.append(shop)
    known = {shop.shop for shop in shops}
    return shops + [shop for shop in unread.values() if shop.shop not in known]


def _interest(product: Product) -> tuple[bool, int, datetime]:
    last_seen = max(shop.seen_at or shop.since for shop in product.shops)
    return product.is_watched, sum(shop.sightings for shop in product.shops), last_seen
