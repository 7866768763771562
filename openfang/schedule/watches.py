"""Compares one run's reading with the last good one. Pure."""

import difflib
import re
from collections.abc import Iterator
from decimal import Decimal
from urllib.parse import urlsplit

from pydantic import Field

from openfang.core.data import Data, Json
from openfang.core.errors import UserError
from openfang.core.money import Money, parse_price
from openfang.core.results import TaskResult
from openfang.core.schedules import Condition
from openfang.core.text import one_line
from openfang.web.scene.offers import Item

MAX_LINES = 400
_WORDINGS = {
    "below": r"(?:below|under|less than|cheaper than|<=?)\s*(.+)",
    "above": r"(?:above|over|more than|>=?)\s*(.+)",
    "drops": r"(?:an? |any )?(?:price )?(?:drop|fall)s?|(?:gets? )?(?:cheaper|lower)",
    "possible": r"(?:as soon as )?possible|until (?:it is )?done",
    "back in stock": r"(?:back|in stock|back in stock|available|restock(?:ed)?)(?: again)?",
    "new item": r"(?:an? |any |something )?new(?: items?| products?| results?| listings?)?",
    "any change": r"(?:any |on |anything )?change[sd]?",
}
_SUBJECT = r"(?:when |if )?(?:(?:the |its )?price |it |they )?(?:is |are |drops? |falls? |goes |rises? )?"


class News(Data, frozen=True):
    text: str
    url: str | None = None


class Reading(Data, frozen=True):
    """Products by their key, lines of text, or the files that the run fetched."""

    items: dict[str, Item] | None = None
    lines: list[str] | None = None
    files: list[str] | None = None
    missed_once: bool = False  # the latest run lacked some of these lines
    sites: dict[str, str] = Field(default_factory=dict)  # in a comparison, the shop behind each key


def parse_condition(text: str) -> Condition:
    words = " ".join(re.sub(r"_|(?<! )-|-(?= )", " ", text).split())  # "below -5" keeps its sign
    for kind, wording in _WORDINGS.items():
        if match := re.fullmatch(f"{_SUBJECT}(?:{wording})", words, re.IGNORECASE):
            if not match.groups():
                return Condition(kind=kind)
            if limit := parse_price(match[1]):
                return Condition(kind=kind, amount=limit.amount, currency=limit.currency)
    fix = 'Write "below $200", "above 5", "drops", "back in stock", "new item", "any change" or "possible".'
    raise UserError(f"I cannot tell what to watch for in {one_line(text)!r}.", fix=fix)


def reading_of(data: Json, result: TaskResult) -> Reading | None:
    """None if the run saw nothing that can be trusted."""
    if "downloads" in data and "items" not in data:
        return Reading(files=data["downloads"])
    if "items" not in data:
        tables = [str(table) for table in data.get("tables", [])]
        lines = data.get("lines") or tables or (data.get("content") or result.page.content).splitlines()
        kept = [one_line(line, 500) for line in lines if line.strip()][:MAX_LINES]
        return Reading(lines=kept) if kept else None
    items: dict[str, Item] = {}
    sites: dict[str, str] = {}
    for found in data["items"]:
        item = Item.model_validate({name: value for name, value in found.items() if name != "site"})
        key = f"{urlsplit(item.url or '').netloc} {item.title.casefold()}"
        if item.price is not None or item.in_stock is not None or len(data["items"]) > 1:
            items[key] = item
            sites |= {key: found["site"]} if "site" in found else {}
    # An empty list is a reading only if the products were there, and were all too dear or sold out.
    return Reading(items=items, sites=sites) if items or data.get("passed_over") else None


def merged(baseline: Reading | None, reading: Reading) -> Reading:
    """A shop that gave no answer this time, and a price or stock that was not shown, stay as they were."""
    if baseline and not baseline.missed_once and _lacks_a_part(reading, baseline):
        return baseline.model_copy(update={"missed_once": True})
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
    keeps_stock = not is_listed or item.price is None
    kept = {"price", "price_varies", "highest_price", "currency", *(["availability"] if keeps_stock else [])}
    return item.completed_by(Item(title=old.title, **old.model_dump(include=kept)))


def _lacks_a_part(reading: Reading, baseline: Reading) -> bool:
    """Lines that only vanish may have failed to load, so they count as gone when the next run lacks them too."""
    now, before = set(reading.lines or ()), set(baseline.lines or ())
    return bool(now) and now < before and len(before - now) > 1


def can_judge(condition: Condition, reading: Reading) -> bool:
    if condition.kind in ("below", "above", "drops"):
        return reading.items is not None or any(map(_figure, reading.lines or []))
    return condition.kind != "back in stock" or reading.items is not None


