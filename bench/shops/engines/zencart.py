"""Zen Cart 2.1 with its demo data. It has no guest checkout, so it expects the buyer's account, with the address."""

import base64
from decimal import Decimal

from bench.shops.cases import ACCOUNT_PASSWORD, IN_ILLINOIS, CartCase, Cases, Search
from bench.shops.engines.oscommerce import OsCommerceShop
from bench.shops.shop import Product
from bench.shops.text import money


class ZenCart(OsCommerceShop):
    options_start = ":"
    order_total = "order_total"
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

    def open_pages(self) -> dict[str, bytes]:
        return {key: base64.b64decode(value) for key, value in self.sql("SELECT sesskey, value FROM sessions")}

    def add_to_price(self, product_id: str, amount: Decimal) -> None:
        self.sql(f"""
            UPDATE products
            SET products_price = products_price + {amount}, products_price_sorter = products_price_sorter + {amount}
            WHERE products_id = {product_id}""")
