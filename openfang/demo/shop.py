"""The shop's state and its pages, apart from HTTP."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal

from jinja2 import Environment, PackageLoader

from openfang.core.money import format_amount, parse_price
from openfang.demo.catalogue import DemoProduct, new_catalogue

SHIPPING = Decimal("4.99")
ACCOUNT_EMAIL = "customer@example.com"
ACCOUNT_PASSWORD = "harbour-lights-42"
_PAGE_SIZE = 8
_DELIVERY_FIELDS = ("email", "name", "address", "city", "postcode", "country")
_SORT_KEYS: dict[str, Callable[[DemoProduct], Decimal | float]] = {
    "price": lambda product: product.price,
    "rating": lambda product: -product.rating,
}

_templates = Environment(loader=PackageLoader("openfang.demo"), autoescape=True)
_templates.filters["money"] = lambda amount: format_amount(amount, "USD")

PostedForm = dict[str, str]


@dataclass(frozen=True)
class DemoPage:
    html: str = ""
    status: int = 200
    location: str | None = None


@dataclass(frozen=True)
class DemoLine:
    title: str
    slug: str
    size: str
    quantity: int
    price: Decimal


@dataclass(frozen=True)
class PlacedOrder:
    number: int
    lines: list[DemoLine]
    total: Decimal
    delivery: PostedForm


@dataclass
class Visitor:
    cart: dict[tuple[str, str], int] = field(default_factory=dict)  # (slug, size): quantity
    delivery: PostedForm = field(default_factory=dict)
    last_order: PlacedOrder | None = None
    signed_in: bool = False


class Storefront:
    def __init__(self) -> None:
        self.products = new_catalogue()
        self.visitors: defaultdict[str, Visitor] = defaultdict(Visitor)
        self.orders: list[PlacedOrder] = []
        self.messages: list[PostedForm] = []

    def product(self, title: str) -> DemoProduct:
        return {product.title.lower(): product for product in self.products.values()}[title.lower()]

    def set_price(self, title: str, price: str | Decimal) -> None:
        self.product(title).price = Decimal(price)

    @property
    def cart_lines(self) -> list[DemoLine]:
        """What lies in all carts."""
        return [line for visitor in self.visitors.values() for line in self._lines(visitor)]

    def answer(self, visitor: Visitor, method: str, path: str, fields: PostedForm) -> DemoPage:
        match method, path.strip("/").split("/"):
            case "GET", [""]:
                popular = sorted(self.products.values(), key=lambda product: -product.reviews)
                return self._render("home", visitor, products=popular[:_PAGE_SIZE])
            case "GET", ["search"]:
                return self._search(visitor, fields)
            case "GET", ["product", slug] if slug in self.products:
                return self._product(visitor, self.products[slug])
            case "POST", ["product", slug] if slug in self.products:
                return self._add(visitor, self.products[slug], fields)
            case "GET", ["cart" | "contact" | "login" as name]:
                return self._render(name, visitor)
            case "POST", ["cart"]:
                return self._set_quantity(visitor, fields)
            case "POST", ["contact"]:
                return self._contact(visitor, fields)
            case "POST", ["login"]:
                return self._log_in(visitor, fields)
            case "GET", ["thanks"] if visitor.last_order:
                return self._render("thanks", visitor, order=visitor.last_order)
            case _, ["checkout", *_] if not visitor.cart:
                return _redirect("/cart")
            case "POST", ["checkout"]:
                return self._take_delivery(visitor, fields)
            case "GET", ["checkout", "review"] if visitor.delivery:
                return self._render("review", visitor)
            case "POST", ["checkout", "order"] if visitor.delivery:
                return self._place_order(visitor)
            case "GET", ["checkout", *_]:
                return self._render("delivery", visitor, values=visitor.delivery)
        return self._render("missing", visitor, status=404)

    def _search(self, visitor: Visitor, fields: PostedForm) -> DemoPage:
        limit = parse_price(fields.get("max_price", ""))
        found = [
            product
            for product in self.products.values()
            if product.matches(fields.get("q", "")) and (not limit or product.price <= limit.amount)
        ]
        if key := _SORT_KEYS.get(fields.get("sort", "")):
            found.sort(key=key)
        page = max(1, _count(fields.get("page", "1")))
        end = page * _PAGE_SIZE
        shown = found[end - _PAGE_SIZE : end]
        following = fields | {"page": str(page + 1)} if end < len(found) else None
        return self._render("search", visitor, products=shown, count=len(found), asked=fields, following=following)

    def _product(self, visitor: Visitor, product: DemoProduct, **notice: str) -> DemoPage:
        related = [other for other in self.products.values() if other.category == product.category and other != product]
        return self._render("product", visitor, product=product, products=related[:4], status=200, **notice)

    def _add(self, visitor: Visitor, product: DemoProduct, fields: PostedForm) -> DemoPage:
        size, quantity = fields.get("size", ""), _count(fields.get("quantity", "1"))
        if not product.can_ship(size) or not quantity:
            return self._product(visitor, product, error="Choose a size and a quantity that we have in stock.")
        visitor.cart[product.slug, size] = visitor.cart.get((product.slug, size), 0) + quantity
        return self._product(visitor, product, notice=f"{product.title} was added to your cart.")

    def _set_quantity(self, visitor: Visitor, fields: PostedForm) -> DemoPage:
        key = fields.get("slug", ""), fields.get("size", "")
        quantity = 0 if "remove" in fields else _count(fields.get("quantity", ""))
        if not quantity:
            visitor.cart.pop(key, None)
        elif key in visitor.cart:
            visitor.cart[key] = quantity
        return _redirect("/cart")

    def _contact(self, visitor: Visitor, fields: PostedForm) -> DemoPage:
        if not all(fields.get(name) for name in ("name", "email", "subject")):
            return self._render("contact", visitor, error="Name, email and subject are required.")
        self.messages.append(fields)
        return self._render("contact", visitor, notice="Thank you. Your message has been sent.")

    def _log_in(self, visitor: Visitor, fields: PostedForm) -> DemoPage:
        visitor.signed_in = (fields.get("email"), fields.get("password")) == (ACCOUNT_EMAIL, ACCOUNT_PASSWORD)
        return _redirect("/") if visitor.signed_in else self._render("login", visitor, error="Wrong email or password.")

    def _take_delivery(self, visitor: Visitor, fields: PostedForm) -> DemoPage:
        if missing := [name for name in _DELIVERY_FIELDS if not fields.get(name, "").strip()]:
            return self._render("delivery", visitor, values=fields, error=f"Please fill in: {', '.join(missing)}.")
        visitor.delivery = {name: fields[name] for name in _DELIVERY_FIELDS}
        return _redirect("/checkout/review")

    def _place_order(self, visitor: Visitor) -> DemoPage:
        lines = self._lines(visitor)
        visitor.last_order = PlacedOrder(1001 + len(self.orders), lines, _subtotal(lines) + SHIPPING, visitor.delivery)
        self.orders.append(visitor.last_order)
        visitor.cart.clear()
        return _redirect("/thanks")

    def _lines(self, visitor: Visitor) -> list[DemoLine]:
        return [
            DemoLine(self.products[slug].title, slug, size, quantity, self.products[slug].price)
            for (slug, size), quantity in visitor.cart.items()
        ]

    def _render(self, name: str, visitor: Visitor, status: int = 200, **values: object) -> DemoPage:
        lines = self._lines(visitor)
        categories = dict.fromkeys(product.category for product in self.products.values())
        html = _templates.get_template(f"{name}.html").render(
            values, visitor=visitor, lines=lines, subtotal=_subtotal(lines), shipping=SHIPPING, categories=categories
        )
        return DemoPage(html, status)


def _redirect(location: str) -> DemoPage:
    return DemoPage(status=303, location=location)


def _subtotal(lines: list[DemoLine]) -> Decimal:
    return sum((line.price * line.quantity for line in lines), Decimal(0))


def _count(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) <= 3 else 0
