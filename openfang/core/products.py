"""A product as a shop offers it."""

from decimal import Decimal
from typing import Any, Literal

from pydantic import Field, model_validator

from openfang.core.data import Data
from openfang.core.money import Money

Availability = Literal["in_stock", "sold_out", "pre_order", "back_order"]

_AVAILABILITY_IN_WORDS = {
    "in_stock": "in stock",
    "sold_out": "sold out",
    "pre_order": "on pre-order",
    "back_order": "on back-order",
}


class Item(Data, frozen=True):
    """A product, in a listing or on its own page. None stands for what the page does not say."""

    title: str
    price: Decimal | None = None  # the lowest, if it varies
    price_varies: bool = False  # the page gives a range, or a price to start from
    highest_price: Decimal | None = None  # of a range
    price_on_record: Decimal | None = None  # the platform's own figure, where the page's is another
    currency: str | None = None
    url: str | None = None
    rating: float | None = None  # out of 5
    reviews: int | None = None
    in_stock: bool | None = None
    availability: Availability | None = None
    stock_is_inferred: bool = False  # the page states no stock, and only its working button speaks for it
    list_price: Decimal | None = None  # before a discount
    description: str | None = None
    sku: str | None = None
    # These hold only while the page is open, so they stay out of the JSON.
    ref: str = Field(default="", exclude=True)
    card: str = Field(default="", exclude=True)

    @model_validator(mode="before")
    @classmethod
    def _agree_on_stock(cls, given: Any) -> Any:
        """Derives `in_stock` from `availability`, or the reverse for a stored item that has only the former."""
        if not isinstance(given, dict):
            return given
        if given.get("availability"):
            return given | {"in_stock": given["availability"] == "in_stock"}
        if given.get("in_stock") is not None:
            return given | {"availability": "in_stock" if given["in_stock"] else "sold_out"}
        return given

    @property
    def money(self) -> Money | None:
        return None if self.price is None else Money(self.price, self.currency)

    @property
    def price_in_words(self) -> str:
        """Such as "$15.00", "from $15.00" or "$15.00 – $20.00". Empty if there is no price."""
        if self.money is None:
            return ""
        if self.highest_price is not None:
            return f"{self.money} – {Money(self.highest_price, self.currency)}"
        return f"from {self.money}" if self.price_varies else str(self.money)

    @property
    def stock_in_words(self) -> str:
        """Completes "It is …". Empty if the page does not say."""
        return _AVAILABILITY_IN_WORDS[self.availability] if self.availability else ""

    def completed_by(self, other: "Item") -> "Item":
        """This item, with what it lacks taken from another reading of the same product."""
        known = self.model_dump(exclude_none=True)
        if self.availability is None:
            del known["stock_is_inferred"]
        if self.price is None:
            del known["price_varies"]
            return Item(**other.model_dump() | known)
        return Item(**other.model_dump(exclude={"highest_price"}) | known)
