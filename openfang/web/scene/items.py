"""Finds the lines of a cart: each title with its quantity and its price for one."""

import re
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations

from openfang.core.approvals import LineItem
from openfang.core.text import one_line
from openfang.web.scene.facts import Cell
from openfang.web.scene.lexicon import meanings, tokens
from openfang.web.scene.totals import Sum, is_bare_price, last_sum, prices_in

MAX_ITEMS = 50
_MAX_ROW_CELLS = 24
_MAX_RUN = 8  # among more rows, some run adds up by chance
_GAP = Decimal("0.3")
_TIMES = re.compile(r"(?:^|\s)[×x✕]\s?(\d{1,3})(?![\d.,]*\w)|^(\d{1,3})\s?[×x✕](?:\s|$)")
_COUNT = re.compile(r"(?<![\d.,$€£¥])\d{1,3}(?![\d.,])")
_SIGN = r"[$€£¥￥₹₩₽₺]"
_TRAILING_PRICE = re.compile(
    rf"[\s:,–—@-]*(?:[A-Z]{{0,3}}{_SIGN}\s?\d"
    rf"|\d[\d.,]*\s?(?:{_SIGN}|[A-Z]{{3}}\b|円|元|원|zł|kr)|[A-Z]{{3}} \d+[.,]).*$"
)


@dataclass(frozen=True)
class _Row:
    parent: tuple[int, ...]
    title: str
    quantity: int | None
    prices: list[Decimal]

    def item(self, *, priced_each: bool) -> LineItem:
        low, high = min(self.prices), max(self.prices)
        multiple = int(high / low) if low and high % low == 0 else 1
        quantity = self.quantity or multiple
        if len(self.prices) > 1 and low * quantity == high:
            price = low
        else:
            price = self.prices[-1] if priced_each else (self.prices[-1] / quantity).quantize(self.prices[-1])
        return LineItem(title=self.title, quantity=quantity, price=price)


def find_items(cells: list[Cell], sums: list[Sum], *, is_cart: bool) -> list[LineItem]:
    """Of the ways to read the rows, the one that adds up to what the page says the goods cost; else none."""
    rows = _Rows(cells, sums).find()
    groups = defaultdict(list)
    for row in rows:
        groups[row.parent].append(row)
    counted = [row for row in rows if row.quantity]
    runs = [rows[start:end] for start, end in combinations(range(len(rows) + 1), 2)] if len(rows) <= _MAX_RUN else []
    candidates = [counted, rows, *groups.values(), *sorted(runs, key=len, reverse=True)]
    readings = [
        [row.item(priced_each=each) for row in group] for group in candidates if group for each in (False, True)
    ]
    if not (expected := _cost_of_goods(sums)):
        return readings[0][:MAX_ITEMS] if readings and is_cart else []
    exact = (items for items in readings if cost_of(items) in expected)
    # Tax within the prices, or a discount that we did not read, leaves a gap.
    close = (items for items in readings[:4] if any(abs(cost_of(items) - cost) <= cost * _GAP for cost in expected))
    return (next(exact, None) or next(close, []))[:MAX_ITEMS]


def cost_of(items: list[LineItem]) -> Decimal:
    return sum((item.price * item.quantity for item in items if item.price), Decimal(0))


def _cost_of_goods(sums: list[Sum]) -> set[Decimal]:
    expected = {found.money.amount for found in sums if found.meaning == "subtotal"}
    if not expected and (total := last_sum(sums, "due", "total")):
        shipping, tax, other = (
            money.amount if (money := last_sum(sums, name)) else 0 for name in ("shipping", "tax", "other")
        )
        expected = {total.amount - shipping - extra for extra in (0, tax, other, tax + other)}
    return expected


