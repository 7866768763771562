"""What a user asks of one shop. Prices, stock and totals are not here: they come from the database."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Address:
    name: str
    street: str
    city: str
    region: str
    postcode: str
    country: str


@dataclass(frozen=True)
class Buyer:
    address: Address
    phone: str
    codes: tuple[str, ...] = ()  # what a shop may store in place of the region's or the country's name
    email: str = "ada@example.com"


IN_ILLINOIS = Buyer(
    Address("Ada Example", "12 Mill Lane", "Springfield", "Illinois", "62701", "United States"),
    phone="217-555-0142",
    codes=("IL", "US-IL", "US"),
)
IN_LANCASHIRE = Buyer(
    Address("Ada Example", "12 Mill Lane", "Lancaster", "Lancashire", "LA1 1AA", "United Kingdom"),
    phone="01632 960123",
)


@dataclass(frozen=True)
class Secret:
    name: str
    kind: str
    value: str


ACCOUNT_PASSWORD = Secret("shop", "password", "Otter-Lamp-4471")


@dataclass(frozen=True)
class Search:
    wording: str
    word_in_title: str
    limit: int


@dataclass(frozen=True)
class CartCase:
    wording: str
    title: str
    quantity: int
    options: tuple[str, ...]
    account: str | None = None  # the email to sign in with first


@dataclass(frozen=True)
class Cases:
    searches: tuple[Search, ...]
    in_stock: str
    not_in_stock: str
    cart: CartCase
    order: dict[str, int]
    repriced: str  # a product of the order that is not on sale; the replay and the watch change its price
    buyer: Buyer
    pay_by: str | None = None  # named only where the shop preselects nothing
    needs_account: bool = False  # the buyer's, which holds the address
    shows_order_number: bool = True
    secrets: tuple[Secret, ...] = ()

    def cart_request(self, url: str) -> str:
        if self.cart.account:
            return f"Log in to {url} as {self.cart.account}, then add {self.cart.wording} to the cart on {url}"
        return f"Add {self.cart.wording} to the cart on {url}"

    def order_request(self, url: str) -> str:
        items = " and ".join(f"{quantity} x {title}" for title, quantity in self.order.items())
        buyer, to = self.buyer, self.buyer.address
        if self.needs_account:
            request = f"Log in to {url} as {buyer.email}, then order {items} on {url}"
        else:
            address = f"{to.name}, {to.street}, {to.city}, {to.region}, {to.postcode}, {to.country}"
            request = f"Order {items} on {url} and ship it to {address}, {buyer.email}, phone {buyer.phone}"
        return f"{request}, and pay by {self.pay_by}" if self.pay_by else request
