"""The read-only carts that shop platforms document. One is a second witness to the page, and never a substitute."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from urllib.parse import parse_qs, urlsplit

from pydantic import BaseModel, Field, ValidationError

from openfang.core.data import Json
from openfang.core.products import Item

SHOPIFY_MARKER = 'script[src*="/cdn/shop"], script[src*="cdn.shopify.com"]'

_PRODUCT_PATH = re.compile(r"(?P<locale>.*?)(?:/collections/[^/]+)?(?P<product>/products/[^/]+)/?")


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


class _Variant(BaseModel):
    id: int
    price: int  # in hundredths, whatever the currency
    available: bool


class _Record(BaseModel):
    variants: list[_Variant] = Field(min_length=1)


def record_address(url: str) -> str | None:
    path = _PRODUCT_PATH.fullmatch(urlsplit(url).path)
    return f"{path['locale']}{path['product']}.js" if path else None


def checked_against_record(item: Item, url: str, body: str) -> Item:
    """A shop may sell what it has not got, so the record can show that a product is sold out, but not the reverse."""
    try:
        variants = _Record.model_validate_json(body).variants
    except ValidationError:
        return item
    chosen_ids = parse_qs(urlsplit(url).query).get("variant", [])
    variants = [variant for variant in variants if str(variant.id) in chosen_ids] or variants
    prices = [Decimal(variant.price).scaleb(-2) for variant in variants if variant.price]
    if not any(variant.available for variant in variants):
        item = item.model_copy(update={"availability": "sold_out", "in_stock": False, "stock_is_inferred": False})
    if prices and item.price not in prices:
        item = item.model_copy(update={"price_on_record": min(prices)})
    return item
