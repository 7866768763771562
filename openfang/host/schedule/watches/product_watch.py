"""A watch on products: their prices, their stock, and which of them are listed. Pure."""

from collections.abc import Iterator
from decimal import Decimal

from openfang.core.matching import mentions
from openfang.core.money import Money
from openfang.core.products import Item
from openfang.core.schedules import Condition
from openfang.host.schedule.watches.limits import has_moved, is_past, moved_in_words, next_mark, unit_wanted
from openfang.host.schedule.watches.readings import CannotFire, CannotJudge, News, Reading
from openfang.host.schedule.watches.values import units_agree

MAX_LISTED = 5


def judge_products(condition: Condition, before: Reading | None, now: Reading) -> tuple[Reading, list[News]]:
    """The new baseline, and the news."""
    if before and before.items is None:
        before = None
    _require_evidence(condition, before, now)
    merged = _merged(before, now)
    items = merged.items or {}
    if before and before.is_preview and condition.kind in ("below", "above"):
        before = None
    marks = _marks(before, merged) if condition.kind in ("drops", "rises") else {}
    news = list(_news(condition, before.items if before else None, items, marks))
    for key, item in items.items():
        if key in marks and item.price and _is_on_sale(item):
            marks[key] = next_mark(condition, marks[key], item.price)
    return merged.model_copy(update={"marks": marks}), news


def products_in_words(condition: Condition, reading: Reading) -> str:
    items = list(_named(condition, reading.items or {}).items())
    shops = {key: f" at {site}" for key, site in reading.sites.items()} if len(set(reading.sites.values())) > 1 else {}
    shown = [f"{item.title}{shops.get(key, '')} is {_state(item)}" for key, item in items[:MAX_LISTED]]
    more = f"; and {len(items) - MAX_LISTED} more" if len(items) > MAX_LISTED else ""
    return "; ".join(shown) + more if shown else "No product that fits is in stock"


def cheapest(reading: Reading) -> list[News]:
    """The cheapest offer of a comparison, for each currency."""
    items = reading.items or {}
    offers = [(items[key], site) for key, site in reading.sites.items() if _is_in_stock_at_a_price(items[key])]
    if len(offers) < 2:
        return []
    best = {item.currency: (item, site) for item, site in sorted(offers, key=lambda offer: -(offer[0].price or 0))}
    return [News(text=f"Cheapest: {item.price_in_words} at {site}", url=item.url) for item, site in best.values()]


def _named(condition: Condition, items: dict[str, Item]) -> dict[str, Item]:
    return {key: item for key, item in items.items() if not condition.name or mentions(item.title, condition.name)}


def _require_evidence(condition: Condition, before: Reading | None, now: Reading) -> None:
    """Raises CannotJudge unless the reading shows the product, and the price or stock that is watched."""
    if not now.items:
        return  # all were too dear, or sold out
    items = list(_named(condition, now.items).values())
    if not items:
        everything = products_in_words(Condition(kind=condition.kind), now)
        raise CannotJudge(f'No product is named "{condition.name}". {everything}.')
    if condition.is_about_a_number:
        priced = [item for item in items if item.price is not None]
        if not priced and not any(item.availability == "sold_out" for item in items):
            raise CannotJudge(f"The page shows no price for {items[0].title}.")
        if priced and not any(_is_in_unit(condition, item) for item in priced):
            price = f"{priced[0].title} is {priced[0].price_in_words}"
            kind = "currency" if condition.currency else "unit"
            raise CannotFire(f"The condition is in {condition.unit}, and the page uses another {kind}: {price}.")
    was_one_product = before is None or len(before.items or {}) == 1
    is_own_page = len(now.items) == 1 and was_one_product
    if condition.kind == "back in stock" and is_own_page and items[0].in_stock is None:
        raise CannotJudge(f"The page does not say whether {items[0].title} is in stock.")


def _merged(baseline: Reading | None, reading: Reading) -> Reading:
    """Fills a reading's gaps from the baseline: a shop that gave no answer, and a price or stock that is not shown."""
    if baseline is None or baseline.items is None or reading.items is None:
        return reading
    silent = {key: site for key, site in baseline.sites.items() if site not in reading.sites.values()}
    items = {key: baseline.items[key] for key in silent}
    is_listed = len(reading.items) > 1 and not reading.sites
    items |= {
        key: _completed(item, baseline.items.get(key), is_listed=is_listed) for key, item in reading.items.items()
    }
    return Reading(items=items, sites=silent | reading.sites)


