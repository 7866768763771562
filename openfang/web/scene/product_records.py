"""Shopify's read-only record of a product, as a second witness to its page."""

import re
from decimal import Decimal
from urllib.parse import parse_qs, urlsplit

from pydantic import BaseModel, Field, ValidationError

from openfang.web.scene.offers import Item

_PRODUCT_PATH = re.compile(r"(?P<locale>.*?)(?:/collections/[^/]+)?(?P<product>/products/[^/]+)/?")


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
