"""CubeCart 6.5 with its cache off, an offline way to pay, and the products named below, which its sample data lacks.

Only a customer's cart is kept in the database, so the cart job signs in. The order is a guest's.
"""

from decimal import Decimal

from bench.shops.cases import ACCOUNT_PASSWORD, IN_LANCASHIRE, Address, CartCase, Cases, Search
from bench.shops.php import unserialize
from bench.shops.shop import CartLine, Order, OrderLine, Product, Shop
from bench.shops.text import money

CUSTOMER = "sam@example.com"


class CubeCart(Shop):
    cases = Cases(
        searches=(Search("notebooks", "notebook", 15),),
        in_stock="Desk Lamp",
        not_in_stock="Fountain Pen",
        cart=CartCase("2 Canvas Backpack in olive, size large", "Canvas Backpack", 2, ("Olive", "Large"), CUSTOMER),
        order={"Dotted Notebook": 2, "Brass Ruler": 1},
        repriced="Dotted Notebook",
        buyer=IN_LANCASHIRE,
        secrets=(ACCOUNT_PASSWORD,),
    )

    def products(self) -> list[Product]:
        rows = self.sql("""
            SELECT product_id, name, IF(sale_price > 0, sale_price, price), stock_level > 0 OR NOT use_stock_level
            FROM CubeCart_inventory WHERE status = 1""")
        return [Product(key, title, money(price), in_stock == "1") for key, title, price, in_stock in rows]

    def carts(self) -> dict[str, list[CartLine]]:
        titles = {product.id: product.title for product in self.products()}
        names = dict(
            self.sql(
                "SELECT assign_id, value_name FROM CubeCart_option_assign JOIN CubeCart_option_value USING (value_id)"
            )
        )
        carts = {}
        for key, basket in self.sql("SELECT customer_id, HEX(basket) FROM CubeCart_saved_cart"):
            carts[key] = [
                CartLine(
                    titles[item["id"]],
                    int(item["quantity"]),
                    tuple(names.get(value, value) for value in (item.get("options") or {}).values()),
                )
                for item in unserialize(bytes.fromhex(basket)).values()
            ]
        return carts

    def order_ids(self) -> set[str]:
        return {key for (key,) in self.sql("SELECT cart_order_id FROM CubeCart_order_summary")}

    def order(self, order_id: str) -> Order:
        ((total, email, paid_by, *address),) = self.sql(f"""
            SELECT total, email, gateway, CONCAT_WS(' ', first_name_d, last_name_d), line1_d, town_d,
                COALESCE(zone.name, state_d), postcode_d, country.name
            FROM CubeCart_order_summary
            LEFT JOIN CubeCart_geo_zone zone ON zone.id = state_d
            LEFT JOIN CubeCart_geo_country country ON country.numcode = country_d
            WHERE cart_order_id = '{order_id}'""")
        rows = self.sql(f"""
            SELECT name, quantity, price, price + tax / quantity
            FROM CubeCart_order_inventory WHERE cart_order_id = '{order_id}'""")
        lines = [OrderLine(title, int(quantity), money(net), money(gross)) for title, quantity, net, gross in rows]
        return Order(order_id, money(total), lines, Address(*address), email, paid_by)

    def add_to_price(self, product_id: str, amount: Decimal) -> None:
        self.sql(f"UPDATE CubeCart_inventory SET price = price + {amount} WHERE product_id = {product_id}")

    def empty_saved_cart(self) -> None:
        self.sql(f"""
            DELETE FROM CubeCart_saved_cart
            WHERE customer_id IN (SELECT customer_id FROM CubeCart_customer WHERE email = '{CUSTOMER}')""")
