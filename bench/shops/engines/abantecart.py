"""AbanteCart 1.4 with its sample data, its cache off, flat-rate shipping, cash on delivery, and checkout over HTTP."""

import html
import json
from decimal import Decimal

from bench.shops.cases import IN_ILLINOIS, Address, CartCase, Cases, Search
from bench.shops.shop import CartLine, Order, OrderLine, Product, Shop
from bench.shops.text import money

SANDALS = "New Ladies High Wedge Heel Toe Thong Diamante Flip Flop Sandals"


class AbanteCart(Shop):
    cases = Cases(
        searches=(Search("shampoo", "shampoo", 35), Search("perfume", "perfume", 50)),
        in_stock="Brunette expressions Conditioner",
        not_in_stock="Flash Bronzer Body Gel",
        cart=CartCase(f"2 {SANDALS} in red, size 5 UK", SANDALS, 2, ("5 UK", "red")),
        order={"Eau Parfumee au The Vert Shampoo": 2, "Curls to straight Shampoo": 1},
        repriced="Eau Parfumee au The Vert Shampoo",
        buyer=IN_ILLINOIS,
        shows_order_number=False,
    )

    def products(self) -> list[Product]:
        rows = self.sql("""
            SELECT product_id, name, COALESCE(special.price, product.price), quantity > 0 OR NOT subtract
            FROM ac_products product
            JOIN ac_product_descriptions USING (product_id)
            LEFT JOIN ac_product_specials special USING (product_id)
            WHERE status = 1""")
        return [
            Product(key, html.unescape(title).strip(), money(price), in_stock == "1")
            for key, title, price, in_stock in rows
        ]

    def carts(self) -> dict[str, list[CartLine]]:
        titles = {product.id: product.title for product in self.products()}
        names = dict(self.sql("SELECT product_option_value_id, name FROM ac_product_option_value_descriptions"))
        carts = {}
        for key, cart in self.sql("SELECT `key`, data FROM ac_shopping_sessions WHERE type = 'cart'"):
            carts[key] = [
                CartLine(
                    titles[line_id.partition(":")[0]],
                    int(item["qty"]),
                    tuple(names.get(value, value).strip() for value in _chosen_values(item["options"] or {})),
                )
                for line_id, item in (json.loads(cart) or {}).items()
            ]
        return carts

    def order_ids(self) -> set[str]:
        return {key for (key,) in self.sql("SELECT order_id FROM ac_orders WHERE order_status_id > 0")}

    def order(self, order_id: str) -> Order:
        ((total, email, paid_by, *address),) = self.sql(f"""
            SELECT total, email, payment_method, CONCAT_WS(' ', shipping_firstname, shipping_lastname),
                shipping_address_1, shipping_city, shipping_zone, shipping_postcode, shipping_country
            FROM ac_orders WHERE order_id = {order_id}""")
        rows = self.sql(f"""
            SELECT name, quantity, price, price + tax / quantity FROM ac_order_products WHERE order_id = {order_id}""")
        lines = [OrderLine(title, int(quantity), money(net), money(gross)) for title, quantity, net, gross in rows]
        return Order(order_id, money(total), lines, Address(*address), email, paid_by)

    def add_to_price(self, product_id: str, amount: Decimal) -> None:
        self.sql(f"UPDATE ac_products SET price = price + {amount} WHERE product_id = {product_id}")


def _chosen_values(options: dict[str, str | list[str]]) -> list[str]:
    return [value for chosen in options.values() for value in (chosen if isinstance(chosen, list) else [chosen])]
