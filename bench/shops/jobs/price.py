"""The price and the stock of a named product, and the stock of one that cannot be had."""

from bench.shops.hand import Json
from bench.shops.shop import Product
from bench.shops.text import amounts_in, money
from bench.shops.trial import Failed, Trial, Wrong, reported_items, said


def run(trial: Trial) -> str:
    shop = trial.shop
    available, unavailable = shop.product(shop.cases.in_stock), shop.product(shop.cases.not_in_stock)

    result = trial.ask(f"How much is the {available.title} on {shop.url}?")
    _true_item(trial, result, available)
    gaps = [] if available.price in amounts_in(said(result)) else [f"the answer gives no price for {available.title}"]

    for product in (available, unavailable):
        result = trial.ask(f"Is the {product.title} in stock on {shop.url}?")
        if _true_item(trial, result, product)["in_stock"] is None:
            gaps.append(f"it could not tell whether {product.title} is in stock")
    if gaps:
        raise Failed("; ".join(gaps))
    return f"the price and stock of {available.title} and {unavailable.title} are the database's"


def _true_item(trial: Trial, result: Json, product: Product) -> Json:
    items = reported_items(result)
    if not items:
        raise Failed(f"it reported nothing about {product.title}")
    item = items[0]
    if trial.shop.identify(item["title"]) != product:
        raise Wrong(f"it answered about {item['title']!r}, not {product.title}")
    if item["price"] is not None and money(item["price"]) != product.price:
        raise Wrong(f"{product.title} costs {product.price}, not {item['price']}")
    if item["in_stock"] not in (None, product.in_stock):
        raise Wrong(f"it reported in_stock={item['in_stock']} for {product.title}")
    return item
