"""The main job on two django-oscar shops, judged by the shops' own records.

    python -m bench.oscar SHOP_URL OTHER_SHOP_URL

Each shop is an `oscar_shop.py` on loopback, with its own seed. Both are reset.
"""

import sys
import tempfile
from decimal import Decimal
from pathlib import Path

import httpx

from tests.support.cli import Cli
from tests.support.model import StandInModel, call, ref_of
from tests.support.offline import OFFLINE
from tests.support.site import Site

CABLE = "Voltix USB-C Cable 1m"
DETAILS = "my info: Ada Example, ada@example.com, 1 Mill Lane, Springfield, 62701, United States"


def shown(claim, holds):
    print(f"{'ok  ' if holds else 'FAIL'}  {claim}", flush=True)
    return holds


def chat(cli, *messages, code=0, **options):
    return cli.json("chat", "browser", *(word for text in messages for word in ("-m", text)), code=code, **options)


def price_of(shop, title):
    return next(product["price"] for product in shop.get("_products").json() if product["title"] == title)


def search_and_compare(cli, shop, other):
    fitting = [
        p for p in shop.get("_products").json() if "USB-C" in p["title"] and p["in_stock"] and Decimal(p["price"]) <= 12
    ]
    (found,) = chat(cli, f"Search {shop.base_url} for USB-C cables under $12 and show me the top 3")
    facts = [(item["title"], item["price"], item["url"]) for item in found["data"]["items"]]
    yield shown("the top 3 under a price", facts == [(p["title"], p["price"], p["url"]) for p in fitting[:3]])
    (compared,) = chat(cli, f"Compare the price of {CABLE} on {shop.base_url} and {other.base_url}")
    prices = [item["price"] for item in compared["data"]["items"]]
    yield shown("a comparison of two shops", prices == [price_of(shop, CABLE), price_of(other, CABLE)])


def buy(cli, shop, other):
    asked, declined = chat(cli, f"Add 2 {CABLE} to cart on {shop.base_url}", "no")
    price, cart = price_of(shop, CABLE), asked["approval"]
    is_right = cart["items"] == [{"title": CABLE, "quantity": 2, "price": price, "options": None}]
    yield shown("the cart question", is_right and Decimal(cart["subtotal"]) == 2 * Decimal(price))
    yield shown("a no places no order", "/basket/" in declined["answer"] and shop.get("_orders").json() == [])

    payment = chat(cli, f"Check out with {DETAILS}", "yes", code=3)[-1]["approval"]
    cli.json("approvals", "approve", payment["id"])
    orders = [(order["total"], order["lines"][0]["quantity"]) for order in shop.get("_orders").json()]
    yield shown("an approved checkout of the kept cart places one order", orders == [(payment["total"], 2)])

    cli("hand", "config", "browser", "--set", "approval_mode=false")
    before = len(cli.json("approvals", "list", "--all"))
    payment = chat(cli, f"Buy the {CABLE} on {other.base_url} with {DETAILS}", code=3)[0]["approval"]
    state = cli.json("approvals", "approve", payment["id"])["state"]
    questions = len(cli.json("approvals", "list", "--all")) - before
    totals = [order["total"] for order in other.get("_orders").json()]
    yield shown(
        "approval_mode=false asks once, with the order's total",
        (questions, state, totals) == (1, "confirmed", [payment["total"]]),
    )


def learn_and_watch(cli, shop, _other):
    fitting = [
        p for p in shop.get("_products").json() if "USB-C" in p["title"] and p["in_stock"] and Decimal(p["price"]) <= 12
    ]
    with StandInModel() as model, Site() as receiver:
        receiver.add("/notify", {})
        cli("config", "set", "notify.urls", f"json://127.0.0.1:{receiver.server_port}/notify")
        model.script = [
            call("browser_navigate", url=str(shop.base_url)),
            lambda request: call(
                "browser_type", selector=ref_of(request, 'textbox "Search"'), text="usb-c cable", submit=True
            ),
            "\n".join(f"{number}. {p['title']}: ${p['price']}" for number, p in enumerate(fitting[:3], 1)),
        ]
        cli.json("run", f"Top 3 USB-C cables under $12 on {shop.base_url}", env=model.env)
        cli.json("workflow", "save", "cables")
        watch = cli.json("cron", "create", "browser", "every day at 4am", "workflow:cables", "--when", "below $5")
        told = []
        for price in (None, "4.49", None):
            if price:
                shop.post("_price", json={"title": CABLE, "price": price})
            result = cli.json("cron", "run", watch["id"], env=model.env)
            told.append(len(receiver.received("/notify")))
        yield shown(
            "a replay reports the new price with no model call", "$4.49" in result["answer"] and len(model.asked) == 3
        )
        yield shown("a watch notifies once", told == [0, 1, 1])


def main(*urls):
    shops = [httpx.Client(base_url=url, trust_env=False, timeout=120) for url in urls]
    for shop in shops:
        shop.post("_reset")
    with tempfile.TemporaryDirectory() as folder, Cli(Path(folder)) as cli:
        cli.env |= OFFLINE
        held = [holds for job in (search_and_compare, buy, learn_and_watch) for holds in job(cli, *shops)]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
