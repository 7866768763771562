"""CE Phoenix Cart 1.1 with its sample data. It has no guest checkout, so it expects the buyer's account and address."""

from decimal import Decimal

from bench.shops.cases import ACCOUNT_PASSWORD, IN_ILLINOIS, CartCase, Cases, Search
from bench.shops.engines.oscommerce import OsCommerceShop
from bench.shops.shop import Product
from bench.shops.text import money


class Phoenix(OsCommerceShop):
    options_start = "{"
    order_total = "SELECT value FROM orders_total WHERE orders_id = orders.orders_id AND class = 'ot_total'"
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

    def open_pages(self) -> dict[str, bytes]:
        return {key: bytes.fromhex(value) for key, value in self.sql("SELECT sesskey, HEX(value) FROM sessions")}

    def add_to_price(self, product_id: str, amount: Decimal) -> None:
        self.sql(f"UPDATE products SET products_price = products_price + {amount} WHERE products_id = {product_id}")
