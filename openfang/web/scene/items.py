"""Finds the lines of a cart: each title with its quantity and its price for one."""

import re
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations

from openfang.core.approvals import LineItem
from openfang.core.text import one_line
from openfang.core.words import tokens
from openfang.web.scene.facts import Cell
from openfang.web.scene.layout import Box, Region, around
from openfang.web.scene.lexicon import meanings
from openfang.web.scene.totals import CLOSING, Sum, is_bare_price, last_sum, prices_in

_MAX_ROW_CELLS = 32
_MAX_RUN = 8  # among more rows, some run adds up by chance
_GAP = Decimal("0.3")
_TIMES = re.compile(r"(?:^|\s)[×x✕]\s?(\d{1,3})(?![\d.,]*\w)|^(\d{1,3})\s?[×x✕](?:\s|$)")
_COUNT = re.compile(r"(?<![\d.,$€£¥])\d{1,3}(?![\d.,])")
_SIGN = r"[$€£¥￥₹₩₽₺]"
_OPTION = re.compile(r"[^\W\d][^:]{0,30}(?::| [-–] ) ?\S.{0,60}")
_TRAILING_PRICE = re.compile(
    rf"[\s:,–—@-]*(?:[A-Z]{{0,3}}{_SIGN}\s?\d"
    rf"|\d[\d.,]*\s?(?:{_SIGN}|[A-Z]{{3}}\b|円|元|원|zł|kr)|[A-Z]{{3}} \d+[.,]).*$"
)


@dataclass(frozen=True)
class CartLine:
    item: LineItem
    text: str  # all that its row says
    href: str  # of its title
    box: Box
    region: Region
    shows_unit_price: bool  # else it was worked out from the line's total


@dataclass(frozen=True)
class _Row:
    parent: tuple[int, ...]
    title: str
    quantity: int | None
    prices: list[Decimal]
    cells: list[Cell]
    href: str

    def line(self, *, priced_each: bool) -> CartLine:
        low, high = min(self.prices), max(self.prices)
        multiple = int(high / low) if low and high % low == 0 else 1
        quantity = self.quantity or multiple
        shows_both_prices = len(self.prices) > 1 and low * quantity == high
        price = low
        if not (shows_both_prices or priced_each):
            line_total = self.prices[-1]
            price = (line_total / quantity).quantize(line_total)
        item = LineItem(title=self.title, quantity=quantity, price=price, options=_options(self.cells, self.title))
        text = " ".join(cell.text for cell in self.cells if cell.kind != "button")
        box = around([cell.box for cell in self.cells])
        return CartLine(item, text, self.href, box, self.cells[0].region, shows_unit_price=price in self.prices)


def find_lines(cells: list[Cell], sums: list[Sum], *, is_cart: bool) -> list[CartLine]:
    """Return the reading of the rows that adds up to what the page says the goods cost, or no lines if none does."""
    regions = {"main", "dialog", *(cells[found.cells[-1]].region for found in sums if found.meaning in CLOSING)}
    rows = [row for row in _Rows(cells, sums).find() if row.cells[0].region in regions]
    groups = defaultdict(list)
    for row in rows:
        groups[row.parent].append(row)
    counted = [row for row in rows if row.quantity]
    runs = [rows[start:end] for start, end in combinations(range(len(rows) + 1), 2)] if len(rows) <= _MAX_RUN else []
    central = [row for row in rows if all(cell.is_central for cell in row.cells)]
    candidates = [
        [row for row in counted if row in central],
        central,
        counted,
        rows,
        *groups.values(),
        *sorted(runs, key=len, reverse=True),
    ]
    readings = [
        [row.line(priced_each=each) for row in group] for group in candidates if group for each in (False, True)
    ]
    if not (expected := _cost_of_goods(sums)):
        return readings[0] if readings and is_cart else []
    costs = [cost_of([line.item for line in lines]) for lines in readings]
    exact = (lines for lines, cost in zip(readings, costs, strict=True) if cost in expected)
    # Tax within the prices, or a discount that we did not read, leaves a gap.
    close = (
        lines
        for lines, cost in zip(readings[:8], costs, strict=False)
        if any(abs(cost - stated) <= stated * _GAP for stated in expected)
    )
    return next(exact, None) or next(close, [])


def cost_of(items: list[LineItem]) -> Decimal:
    return sum((item.price * item.quantity for item in items if item.price), Decimal(0))


