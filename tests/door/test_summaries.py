"""Carts as shops really mark them up."""

from decimal import Decimal

from openfang.core import actions

BAR = "<div>Free shipping over $50</div>"
NOISE = "<h2>Recently viewed</h2><div><a href=/r>Rug</a><p>$18.00</p></div><div><a href=/l>Lamp</a><p>$36.00</p><button>Add to cart</button></div>"
CARTS = {
    "a table with a unit price, options and a quantity field": (
        BAR + """<h1>Your cart</h1><table><tr><th>Product<th>Quantity<th>Total
        <tr><td><img alt=""><td><a href=/t>Linen Tee</a><div>$18.00</div><dl><div><dt>Color:<dd>Red</div><div><dt>Size:<dd>10</div></dl>
        <td><label>Quantity</label><button>−</button><input type=number value=2><button>+</button><a href=/x>Remove</a><td><span>$36.00</span>
        </table><div><h2>Estimated total</h2><p>$36.00 USD</p></div><small>Taxes and shipping calculated at checkout</small>""" + NOISE,
        [("Linen Tee", 2, "18.00")], "36.00", "36.00",
    ),
    "div rows with only line prices": (
        """<h1>Bag</h1><div><div><h3>Socks</h3><span>Qty: 3</span><div>£12.00</div></div>
        <div><h3>Cap</h3><select><option>1<option selected>2</select><div><del>£30.00</del> £20.00</div></div></div>
        <div><span>Subtotal</span><span>£32.00</span></div><div><span>Delivery</span><span>£3.50</span></div>
        <div><span>You save</span><span>£10.00</span></div><div><span>Total (incl. VAT)</span><span>£35.50</span></div>""",
        [("Socks", 3, "4.00"), ("Cap", 2, "10.00")], "32.00", "35.50",
    ),
    "only unit prices, after recommendations": (
        NOISE + """<h1>Shopping cart</h1><ul><li><a href=/m>Total Recall DVD</a> <input value=2> $9.99</li>
        <li><a href=/b>Shipping box</a> <input value=1> $2.00</li></ul><p>Subtotal (3 items): $21.98</p>""",
        [("Total Recall DVD", 2, "9.99"), ("Shipping box", 1, "2.00")], "21.98", None,
    ),
    "a total on each line": (
        """<h1>Cart</h1><div><a href=/a>Pen</a><p>Price: $2.00</p><p>Quantity: 4</p><p>Total: $8.00</p></div>
        <div><a href=/b>Ink</a><p>Price: $5.00</p><p>Quantity: 1</p><p>Total: $5.00</p></div><p>Tax $1.04</p><p>Order total $14.04</p>""",
        [("Pen", 4, "2.00"), ("Ink", 1, "5.00")], "13.00", "14.04",
    ),
    "raised cents, and sums on one line": (
        "<h1>Cart</h1><p>2 × Blue mug — $24<sup>00</sup></p><p>Subtotal: $24.00 · Shipping: $4.99 · Total: $28.99</p>",
        [("Blue mug", 2, "12.00")], "24.00", "28.99",
    ),
    "German, with a named way of shipping": (
        """<p>Ihr Warenkorbwert ist nun 23,98 €</p><h1>Warenkorb</h1><div><a href=/k>Kabel 1m</a><p>Auf Lager (50 verfügbar)</p><input value=2><p>11,99 €</p><p>23,98 €</p></div>
        <table><tr><td>Summe<td>23,98 €<tr><th><h3>Versand</h3><tr><td>Festpreis<td>4,99 €<tr><td><h3>Bestellsumme</h3><td><h3>28,97 €</h3></table>""",
        [("Kabel 1m", 2, "11.99")], "23.98", "28.97",
    ),
    "a listing under a note about the cart": (
        "<p>Your cart total is now $50.00</p><h1>All products</h1>" + "".join(f"<div><a href=/{n}>Cable {n}</a><p>${n}.99</p></div>" for n in range(10, 22)),
        [], "50.00", None,
    ),
}  # fmt: skip


async def test_items_and_sums_are_read_from_each_kind_of_cart(guarded_page, site):
    read, expected = {}, {}
    for kind, (html, items, subtotal, total) in CARTS.items():
        await guarded_page.act(actions.Navigate(url=site.add("/cart", html)))
        summary = await guarded_page.summary()
        read[kind] = (
            [(item.title, item.quantity, item.price) for item in summary.items],
            summary.subtotal,
            summary.total,
        )
        expected[kind] = (
            [(title, count, Decimal(price)) for title, count, price in items],
            Decimal(subtotal),
            total and Decimal(total),
        )
    assert read == expected