def news(condition: Condition, before: Reading | None, now: Reading) -> list[News]:
    """What crossed the condition between two readings."""
    if now.files is not None:
        return [News(text=f"Saved {path}") for path in now.files]
    if before and (before.items is None) != (now.items is None):
        before = None
    if now.items is None:
        return [News(text=text) for text in _line_news(condition, before.lines if before else None, now.lines or [])]
    return list(_item_news(condition, before.items if before else None, now.items))


def cheapest(reading: Reading) -> list[News]:
    """Of a comparison, for each currency."""
    items = reading.items or {}
    offers = [(items[key], site) for key, site in reading.sites.items() if _is_in_stock_at_a_price(items[key])]
    if len(offers) < 2:
        return []
    best = {item.currency: (item, site) for item, site in sorted(offers, key=lambda offer: -(offer[0].price or 0))}
    return [News(text=f"Cheapest: {item.price_in_words} at {site}", url=item.url) for item, site in best.values()]


def _item_news(condition: Condition, before: dict[str, Item] | None, now: dict[str, Item]) -> Iterator[News]:
    """About prices, the cheapest comes first: a follow-up task starts on its page."""
    is_about_price = condition.kind in ("below", "drops")
    for key, item in sorted(now.items(), key=lambda entry: is_about_price and (entry[1].price or 0)):
        old = (before or {}).get(key)
        was_sold_out = old.in_stock is False if old else before == {}  # a search leaves out what is sold out
        price = f" at {item.price_in_words}" if item.money else ""
        waiting = f" ({item.stock_in_words})" if item.in_stock is False else ""
        match condition.kind:
            case "below" | "above" if _is_past(condition, item) and not (old and _is_past(condition, old)):
                limit = Money(condition.amount or Decimal(0), condition.currency or item.currency)
                yield News(
                    text=f"{item.title} is {item.price_in_words}, {condition.kind} {limit}{waiting}", url=item.url
                )
            case "drops" if old and _has_dropped(old, item):
                yield News(
                    text=f"{item.title} dropped from {old.money} to {item.price_in_words}{waiting}", url=item.url
                )
            case "back in stock" if item.in_stock is not False and was_sold_out:
                yield News(text=f"{item.title} is back in stock{price}", url=item.url)
            case "new item" | "any change" if before is not None and not old:
                yield News(text=f"New: {item.title}{price}{waiting}", url=item.url)
            case "any change" if old and _has_changed(old, item):
                yield News(text=f"{item.title}: {_state(old)} -> {_state(item)}", url=item.url)
    if condition.kind == "any change":
        yield from (News(text=f"Gone: {old.title}") for key, old in (before or {}).items() if key not in now)


def _line_news(condition: Condition, before: list[str] | None, now: list[str]) -> Iterator[str]:
    was, figure = (next(filter(None, map(_figure, lines or [])), None) for lines in (before, now))
    if condition.kind == "drops":
        if was and figure and _has_dropped(was, figure):
            yield f"{figure.title} (was {was.money})"
    elif condition.kind in ("below", "above"):
        if figure and _is_past(condition, figure) and not (was and _is_past(condition, was)):
            yield f"{figure.title} ({condition.kind} {condition.amount})"
    elif before is not None and condition.kind == "new item":
        yield from (f"New: {line}" for line in now if line not in before)
    elif before is not None:
        changes = list(difflib.unified_diff(before, now, n=0, lineterm=""))[2:]
        yield from (f"{'Now' if line[0] == '+' else 'Was'}: {line[1:]}" for line in changes if line[0] != "@")


def _figure(line: str) -> Item | None:
    money = parse_price(line) if len(line) < 80 else None
    return Item(title=line, price=money.amount, currency=money.currency) if money else None


def _is_in_stock_at_a_price(item: Item) -> bool:
    return item.price is not None and item.in_stock is not False


def _is_on_sale(item: Item) -> bool:
    """A pre-order or a back-order can be placed, so its price counts."""
    return item.price is not None and item.availability != "sold_out"


def _has_changed(old: Item, item: Item) -> bool:
    """Stock that is no longer stated is no news."""
    return (old.price, old.availability or "in_stock") != (item.price, item.availability or "in_stock")


def _has_dropped(old: Item, item: Item) -> bool:
    return _is_on_sale(item) and old.currency == item.currency and (item.price or 0) < (old.price or 0)


def _is_past(condition: Condition, item: Item) -> bool:
    if item.price is None or condition.amount is None or item.availability == "sold_out":
        return False
    # A bare $ is whichever dollar the shop uses.
    is_dollar = condition.currency == "USD" and item.currency in ("CAD", "AUD", "NZD", "SGD", "HKD")
    if condition.currency and item.currency not in (None, condition.currency) and not is_dollar:
        return False
    return item.price < condition.amount if condition.kind == "below" else item.price > condition.amount


def _state(item: Item) -> str:
    stock = item.stock_in_words if item.in_stock is False else ""
    return ", ".join(filter(None, [item.price_in_words, stock])) or "in stock"