class _Rows:
    def __init__(self, cells: list[Cell], sums: list[Sum]) -> None:
        self._cells = cells
        # The last of each meaning: an earlier "Total" may be one line's own.
        closing = {"total" if found.meaning == "due" else found.meaning: found for found in sums}.values()
        self._closing = {index for found in closing for index in found.cells}
        self._not_goods = {
            index for found in sums if found.meaning not in ("total", "subtotal") for index in found.cells
        }
        self._labels = {found.cells[0] for found in sums}
        self._under: defaultdict[int, list[int]] = defaultdict(list)
        for index, cell in enumerate(cells):
            for block in cell.path:
                self._under[block].append(index)

    def find(self) -> list[_Row]:
        rows = []
        used = self._closing | self._not_goods
        in_noise = False
        for index, cell in enumerate(self._cells):
            if cell.kind == "heading" and "noise" in meanings("page", cell.text):
                in_noise = True
            elif index in self._closing or (cell.kind == "heading" and "cart" in meanings("page", cell.text)):
                in_noise = False
            if in_noise or index in used or cell.chrome or cell.kind == "button" or not prices_in(cell.text):
                continue
            if (block := self._block_around(index, used)) is not None:
                members = self._under[cell.path[block]]
                used |= set(members)
                if row := self._read(cell.path[:block], members):
                    rows.append(row)
        return rows

    def _block_around(self, price: int, used: set[int]) -> int | None:
        """The depth of the largest block that is about one product."""
        path = self._cells[price].path
        found, is_named = None, False
        for depth in reversed(range(len(path))):
            members = self._under[path[depth]]
            if len(members) > _MAX_ROW_CELLS or used.intersection(members):
                break
            if found is not None and self._widens_to_list(depth, path, is_named=is_named):
                break
            titles = [self._cells[index] for index in members if self._is_title(index)]
            is_named = any(cell.kind != "text" for cell in titles)
            if is_named or len(titles) == 1 or (titles and found is None):
                found = depth
        return found

    def _widens_to_list(self, depth: int, path: tuple[int, ...], *, is_named: bool) -> bool:
        """Whether the block at `depth` takes in a second product, or the heading of the whole list."""
        siblings = defaultdict(list)
        for index in self._under[path[depth]]:
            siblings[self._cells[index].path[depth + 1 : depth + 2]].append(index)
        siblings.pop(path[depth + 1 : depth + 2], None)
        for members in siblings.values():
            titles = [self._cells[index] for index in members if self._is_title(index)]
            is_product = is_named == any(cell.kind != "text" for cell in titles)  # and not this one's own name
            if titles and is_product and any(prices_in(self._cells[index].text) for index in members):
                return True
            for cell in titles:
                if cell.kind == "heading" and (
                    is_named or meanings("page", cell.text) or meanings("controls", cell.text)
                ):
                    return True
        return False

    def _is_title(self, index: int) -> bool:
        cell = self._cells[index]
        if cell.kind in ("button", "value", "address") or index in self._labels or is_bare_price(cell.text):
            return False
        words = [token for token in tokens(_title_in(cell.text)) if not token.isdigit() and token != "x"]
        said = meanings("rows", cell.text)
        label_length = sum(len(tokens(said[meaning])) for meaning in ("column", "quantity", "total") if meaning in said)
        return len(words) > label_length and len(cell.text) < 200

    def _read(self, parent: tuple[int, ...], members: list[int]) -> _Row | None:
        cells = [self._cells[index] for index in members]
        if any(cell.kind in ("button", "link") and "adds" in meanings("controls", cell.text) for cell in cells):
            return None  # an offer, not a line
        titles = [self._cells[index] for index in members if self._is_title(index)]
        title = next((cell for cell in titles if cell.kind != "text"), titles[0])
        prices = [money.amount for cell in cells if cell.kind != "button" for money in prices_in(cell.text)]
        if min(prices) < 0:
            return None
        return _Row(parent, one_line(_title_in(title.text), 160), _quantity(cells), prices)


def _title_in(text: str) -> str:
    return _TIMES.sub("", _TRAILING_PRICE.sub("", text) if prices_in(text) else text).strip(" :×")


def _quantity(cells: list[Cell]) -> int | None:
    """A field's value, else "× 2" or "Qty: 2", else a number that stands alone."""
    alone = [cell for cell in cells if cell.text.isdecimal() and len(cell.text) <= 3]
    labelled = []
    for cell, following in zip(cells, [*cells[1:], cells[-1]], strict=True):
        if times := _TIMES.search(cell.text):
            labelled.append(times[1] or times[2])
        elif phrase := meanings("rows", cell.text).get("quantity"):
            after = cell.text.casefold().rpartition(phrase)[2]
            labelled += _COUNT.findall(after) or _COUNT.findall(cell.text) or [following.text] * (following in alone)
    counts = [*labelled, *(cell.text for cell in alone if cell.kind == "value"), *(cell.text for cell in alone)]
    return next((int(count) for count in counts if int(count)), None)
