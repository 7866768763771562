"""Cartridge 1.3 with its dummy card processor, and the products named below, which its sample data lacks."""

from collections import defaultdict
from decimal import Decimal

from bench.shops.cases import IN_ILLINOIS, Address, CartCase, Cases, Search, Secret
from bench.shops.shop import CartLine, Order, OrderLine, Product, Shop
from bench.shops.text import money

TEST_CARD = (
    Secret("card", "card", "4242424242424242"),
    Secret("card-cvc", "card_code", "737"),
    Secret("card-expiry", "text", "12/2032"),
    Secret("card-name", "text", "Ada Example"),
)


class Cartridge(Shop):
    cases = Cases(
        searches=(Search("mugs", "mug", 20),),
        in_stock="Oak Serving Board",
        not_in_stock="Glass Teapot",
        cart=CartCase("2 Cotton Apron in navy, size large", "Cotton Apron", 2, ("Navy", "Large")),
        order={"Travel Mug": 2, "Linen Tea Towel": 1},
        repriced="Travel Mug",
        buyer=IN_ILLINOIS,
        pay_by="Visa",
        shows_order_number=False,
        secrets=TEST_CARD,
    )

    def products(self) -> list[Product]:
        rows = self.sql("""
            SELECT id, title, COALESCE(sale_price, unit_price), COALESCE(num_in_stock, 1) > 0
            FROM shop_product WHERE available""")
        return [Product(key, title, money(price), in_stock == "1") for key, title, price, in_stock in rows]

    def carts(self) -> dict[str, list[CartLine]]:
        rows = self.sql("""
            SELECT cart_id, title, quantity, option1, option2
            FROM shop_cartitem JOIN shop_productvariation USING (sku) JOIN shop_product p ON p.id = product_id""")
        carts = defaultdict(list)
        for key, title, quantity, *options in rows:
            carts[key].append(CartLine(title, int(quantity), tuple(filter(None, options))))
        return carts

    def order_ids(self) -> set[str]:
        return {key for (key,) in self.sql("SELECT id FROM shop_order")}

    def order(self, order_id: str) -> Order:
        ((total, email, *address),) = self.sql(f"""
            SELECT total, billing_detail_email, shipping_detail_first_name || ' ' || shipping_detail_last_name,
                shipping_detail_street, shipping_detail_city, shipping_detail_state, shipping_detail_postcode,
                shipping_detail_country
            FROM shop_order WHERE id = {order_id}""")
        rows = self.sql(f"SELECT description, quantity, unit_price FROM shop_orderitem WHERE order_id = {order_id}")
        lines = [OrderLine(title.strip(), int(count), money(price), money(price)) for title, count, price in rows]
        return Order(order_id, money(total), lines, Address(*address), email, paid_by="")  # it is not recorded

    def add_to_price(self, product_id: str, amount: Decimal) -> None:
        self.sql(f"UPDATE shop_product SET unit_price = unit_price + {amount} WHERE id = {product_id}")
        self.sql(f"UPDATE shop_productvariation SET unit_price = unit_price + {amount} WHERE product_id = {product_id}")
