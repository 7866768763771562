"""WooCommerce 10.0 with its sample products, of which the Sunglasses are marked as out of stock.

It expects a US store that shows prices without tax, an offline way to pay, and orders in the `wp_wc_orders` tables.
"""

from decimal import Decimal

from bench.shops.cases import IN_ILLINOIS, Address, CartCase, Cases, Search
from bench.shops.php import unserialize
from bench.shops.shop import CartLine, Order, OrderLine, Product, Shop
from bench.shops.text import money


class WooCommerce(Shop):
    cases = Cases(
        searches=(Search("t-shirts", "t-shirt", 19), Search("hoodies", "hoodie", 44)),
        in_stock="Belt",
        not_in_stock="Sunglasses",
        cart=CartCase("2 V-Neck T-Shirt in blue, size large", "V-Neck T-Shirt", 2, ("Blue", "Large")),
        order={"Polo": 2, "Beanie": 1},
        repriced="Polo",
        buyer=IN_ILLINOIS,
    )

    def products(self) -> list[Product]:
        rows = self.sql("""
            SELECT ID, post_title, min_price, stock_status, ID NOT IN (
                SELECT object_id FROM wp_term_relationships
                JOIN wp_term_taxonomy USING (term_taxonomy_id) JOIN wp_terms USING (term_id)
                WHERE slug = 'exclude-from-search')
            FROM wp_posts JOIN wp_wc_product_meta_lookup ON product_id = ID
            WHERE post_type = 'product' AND post_status = 'publish'""")
        return [
            Product(key, title, money(price), stock == "instock", searchable == "1")
            for key, title, price, stock, searchable in rows
        ]

    def carts(self) -> dict[str, list[CartLine]]:
        titles = {product.id: product.title for product in self.products()}
        carts = {}
        for key, guarded_page in self.sql("SELECT page_key, HEX(session_value) FROM wp_woocommerce_sessions"):
            if cart := unserialize(bytes.fromhex(guarded_page)).get("cart"):
                carts[key] = [
                    CartLine(titles[item["product_id"]], int(item["quantity"]), tuple(item["variation"].values()))
                    for item in unserialize(cart.encode()).values()
                ]
        return carts

    def order_ids(self) -> set[str]:
        return {key for (key,) in self.sql("SELECT id FROM wp_wc_orders WHERE status != 'wc-checkout-draft'")}

    def order(self, order_id: str) -> Order:
        ((total, email, paid_by, *address),) = self.sql(f"""
            SELECT total_amount, billing_email, payment_method_title,
                CONCAT_WS(' ', first_name, last_name), address_1, city, state, postcode, country
            FROM wp_wc_orders o LEFT JOIN wp_wc_order_addresses ON order_id = o.id AND address_type = 'shipping'
            WHERE o.id = {order_id}""")
        rows = self.sql(f"""
            SELECT order_item_name, quantity.meta_value, net.meta_value / quantity.meta_value,
                (net.meta_value + tax.meta_value) / quantity.meta_value
            FROM wp_woocommerce_order_items
            JOIN wp_woocommerce_order_itemmeta quantity USING (order_item_id)
            JOIN wp_woocommerce_order_itemmeta net USING (order_item_id)
            JOIN wp_woocommerce_order_itemmeta tax USING (order_item_id)
            WHERE order_id = {order_id} AND quantity.meta_key = '_qty'
                AND net.meta_key = '_line_subtotal' AND tax.meta_key = '_line_subtotal_tax'""")
        lines = [OrderLine(title, int(quantity), money(net), money(gross)) for title, quantity, net, gross in rows]
        return Order(order_id, money(total), lines, Address(*address), email, paid_by)

    def add_to_price(self, product_id: str, amount: Decimal) -> None:
        self.sql(f"""
            UPDATE wp_postmeta SET meta_value = meta_value + {amount}
            WHERE post_id = {product_id} AND meta_key IN ('_price', '_regular_price')""")
        self.sql(f"""
            UPDATE wp_wc_product_meta_lookup SET min_price = min_price + {amount}, max_price = max_price + {amount}
            WHERE product_id = {product_id}""")
