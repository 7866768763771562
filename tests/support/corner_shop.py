"""A small shop whose cart and orders are the judge. A test changes the one page or habit that it is about."""

from tests.support.site import Response

BUYER = "Jo Li, 1 Main St, Springfield, 62701"
ADDRESS_FIELDS = "".join(f"<p><label>{label} <input name={label.lower()} required></label>" for label in ("Name", "Street", "City", "Zip"))  # fmt: skip
ORDER_BUTTON = "<form method=post action=/order><button>Place order</button></form>"


def redirect(path):
    return Response(status=303, headers={"Location": path})


class CornerShop:
    def __init__(self, site):
        self.site, self.url = site, f"{site.url}/"
        self.prices = {"Mug": 10, "Mug with Gold Rim": 40, "Pen": 2}
        self.cart, self.orders, self.sent = {}, [], {}
        self.on_product = ""  # markup inside the add-to-cart form
        self.add_label = "Add to cart"
        self.on_checkout = ""  # the same, inside the address form
        self.rise = 0  # a line costs this much more in the cart
        self.slips_in = None  # a title that comes with every addition
        self.takes_quantities = True
        self.cart_path = "/cart"
        self.page("", self.home)
        self.page("cart", self.cart_page)
        for draw in (self.item, self.add, self.update, self.checkout, self.review, self.order):
            self.page(draw.__name__, draw)

    def page(self, path, draw):
        def framed(request):
            self.sent |= request.form
            body = draw(request)
            return (
                f"<header><a href=/>Shop</a> <a href={self.cart_path}>Cart</a></header><main>{body}</main>"
                if isinstance(body, str)
                else body
            )

        self.site.add(f"/{path}", framed)

    def cards(self, titles):
        return (
            "<ul>"
            + "".join(f'<li><h3><a href="/item?t={title}">{title}</a></h3>${self.prices[title]}.00' for title in titles)
            + "</ul>"
        )

    def home(self, _):
        return "<h1>Goods</h1>" + self.cards(self.prices)

    def item(self, request):
        title = request.query["t"]
        return f'<h1>{title}</h1><p class=price>${self.prices[title]}.00</p><form method=post action="/add?t={title}">{self.on_product}<button>{self.add_label}</button></form>'

    def add(self, request):
        for title in filter(None, (request.query["t"], self.slips_in)):
            self.cart[title] = self.cart.get(title, 0) + 1
        return redirect(self.cart_path)

    def update(self, request):
        title = request.query["t"]
        if "remove" in request.form:
            del self.cart[title]
        elif self.takes_quantities:
            self.cart[title] = int(request.form["quantity"])
        return redirect(self.cart_path)

    def lines(self, *, editable=False):
        def quantity(title, count):
            controls = f"<input type=number name=quantity value={count} aria-label=Quantity><button>Update</button><button name=remove>Remove</button>"
            return f'<form method=post action="/update?t={title}">{controls}</form>' if editable else count

        costs = {title: (self.prices.get(title, 5) + self.rise) * count for title, count in self.cart.items()}
        rows = "".join(
            f"<tr><td>{title}<td>{quantity(title, count)}<td>${costs[title]}.00" for title, count in self.cart.items()
        )
        return f"<table>{rows}</table><p>Subtotal: ${sum(costs.values())}.00</p><p>Total: ${sum(costs.values())}.00</p>"

    def cart_page(self, _):
        if not self.cart:
            return "<h1>Cart</h1><p>Your cart is empty</p><h2>New in store</h2>" + self.cards(
                ["Mug with Gold Rim", "Pen"]
            )
        return f"<h1>Cart</h1>{self.lines(editable=True)}<a href=/checkout>Checkout</a>"

    def checkout(self, _):
        return f"<h1>Delivery</h1><form method=post action=/review>{ADDRESS_FIELDS}{self.on_checkout}<button>Continue</button></form>"

    def review(self, request):
        return redirect("/review") if request.form else f"<h1>Review your order</h1>{self.lines()}{ORDER_BUTTON}"

    def order(self, _):
        self.orders.append(self.cart)
        self.cart = {}
        return "<h1>Thank you</h1><p>Order number: 7</p>"
