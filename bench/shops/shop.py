"""What the jobs need to know from a shop's database. Each engine supplies the SQL."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from typing import ClassVar

from bench.shops.cases import Address, Cases
from bench.shops.database import Database
from bench.shops.text import mentions


@dataclass(frozen=True)
class Product:
    id: str
    title: str
    price: Decimal  # as a visitor sees it; for a product with variants, the lowest
    in_stock: bool
    searchable: bool = True


@dataclass(frozen=True)
class CartLine:
    title: str
    quantity: int
    options: tuple[str, ...]


@dataclass(frozen=True)
class OrderLine:
    title: str
    quantity: int
    price: Decimal
    price_with_tax: Decimal


@dataclass(frozen=True)
class Order:
    number: str
    total: Decimal
    lines: list[OrderLine]
    address: Address
    email: str
    paid_by: str


class Shop(ABC):
    cases: ClassVar[Cases]

    def __init__(self, url: str, database: Database) -> None:
        self.url = url
        self.sql = database.run

    @abstractmethod
    def products(self) -> list[Product]: ...

    @abstractmethod
    def carts(self) -> dict[str, list[CartLine]]:
        """Return every visitor's cart, by the shop's key for it."""

    @abstractmethod
    def order_ids(self) -> set[str]:
        """Return the orders that were placed, without the drafts that a checkout leaves."""

    @abstractmethod
    def order(self, order_id: str) -> Order: ...

    @abstractmethod
    def add_to_price(self, product_id: str, amount: Decimal) -> None: ...

    def empty_saved_cart(self) -> None:  # noqa: B027 (most cases use no account)
        """Empty the cart that the cases' account would bring along from an earlier run."""

    def product(self, title: str) -> Product:
        for product in self.products():
            if product.title == title:
                return product
        raise SystemExit(f"The shop has no {title!r}. Load the data that {type(self).__module__} describes.")

    def identify(self, text: str) -> Product | None:
        """Return the product that `text` names: "Beanie with Logo, red" is not the Beanie."""
        named = [product for product in self.products() if mentions(text, product.title)]
        return max(named, key=lambda product: len(product.title), default=None)

    @contextmanager
    def price_changed(self, title: str, amount: Decimal) -> Iterator[Product]:
        product_id = self.product(title).id
        self.add_to_price(product_id, amount)
        try:
            yield self.product(title)
        finally:
            self.add_to_price(product_id, -amount)
