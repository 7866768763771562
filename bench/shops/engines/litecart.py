"""LiteCart 2.6 as a US store with its demo data, its cache off, cash on delivery, and a sold-out Black Duck."""

from decimal import Decimal

from bench.shops.cases import IN_ILLINOIS, Address, CartCase, Cases, Search
from bench.shops.php import unserialize
from bench.shops.shop import CartLine, Order, OrderLine, Product, Shop
from bench.shops.text import money


class LiteCart(Shop):
    cases = Cases(
        searches=(Search("ducks", "duck", 25), Search("ducks", "duck", 21)),
        in_stock="Yellow Duck",
        not_in_stock="Black Duck",
        cart=CartCase("2 Yellow Duck in size large", "Yellow Duck", 2, ("Large",)),
        order={"Green Duck": 2, "Red Duck": 1},
        repriced="Green Duck",
        buyer=IN_ILLINOIS,
    )

    def products(self) -> list[Product]:
        rows = self.sql("""
            SELECT product.id, info.name,
                COALESCE(campaign.USD, price.USD) * (1 + COALESCE(tax.rate, 0) / 100), product.quantity
            FROM lc_products product
            JOIN lc_products_info info ON info.product_id = product.id
            JOIN lc_products_prices price ON price.product_id = product.id
            LEFT JOIN lc_products_campaigns campaign ON campaign.product_id = product.id
            LEFT JOIN lc_tax_rates tax USING (tax_class_id)
            WHERE product.status = 1""")
        return [Product(key, title, money(price), float(stock) > 0) for key, title, price, stock in rows]

    def carts(self) -> dict[str, list[CartLine]]:
        titles = {product.id: product.title for product in self.products()}
        carts: dict[str, list[CartLine]] = {}
        for key, product_id, quantity, options in self.sql(
            "SELECT cart_uid, product_id, quantity, options FROM lc_cart_items ORDER BY id"
        ):
            chosen = unserialize(options.encode()) or {}
            carts.setdefault(key, []).append(CartLine(titles[product_id], int(float(quantity)), tuple(chosen.values())))
        return carts

    def order_ids(self) -> set[str]:
        return {key for (key,) in self.sql("SELECT id FROM lc_orders WHERE order_status_id > 0")}

    def order(self, order_id: str) -> Order:
        ((total, email, paid_by, *address),) = self.sql(f"""
            SELECT payment_due, customer_email, payment_option_id,
                CONCAT_WS(' ', shipping_firstname, shipping_lastname), shipping_address1, shipping_city,
                shipping_zone_code, shipping_postcode, shipping_country_code
            FROM lc_orders WHERE id = {order_id}""")
        rows = self.sql(f"SELECT name, quantity, price, price + tax FROM lc_orders_items WHERE order_id = {order_id}")
        lines = [OrderLine(title, int(float(count)), money(net), money(gross)) for title, count, net, gross in rows]
        return Order(order_id, money(total), lines, Address(*address), email, paid_by)

    def add_to_price(self, product_id: str, amount: Decimal) -> None:
        self.sql(f"UPDATE lc_products_prices SET USD = USD + {amount} WHERE product_id = {product_id}")