def _completed(item: Item, old: Item | None, *, is_listed: bool) -> Item:
    if old is None:
        return item
    # A card shows that a thing is back by losing its "Sold out", so only a product's own page keeps the old stock.
    kept = {"price", "price_varies", "highest_price", "currency"}
    if not is_listed or item.price is None:
        kept.add("availability")
    return item.completed_by(Item(title=old.title, **old.model_dump(include=kept)))


def _marks(before: Reading | None, now: Reading) -> dict[str, Decimal]:
    """The price to measure a move from, for each product that had one in the same currency."""
    if not (before and before.items and now.items):
        return {}
    return {
        key: before.marks.get(key, old.price)
        for key, old in before.items.items()
        if old.price is not None and key in now.items and now.items[key].currency == old.currency
    }


def _news(
    condition: Condition, before: dict[str, Item] | None, now: dict[str, Item], marks: dict[str, Decimal]
) -> Iterator[News]:
    """Yields what meets the condition. For a lower price the cheapest is first: a follow-up starts on its page."""
    entries = list(_named(condition, now).items())
    if condition.kind in ("below", "drops"):
        entries.sort(key=lambda entry: entry[1].price or 0)
    for key, item in entries:
        old = (before or {}).get(key)
        was_sold_out = old.in_stock is False if old else before == {}  # a search leaves out what is sold out
        price = f" at {item.price_in_words}" if item.money else ""
        waiting = f" ({item.stock_in_words})" if item.in_stock is False else ""
        match condition.kind:
            case "below" | "above" if _is_past(condition, item) and not (old and _is_past(condition, old)):
                limit = Money(condition.amount or Decimal(0), item.currency or condition.currency)
                side = f"at or {condition.kind}" if condition.or_equal else condition.kind
                yield News(text=f"{item.title} is {item.price_in_words}, {side} {limit}{waiting}", url=item.url)
            case "drops" | "rises" if key in marks and _has_moved(condition, marks[key], item):
                way = f"from {Money(marks[key], item.currency)} to {item.price_in_words}"
                yield News(text=f"{item.title} {moved_in_words(condition)} {way}{waiting}", url=item.url)
            case "back in stock" if item.in_stock is not False and was_sold_out:
                yield News(text=f"{item.title} is back in stock{price}", url=item.url)
            case "new item" | "any change" if before is not None and not old:
                yield News(text=f"New: {item.title}{price}{waiting}", url=item.url)
            case "any change" if old and _has_changed(old, item):
                yield News(text=f"{item.title}: {_state(old)} -> {_state(item)}", url=item.url)
    if condition.kind == "any change":
        gone = [old for key, old in _named(condition, before or {}).items() if key not in now]
        yield from (News(text=f"Gone: {old.title}") for old in gone)


def _is_in_stock_at_a_price(item: Item) -> bool:
    return item.price is not None and item.in_stock is not False


def _is_on_sale(item: Item) -> bool:
    """Whether it can be ordered at a known price, as a pre-order or a back-order can."""
    return item.price is not None and item.availability != "sold_out"


def _is_in_unit(condition: Condition, item: Item) -> bool:
    unit = unit_wanted(condition)
    if not unit:
        return True
    return bool(condition.currency) and units_agree(unit, item.currency or "")


def _has_changed(old: Item, item: Item) -> bool:
    """Whether the price or the stock differs. Stock that is not stated counts as in stock."""
    return (old.price, old.availability or "in_stock") != (item.price, item.availability or "in_stock")


def _has_moved(condition: Condition, mark: Decimal, item: Item) -> bool:
    return _is_on_sale(item) and _is_in_unit(condition, item) and has_moved(condition, mark, item.price or Decimal(0))


def _is_past(condition: Condition, item: Item) -> bool:
    return _is_on_sale(item) and _is_in_unit(condition, item) and is_past(condition, item.price or Decimal(0))


def _state(item: Item) -> str:
    stock = item.stock_in_words if item.in_stock is False else ""
    return ", ".join(filter(None, [item.price_in_words, stock])) or "in stock"
