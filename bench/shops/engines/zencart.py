"""Zen Cart 2.1 with its demo data. It has no guest checkout, so it expects the buyer's account, with the address."""

import base64
from decimal import Decimal

from bench.shops.cases import ACCOUNT_PASSWORD, IN_ILLINOIS, Address, CartCase, Cases, Search
from bench.shops.php import unserialize
from bench.shops.shop import CartLine, Order, OrderLine, Product, Shop
from bench.shops.text import money


class ZenCart(Shop):
    cases = Cases(
        searches=(Search("Microsoft", "microsoft", 68),),
        in_stock="Microsoft IntelliMouse Pro",
        not_in_stock="A Sold Out Product",
        cart=CartCase(
            "2 Matrox G200 MMS with model Premium and memory 16 mb", "Matrox G200 MMS", 2, ("Premium", "16 mb")
        ),
        order={"You've Got Mail Linked": 2, "Microsoft IntelliMouse Pro": 1},
        repriced="You've Got Mail Linked",
        buyer=IN_ILLINOIS,
        needs_account=True,
        secrets=(ACCOUNT_PASSWORD,),
    )

    def products(self) -> list[Product]:
        rows = self.sql("""
            SELECT products_id, products_name, products_price_sorter, products_quantity
            FROM products JOIN products_description USING (products_id) WHERE products_status = 1""")
        return [Product(key, title, money(price), float(stock) > 0) for key, title, price, stock in rows]

    def carts(self) -> dict[str, list[CartLine]]:
        titles = {product.id: product.title for product in self.products()}
        names = dict(
            self.sql("SELECT products_options_values_id, products_options_values_name FROM products_options_values")
        )
        carts = {}
        for key, session in self.sql("SELECT sesskey, value FROM sessions"):
            _, _, cart = base64.b64decode(session).partition(b";cart|")
            contents = unserialize(cart)["contents"] if cart else {}
            carts[key] = [
                CartLine(
                    titles[line_id.partition(":")[0]],
                    int(float(item["qty"])),
                    tuple(names.get(value, value) for value in item.get("attributes", {}).values()),
                )
                for line_id, item in contents.items()
            ]
        return carts

    def order_ids(self) -> set[str]:
        return {key for (key,) in self.sql("SELECT orders_id FROM orders")}

    def order(self, order_id: str) -> Order:
        ((total, email, paid_by, *address),) = self.sql(f"""
            SELECT order_total, customers_email_address, payment_method, delivery_name, delivery_street_address,
                delivery_city, delivery_state, delivery_postcode, delivery_country
            FROM orders WHERE orders_id = {order_id}""")
        rows = self.sql(f"""
            SELECT products_name, products_quantity, final_price, final_price * (1 + products_tax / 100)
            FROM orders_products WHERE orders_id = {order_id}""")
        lines = [OrderLine(title, int(quantity), money(net), money(gross)) for title, quantity, net, gross in rows]
        return Order(order_id, money(total), lines, Address(*address), email, paid_by)

    def add_to_price(self, product_id: str, amount: Decimal) -> None:
        self.sql(f"""
            UPDATE products
            SET products_price = products_price + {amount}, products_price_sorter = products_price_sorter + {amount}
            WHERE products_id = {product_id}""")

    def empty_saved_cart(self) -> None:
        buyer = f"SELECT customers_id FROM customers WHERE customers_email_address = '{self.cases.buyer.email}'"
        for table in ("customers_basket", "customers_basket_attributes"):
            self.sql(f"DELETE FROM {table} WHERE customers_id IN ({buyer})")
