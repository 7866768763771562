"""The read-only carts that shop platforms document. One is a second witness to the page, and never a substitute."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from openfang.core.data import Json

SHOPIFY_MARKER = 'script[src*="/cdn/shop"], script[src*="cdn.shopify.com"]'


@dataclass(frozen=True)
class PlatformCart:
    count: int
    goods: Decimal | None = None
    total: Decimal | None = None  # with shipping and tax


@dataclass(frozen=True)
class Platform:
    name: str
    marker: str  # a selector for something that only its pages have
    base: str | None  # a selector for the link that `path` is added to; None stands for the site's root
    path: str
    read: Callable[[Json], PlatformCart]


def _woocommerce(cart: Json) -> PlatformCart:
    totals = cart["totals"]
    return PlatformCart(
        cart["items_count"], total=Decimal(totals["total_price"]).scaleb(-totals["currency_minor_unit"])
    )


def _shopify(cart: Json) -> PlatformCart:
    """Its amounts are in hundredths, whatever the currency."""
    return PlatformCart(cart["item_count"], goods=Decimal(cart["items_subtotal_price"]).scaleb(-2))


PLATFORMS = (
    Platform(
        "woocommerce", "body[class*=woocommerce]", 'link[rel="https://api.w.org/"]', "wc/store/v1/cart", _woocommerce
    ),
    Platform("shopify", SHOPIFY_MARKER, None, "cart.js", _shopify),
)
WHERE_TO_ASK = [{"name": each.name, "marker": each.marker, "base": each.base, "path": each.path} for each in PLATFORMS]


def read_platform_cart(name: str, body: str) -> PlatformCart | None:
    """None if the answer is not what the platform documents."""
    platform = next(each for each in PLATFORMS if each.name == name)
    try:
        return platform.read(json.loads(body))
    except (ValueError, LookupError, TypeError, ArithmeticError):
        return None