def _cost_of_goods(sums: list[Sum]) -> set[Decimal]:
    """What the lines may come to: their prices may hold the tax, whether or not the subtotal does."""

    def all_of(*wanted: str) -> Decimal:
        return sum((found.money.amount for found in sums if found.meaning in wanted), Decimal(0))

    tax, other = all_of("tax"), all_of("other")
    if subtotals := [found.money.amount for found in sums if found.meaning == "subtotal"]:
        return {subtotal + extra for subtotal in subtotals for extra in (0, tax)}
    if not (total := last_sum(sums, "due", "total")):
        return set()
    goods = total.amount - all_of("shipping", "fee")
    return {goods - taxed - extra for taxed in (0, tax) for extra in (0, other, -other)}


class _Rows:
    def __init__(self, cells: list[Cell], sums: list[Sum]) -> None:
        self._cells = cells
        # The last of each meaning: an earlier "Total" may be one line's own.
        closing = {
            "total" if found.meaning == "due" else found.meaning: found for found in sums if found.meaning in CLOSING
        }
        self._closing = {index for found in closing.values() for index in found.cells}
        subtotal = closing.get("subtotal")
        # Above a subtotal, "You save $2" and "Shipping box" belong to a product's line.
        charges = [
            found for found in sums if found.meaning not in CLOSING and not (subtotal and found.place < subtotal.place)
        ]
        self._not_goods = {index for found in charges for index in found.cells}
        self._labels = {found.cells[0] for found in sums if found.meaning in CLOSING or found in charges}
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
            if in_noise or index in used or not _may_price_a_line(cell):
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
            headings = [cell.text for cell in titles if cell.kind == "heading"]
            if headings and is_named:
                return True
            if any(meanings("page", text) or meanings("controls", text) for text in headings):
                return True
        return False

    def _is_title(self, index: int) -> bool:
        cell = self._cells[index]
        if cell.kind in ("button", "value", "address", "label") or index in self._labels or is_bare_price(cell.text):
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
        priced = [cell for cell in cells if cell.kind != "button" and prices_in(cell.text)]
        # A saving, or the surcharge in an option's name, is not what the line costs.
        asking = [cell for cell in priced if cell is title or not _is_remark(cell.text)] or priced
        prices = [money.amount for cell in asking for money in prices_in(cell.text)]
        if min(prices) < 0:
            return None
        return _Row(parent, one_line(_title_in(title.text), 160), _quantity(cells), prices, cells, title.href)


def _may_price_a_line(cell: Cell) -> bool:
    return not cell.chrome and cell.kind not in ("button", "choice") and bool(prices_in(cell.text))


def _is_remark(text: str) -> bool:
    return "other" in meanings("rows", text) or bool(re.search(r"\(\s?[+-]", text))


def _options(cells: list[Cell], title: str) -> str | None:
    """The parts of a row that read as a name and a value, such as "Size: L"."""
    texts = [cell.text.lstrip("-–• ") for cell in cells if cell.kind in ("text", "title")]
    joined = re.sub(r":\n", ": ", "\n".join(texts)).splitlines()
    named = [text for text in joined if _OPTION.fullmatch(text) and title not in text]
    options = [text for text in named if not meanings("rows", text.partition(":")[0]) and not _is_about_money(text)]
    return one_line(", ".join(options), 200) or None


def _is_about_money(text: str) -> bool:
    return bool(prices_in(text)) and not _is_remark(text)


def _title_in(text: str) -> str:
    return _TIMES.sub("", _TRAILING_PRICE.sub("", text) if prices_in(text) else text).strip(" :×(")


def _quantity(cells: list[Cell]) -> int | None:
    """A field's value, else "× 2" or "Qty: 2", else a number that stands alone."""
    alone = [cell for cell in cells if cell.text.isdecimal() and len(cell.text) <= 3]
    labelled = []
    for cell, following in zip(cells, [*cells[1:], cells[-1]], strict=True):
        if times := _TIMES.search(cell.text):
            labelled.append(times[1] or times[2])
        elif phrase := meanings("rows", cell.text).get("quantity"):
            after = cell.text.casefold().rpartition(phrase)[2]
            if in_cell := _COUNT.findall(after) or _COUNT.findall(cell.text):
                labelled += in_cell
            elif following in alone:
                labelled.append(following.text)
    counts = [*labelled, *(cell.text for cell in alone if cell.kind == "value"), *(cell.text for cell in alone)]
    return next((int(count) for count in counts if int(count)), None)
