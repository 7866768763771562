"""The tables that shops descended from osCommerce have in common."""

from abc import abstractmethod

from bench.shops.cases import Address
from bench.shops.php import unserialize
from bench.shops.shop import CartLine, Order, OrderLine, Shop
from bench.shops.text import money


class OsCommerceShop(Shop):
    options_start: str  # what follows the product's id in the key of a cart line with options
    order_total: str  # SQL for the total of a row of `orders`

    @abstractmethod
    def open_pages(self) -> dict[str, bytes]:
        """As PHP serialised them."""

    def carts(self) -> dict[str, list[CartLine]]:
        titles = {product.id: product.title for product in self.products()}
        names = dict(
            self.sql("SELECT products_options_values_id, products_options_values_name FROM products_options_values")
        )
        carts = {}
        for key, guarded_page in self.open_pages().items():
            _, _, cart = guarded_page.partition(b";cart|")
            contents = unserialize(cart)["contents"] if cart else {}
            carts[key] = [
                CartLine(
                    titles[line_id.partition(self.options_start)[0]],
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
            SELECT ({self.order_total}), customers_email_address, payment_method, delivery_name,
                delivery_street_address, delivery_city, delivery_state, delivery_postcode, delivery_country
            FROM orders WHERE orders_id = {order_id}""")
        rows = self.sql(f"""
            SELECT products_name, products_quantity, final_price, final_price * (1 + products_tax / 100)
            FROM orders_products WHERE orders_id = {order_id}""")
        lines = [OrderLine(title, int(quantity), money(net), money(gross)) for title, quantity, net, gross in rows]
        return Order(order_id, money(total), lines, Address(*address), email, paid_by)

    def empty_saved_cart(self) -> None:
        buyer = f"SELECT customers_id FROM customers WHERE customers_email_address = '{self.cases.buyer.email}'"
        for table in ("customers_basket", "customers_basket_attributes"):
            self.sql(f"DELETE FROM {table} WHERE customers_id IN ({buyer})")
