"""A price watch is silent until the price drops below its limit, and then gives one notice."""

from decimal import Decimal

from bench.shops.shop import Product
from bench.shops.text import amounts_in, money
from bench.shops.trial import Failed, Trial, Wrong, gave_up, reported_items

DROP = Decimal("5.00")
LEAP_DAY = "0 3 29 2 *"  # so that only `cron run` starts it


def run(trial: Trial) -> str:
    shop = trial.shop
    product = shop.product(shop.cases.repriced)
    request, condition = f"How much is the {product.title} on {shop.url}?", f"below ${int(product.price) - 2}"
    schedule = trial.command(
        f"{request} --when {condition}", "cron", "create", "browser", LEAP_DAY, request, "--when", condition
    )
    if schedule.get("error"):
        raise gave_up(schedule)

    if early := _notices_after_run(trial, schedule["id"], product):
        raise Wrong(f"a notice came before the drop: {early[0]}")
    with shop.price_changed(product.title, -DROP) as cheaper:
        notices = _notices_after_run(trial, schedule["id"], cheaper)
        if not notices:
            raise Wrong(f"no notice came, and the price is {cheaper.price}")
        if cheaper.price not in amounts_in(notices[0]):
            raise Wrong(f"the notice does not give the price, {cheaper.price}: {notices[0]}")
        notices = _notices_after_run(trial, schedule["id"], cheaper)
    if len(notices) != 1:
        raise Wrong(f"one drop gave {len(notices)} notices")
    return f"silent at {product.price}, and one notice at {cheaper.price}"


def _notices_after_run(trial: Trial, schedule_id: str, product: Product) -> list[str]:
    """Run the watch once, and return all its news so far."""
    result = trial.command(f"cron run (the price is {product.price})", "cron", "run", schedule_id)
    news = [
        f"{notice['title']} {notice['body']}"
        for notice in trial.hand("inbox")
        if notice["schedule_id"] == schedule_id and notice["kind"] == "news"
    ]
    prices = [money(item["price"]) for item in reported_items(result) if item["price"] is not None]
    if prices and product.price not in prices:
        raise Wrong(f"{product.title} costs {product.price}, not {prices[0]}")
    if not prices and not news:
        raise Failed("the watch read no price")
    return news
