"""What the user has been shown, which "it" and "the second one" refer to."""

import re
from collections.abc import Sequence
from decimal import Decimal

from openfang.core.conversation import Exchange
from openfang.core.data import Json
from openfang.core.matching import is_named, mentions
from openfang.core.text import markdown_text
from openfang.web.commands.command import CannotPlan, Described, Pick, Ranking


class Shown:
    def __init__(self, earlier: Sequence[Exchange]) -> None:
        self.listed: list[Json] = []  # a product that was added does not replace the list it came from
        self.latest: list[Json] = []
        self.cart_lines: list[Json] = []  # those that the latest result was about
        for exchange in earlier:
            self.note(exchange.data if isinstance(exchange.data, dict) else {})

    def note(self, data: Json) -> None:
        self.latest = data.get("items", [])
        is_search = "exact" in data
        is_list = is_search or len(self.latest) > 1
        if is_list and self.latest and "cart" not in data:
            self.listed = self.latest
        elif is_search:
            self.listed = []  # a search that found nothing
        whole_cart = (data.get("cart") or {}).get("items", [])
        self.cart_lines = data.get("items", whole_cart) if "cart" in data else []

    def picked(self, pick: Pick, site: str = "") -> Json | None:
        """The item that a pick means. None where "it" can only be the product of the open page, or of the site's."""
        items = [item for item in (self.latest if pick == "it" else self.listed) if _is_from(item, site)]
        if pick == "it" and not items:
            return None
        if not items:
            raise CannotPlan("There is no list to choose from yet.", fix="Search first, or name the product.")
        if isinstance(pick, int):
            if pick >= len(items):
                raise CannotPlan(f"The last list has only {len(items)} {'item' if len(items) == 1 else 'items'}.")
            return items[pick]
        if isinstance(pick, Described):
            return _the_only([item for item in items if mentions(item["title"], pick.words)])
        if pick != "it":
            return ranked_first(items, pick)[0]
        is_comparison = len({item.get("site") for item in items}) == len(items) > 1
        return ranked_first(items, "cheapest")[0] if is_comparison else _the_only(items)

    def named(self, product: str) -> Json | None:
        """The one item of the last list that these words name."""
        matches = [item for item in self.listed if is_named(item["title"], product)]
        matches = matches or [item for item in self.listed if mentions(item["title"], product)]
        return matches[0] if len(matches) == 1 else None

    def cart_line(self) -> Json:
        if len(self.cart_lines) != 1:
            raise CannotPlan(
                "Which product in the cart?", fix='Name it: "remove the mug", or "change the quantity of the mug to 2".'
            )
        return self.cart_lines[0]


def ranked_first(items: list[Json], ranking: Ranking) -> list[Json]:
    """The item that wins, and any that tie with it. One that is sold out wins only if all are."""
    fact = "rating" if ranking == "best_rated" else "price"
    known = [item for item in items if item[fact] is not None]
    known = [item for item in known if item["in_stock"] is not False] or known
    if not known:
        raise CannotPlan(f"The last list shows no {fact}s.", fix='Name the product, or say "the first one".')
    if fact == "price" and len({item["currency"] for item in known} - {None}) > 1:
        raise CannotPlan("The prices are in different currencies, which I do not convert.", fix="Name the product.")
    figures = [Decimal(str(item[fact])) for item in known]
    best = min(figures) if ranking == "cheapest" else max(figures)
    return [item for item, figure in zip(known, figures, strict=True) if figure == best]


def _the_only(items: list[Json]) -> Json:
    if len(items) == 1:
        return items[0]
    titles = "; ".join(markdown_text(item["title"]) for item in items[:5])
    problem = f"Which one? {titles}." if items else "Nothing in the last list fits that."
    raise CannotPlan(problem, fix='Name it, or say "the first one".')


def _is_from(item: Json, site: str) -> bool:
    def squeezed(text: str) -> str:
        return re.sub(r"[\W_]", "", text.lower())

    return squeezed(site) in squeezed(f"{item.get('site', '')} {item.get('url') or ''}")
