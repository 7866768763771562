"""EverShop 2.1 with its seed data, in which the vases are sold out and still listed.

It expects cash on delivery and a way to ship to the US. Each variant is a product with a title of its own.
"""

import json
from collections import defaultdict
from decimal import Decimal

from bench.shops.cases import IN_ILLINOIS, Address, CartCase, Cases, Search
from bench.shops.shop import CartLine, Order, OrderLine, Product, Shop
from bench.shops.text import money


class EverShop(Shop):
    cases = Cases(
        searches=(Search("ceramic", "ceramic", 16),),
        in_stock="Ceramic Candy Bowl - White",
        not_in_stock="Modern Ceramic Vase - Green",
        cart=CartCase("2 Stainless Steel Thermos in black", "Stainless Steel Thermos - Black", 2, ("Black",)),
        order={"Desk Pen Holder - White": 2, "Ceramic Coffee Cup - Yellow": 1},
        repriced="Desk Pen Holder - White",
        buyer=IN_ILLINOIS,
        pay_by="cash on delivery",
    )

    def products(self) -> list[Product]:
        rows = self.sql("""
            SELECT product_id, name, price, stock_availability AND (qty > 0 OR NOT manage_stock)
            FROM product
            JOIN product_description ON product_description_product_id = product_id
            JOIN product_inventory ON product_inventory_product_id = product_id
            WHERE status""")
        return [Product(key, title, money(price), in_stock == "t") for key, title, price, in_stock in rows]

    def carts(self) -> dict[str, list[CartLine]]:
        carts = defaultdict(list)
        for key, title, count, variant in self.sql("SELECT cart_id, product_name, qty, variant_options FROM cart_item"):
            options = tuple(option["option_text"] for option in json.loads(variant or "[]"))
            carts[key].append(CartLine(title, int(count), options))
        return carts

    def order_ids(self) -> set[str]:
        return {key for (key,) in self.sql('SELECT order_id FROM "order"')}

    def order(self, order_id: str) -> Order:
        ((number, total, email, paid_by, *address),) = self.sql(f"""
            SELECT order_number, grand_total, customer_email, payment_method_name,
                full_name, address_1, city, province, postcode, country
            FROM "order" LEFT JOIN order_address ON order_address_id = shipping_address_id
            WHERE order_id = {order_id}""")
        rows = self.sql(f"""
            SELECT product_name, qty, final_price, final_price_incl_tax
            FROM order_item WHERE order_item_order_id = {order_id}""")
        lines = [OrderLine(title, int(quantity), money(net), money(gross)) for title, quantity, net, gross in rows]
        return Order(number, money(total), lines, Address(*address), email, paid_by)

    def add_to_price(self, product_id: str, amount: Decimal) -> None:
        self.sql(f"UPDATE product SET price = price + {amount} WHERE product_id = {product_id}")
