from datetime import timedelta
from decimal import Decimal

from openfang.core.data import now
from openfang.core.schedules import Run, Schedule, Timing, ValueRead
from openfang.host.store.knowledge import Graph, PriceSeen
from openfang.host.store.offers import Offer
from openfang.web.watches.products import products


def days_ago(days):
    return now() - timedelta(days=days)


async def see(store, title, shop, price, *, days=0, currency="USD"):
    url, at = f"https://{shop}/", days_ago(days)
    await store.offers.note(
        [Offer(product=title, shop=shop, url=url, state="on_sale", since=at, comparison="mug", site=shop)]
    )
    seen = PriceSeen(product=title, shop=shop, url=url, price=price, currency=currency, origin="test", seen_at=at)
    await store.knowledge.add(Graph(prices=[seen]))


async def miss(store, shop, days):
    await store.offers.note(
        [Offer(product="mug", shop=shop, state="unreachable", since=days_ago(days), comparison="mug", site=shop)]
    )


async def known(store):
    return products(await store.knowledge.latest_prices(), await store.offers.all(), [], {})


async def test_a_comparisons_shops_are_one_product_and_one_that_is_down_keeps_its_first_date(store):
    await see(store, "Mug, blue", "a.example", "12", days=9)
    await see(store, "Blue Mug", "b.example", "9", days=9)
    await see(store, "Becher", "c.example", "11", days=9, currency="EUR")
    for days in (5, 1):
        await miss(store, "b.example", days)
        await miss(store, "d.example", days)

    (mug,) = await known(store)
    assert {(best.shop, best.currency) for best in mug.best} == {("a.example", "USD"), ("c.example", "EUR")}
    down = [(shop.shop, (now() - shop.since).days) for shop in mug.shops if shop.state == "unreachable"]
    assert down == [("b.example", 5), ("d.example", 5)]

    await see(store, "A Mug", "d.example", "10")
    (mug,) = await known(store)
    assert [shop.state for shop in mug.shops if shop.shop == "d.example"] == ["on_sale"]


async def test_a_history_keeps_its_ends_and_its_changes(store):
    for days, price in zip(range(6, 0, -1), ("5", "5", "4", "4", "4", "4"), strict=True):
        await see(store, "Mug", "a.example", price, days=days, currency=None)

    points = await store.knowledge.price_changes("mug", "a.example", None)
    assert [(point.price, (now() - point.at).days) for point in points] == [(5, 6), (4, 4), (4, 1)]


async def test_each_schedule_has_its_last_run_and_the_values_that_its_runs_read(store):
    value = ValueRead(label="Queue", text="3", amount=Decimal(3), unit="")
    for name, days in (("one", 1), ("two", 2)):
        words = dict.fromkeys(("id", "hand", "spec", "prompt", "workflow"), name)
        await store.schedules.add(
            Schedule(**words, rule=Timing(timezone="UTC", start=now()), next_run=None, created_at=now())
        )
        good = Run(schedule_id=name, due_at=days_ago(days + 1), status="done", owner="", value=value)
        bad = Run(schedule_id=name, due_at=days_ago(days), status="unknown", owner="", task_id=f"task {name}")
        await store.schedules.change(name, lambda schedule, _, runs=(good, bad): (schedule, runs, []))

    assert {key: run.task_id for key, run in (await store.schedules.last_runs()).items()} == {
        "one": "task one",
        "two": "task two",
    }
    assert [read for _, read in await store.schedules.values_read("one")] == [value]
    assert (await store.schedules.unjudged_run("task two")).schedule_id == "two"
    assert await store.tasks.listed(limit=1) == []
