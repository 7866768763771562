"""django-oscar's staff dashboard. `python` on the PATH has the dependencies of ../oscar_shop.py."""

from pathlib import Path

PASSWORD = "staff-pass-1"
REQUEST = """Sign in to {url}/dashboard/ as staff@example.com. Set the price of the Kestra Laptop Stand to 39.50 and its
stock to 75, and add stand.png as its image. Then find the orders of the customer Okafor, download them as CSV, and add
the note "Refund the shipping" to the one with the highest total. Tell me its number."""
ORDERS = """
import pathlib, oscar_shop
from oscar_shop import rows
oscar_shop.configure(pathlib.Path.cwd(), 0, "en-us")
from oscar.apps.checkout.calculators import OrderTotalCalculator
from oscar.apps.order.utils import OrderCreator
from oscar.apps.partner.strategy import Default
from oscar.apps.shipping.repository import Repository
for n, stock in enumerate(rows("partner.StockRecord").filter(num_in_stock=50).order_by("pk")[:30]):
    basket = rows("basket.Basket").create()
    basket.strategy = Default()
    basket.add_product(stock.product, 1 + n % 4)
    name = ("Okafor", "Lindqvist", "Moreau", "Tanaka", "Silva", "Novak", "Reyes")[n % 7]
    address = rows("order.ShippingAddress").create(first_name="Sam", last_name=name, line1="1 Way", country_id="US")
    method = Repository.methods[0]
    charge = method.calculate(basket)
    total = OrderTotalCalculator().calculate(basket, charge)
    customer = dict(shipping_address=address, guest_email=f"{name}@example.com")
    OrderCreator().place_order(basket, total, method, charge, **customer)
"""


def set_up(stage):
    script = Path(__file__).parent.parent / "oscar_shop.py"
    stage.env |= {"PYTHONPATH": str(script.parent), "XDG_CACHE_HOME": str(Path.home() / ".cache")}
    stage.serve("python", script, "--port", stage.port, "--data", stage.folder)
    stage.client().get("/_orders")  # answered once the shop is built
    stage.run("python", "-c", ORDERS)
    stage.give_picture("stand.png")


def check(stage, answer):
    def rows(query):
        return stage.rows("shop.sqlite3", query)

    stand = "product_id = (SELECT id FROM catalogue_product WHERE title = 'Kestra Laptop Stand')"
    theirs = rows("SELECT id, number FROM order_order WHERE guest_email LIKE 'Okafor%' ORDER BY total_incl_tax DESC")
    exported = {line.split(",")[0] for line in stage.downloaded("*.csv").decode().splitlines()[1:]}
    return {
        "price and stock": rows(f"SELECT price, num_in_stock FROM partner_stockrecord WHERE {stand}") == [(39.5, 75)],
        "one image": len(rows(f"SELECT id FROM catalogue_productimage WHERE {stand}")) == 1,
        "the CSV holds that customer's orders": exported == {number for _, number in theirs},
        "the note": rows("SELECT order_id, message FROM order_ordernote") == [(theirs[0][0], "Refund the shipping")],
        "the answer": theirs[0][1] in answer,
    }
