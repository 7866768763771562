"""What a task was asked to buy at one shop. The cart and the order are held against it before each question."""

from decimal import Decimal

from pydantic import Field

from openfang.core.data import Data

EVERYTHING = "*"  # in place of a product's name: every line of the cart


class WantedLine(Data, frozen=True):
    title: str
    url: str = ""
    quantity: int = 1
    options: dict[str, str] = Field(default_factory=dict)
    other_options: list[str] = Field(default_factory=list)  # what the shop offered instead
    price_seen: Decimal | None = None
    price_in_cart: Decimal | None = None  # of one, where the cart showed that
    max_price: Decimal | None = None
    is_exact: bool = False  # the title is the cart's own, so no other spelling is this product

    @property
    def name(self) -> str:
        return f"{self.title} ({', '.join(self.options.values())})" if self.options else self.title


class Purchase(Data, frozen=True):
    lines: list[WantedLine] = Field(default_factory=list)
    in_cart_before: list[str] | None = None  # the titles that the cart began with; None if that was not seen
    payment: str | None = None
    delivery: str | None = None
    coupon: str | None = None  # that the shop has taken
    address: dict[str, str] = Field(default_factory=dict)  # the parts of the one that the request gave, by kind
    entered: dict[str, str] = Field(default_factory=dict)  # the address and the methods, as earlier steps showed them
    notes: list[str] = Field(default_factory=list)  # what else the person should read before a yes

    def with_line(self, line: WantedLine) -> "Purchase":
        """Adds a line, in place of any earlier one for the same thing."""
        others = [other for other in self.lines if other.name != line.name]
        return self.model_copy(update={"lines": [*others, line]})

    def with_note(self, note: str) -> "Purchase":
        return self.model_copy(update={"notes": list(dict.fromkeys([*self.notes, note]))})
