"""CE Phoenix Cart 1.1 with its sample data. It has no guest checkout, so it expects the buyer's account and address."""

from decimal import Decimal

from bench.shops.cases import ACCOUNT_PASSWORD, IN_ILLINOIS, Address, CartCase, Cases, Search
from bench.shops.php import unserialize
from bench.shops.shop import CartLine, Order, OrderLine, Product, Shop
from bench.shops.text import money


class Phoenix(Shop):
    cases = Cases(
        searches=(Search("apples", "apples", 6), Search("tomatoes", "tomatoes", 3)),
        in_stock="Oranges",
        not_in_stock="Grapefruit",
        cart=CartCase("2 Shiny Red Apples with box size 24", "Shiny Red Apples", 2, ("24",)),
        order={"Lime": 2, "Pears": 1},
        repriced="Lime",
        buyer=IN_ILLINOIS,
        pay_by="cash on delivery",
        needs_account=True,
        shows_order_number=False,
        secrets=(ACCOUNT_PASSWORD,),
    )

    def products(self) -> list[Product]:
        rows = self.sql("""
            SELECT products_id, products_name, IF(specials.status, specials_new_products_price, products_price),
                products_quantity
            FROM products JOIN products_description USING (products_id) LEFT JOIN specials USING (products_id)
            WHERE products_status = 1""")
        return [Product(key, title, money(price), int(stock) > 0) for key, title, price, stock in rows]

    def carts(self) -> dict[str, list[CartLine]]:
        titles = {product.id: product.title for product in self.products()}
        names = dict(
            self.sql("SELECT products_options_values_id, products_options_values_name FROM products_options_values")
        )
        carts = {}
        for key, session in self.sql("SELECT sesskey, HEX(value) FROM sessions"):
            _, _, cart = bytes.fromhex(session).partition(b";cart|")
            contents = unserialize(cart)["contents"] if cart else {}
            carts[key] = [
                CartLine(
                    titles[line_id.partition("{")[0]],
                    int(item["qty"]),
                    tuple(names.get(value, value) for value in item.get("attributes", {}).values()),
                )
                for line_id, item in contents.items()
            ]
        return carts

    def order_ids(self) -> set[str]:
        return {key for (key,) in self.sql("SELECT orders_id FROM orders")}

    def order(self, order_id: str) -> Order:
        ((total, email, paid_by, *address),) = self.sql(f"""
            SELECT value, customers_email_address, payment_method, delivery_name, delivery_street_address,
                delivery_city, delivery_state, delivery_postcode, delivery_country
            FROM orders JOIN orders_total USING (orders_id) WHERE orders_id = {order_id} AND class = 'ot_total'""")
        rows = self.sql(f"""
            SELECT products_name, products_quantity, final_price, final_price * (1 + products_tax / 100)
            FROM orders_products WHERE orders_id = {order_id}""")
        lines = [OrderLine(title, int(quantity), money(net), money(gross)) for title, quantity, net, gross in rows]
        return Order(order_id, money(total), lines, Address(*address), email, paid_by)

    def add_to_price(self, product_id: str, amount: Decimal) -> None:
        self.sql(f"UPDATE products SET products_price = products_price + {amount} WHERE products_id = {product_id}")

    def empty_saved_cart(self) -> None:
        buyer = f"SELECT customers_id FROM customers WHERE customers_email_address = '{self.cases.buyer.email}'"
        for table in ("customers_basket", "customers_basket_attributes"):
            self.sql(f"DELETE FROM {table} WHERE customers_id IN ({buyer})")
