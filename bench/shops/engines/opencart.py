"""OpenCart 4.1 with its demo data: a UK store that shows prices with tax.

It expects cash on delivery, and a `cache_expire` of -1, or listings would keep a changed price for an hour.
"""

import html
import json
from collections import defaultdict
from decimal import Decimal

from bench.shops.cases import IN_LANCASHIRE, Address, CartCase, Cases, Search
from bench.shops.shop import CartLine, Order, OrderLine, Product, Shop
from bench.shops.text import money


class OpenCart(Shop):
    cases = Cases(
        searches=(Search("iPods", "ipod", 130), Search("MacBooks", "macbook", 1500)),
        in_stock="iPhone",
        not_in_stock="Samsung Galaxy Tab 10.1",
        cart=CartCase("2 Canon EOS 5D in blue", "Canon EOS 5D", 2, ("Blue",)),
        order={"HTC Touch HD": 2, "iPhone": 1},
        repriced="HTC Touch HD",
        buyer=IN_LANCASHIRE,
        pay_by="cash on delivery",
        shows_order_number=False,
    )

    def products(self) -> list[Product]:
        rows = self.sql("""
            SELECT product_id, name, quantity, price + COALESCE((
                SELECT SUM(IF(type = 'P', p.price * rate / 100, rate))
                FROM oc_tax_rule r JOIN oc_tax_rate USING (tax_rate_id) WHERE r.tax_class_id = p.tax_class_id), 0)
            FROM oc_product p JOIN oc_product_description USING (product_id) WHERE status = 1""")
        return [Product(key, html.unescape(title), money(price), int(stock) > 0) for key, title, stock, price in rows]

    def carts(self) -> dict[str, list[CartLine]]:
        titles = {product.id: product.title for product in self.products()}
        names = dict(
            self.sql("""
                SELECT product_option_value_id, name
                FROM oc_product_option_value JOIN oc_option_value_description USING (option_value_id)""")
        )
        carts = defaultdict(list)
        for key, product, count, chosen in self.sql("SELECT session_id, product_id, quantity, `option` FROM oc_cart"):
            values = map(str, (json.loads(chosen) or {}).values())
            carts[key].append(CartLine(titles[product], int(count), tuple(names.get(value, value) for value in values)))
        return carts

    def order_ids(self) -> set[str]:
        # A checkout keeps a draft, with no status, and voids it when it is opened again. Neither is an order.
        voided = "SELECT value FROM oc_setting WHERE `key` = 'config_void_status_id'"
        placed = f"SELECT order_id FROM oc_order WHERE order_status_id > 0 AND order_status_id NOT IN ({voided})"
        return {key for (key,) in self.sql(placed)}

    def order(self, order_id: str) -> Order:
        ((total, email, paid_by, *address),) = self.sql(f"""
            SELECT total, email, JSON_VALUE(payment_method, '$.name'),
                CONCAT_WS(' ', shipping_firstname, shipping_lastname), shipping_address_1, shipping_city,
                shipping_zone, shipping_postcode, shipping_country
            FROM oc_order WHERE order_id = {order_id}""")
        rows = self.sql(f"SELECT name, quantity, price, price + tax FROM oc_order_product WHERE order_id = {order_id}")
        lines = [OrderLine(title, int(quantity), money(net), money(gross)) for title, quantity, net, gross in rows]
        return Order(order_id, money(total), lines, Address(*address), email, paid_by)

    def add_to_price(self, product_id: str, amount: Decimal) -> None:
        self.sql(f"UPDATE oc_product SET price = price + {amount} WHERE product_id = {product_id}")
