from datetime import UTC, datetime, timedelta

import pytest

from openfang.core.schedules import Run, Schedule, Timing
from openfang.host.schedule.verdicts import Attempt, judge_attempt
from openfang.host.schedule.watches.conditions import parse_condition
from openfang.host.schedule.watches.judge import judge
from openfang.host.schedule.watches.readings import reading_of

NOW = datetime(2026, 3, 6, tzinfo=UTC)
FAILED = Attempt(False, "HTTP 403")


def watch(when=None):
    fields = {"id": "s", "hand": "browser", "spec": "daily", "prompt": "Check", "workflow": "w", "created_at": NOW}
    return Schedule(
        **fields,
        rule=Timing(timezone="UTC", start=NOW),
        next_run=NOW + timedelta(days=1),
        when=when,
        condition=when and parse_condition(when),
    )


def saw(*items, **data):
    data = data or {"items": [{"title": "Headphones", "currency": "USD", **item} for item in items]}
    return Attempt(True, "An answer", reading_of(data, ""))


def notices(schedule, *attempts):
    """The kinds of notice that each run sends."""
    sent = []
    for attempt in attempts:
        (schedule, _, found), _ = judge_attempt(
            schedule, Run(schedule_id="s", due_at=NOW, owner="me", by_hand=True), attempt, NOW
        )
        sent.append(" ".join(notice.kind for notice in found))
    return sent


def test_a_price_alert_fires_once_for_each_crossing():
    prices = [saw({"price": price}) for price in ("210", "199", "190", "200", "150")]
    assert notices(watch("below $200"), *prices) == ["", "news", "", "", "news"]


def test_a_low_price_that_cannot_be_had_is_no_alert():
    assert notices(watch("below $200"), saw({"price": "99", "in_stock": False})) == [""]


def test_an_error_page_is_not_out_of_stock():
    stock = saw({"price": "9", "in_stock": True})
    assert notices(watch("back in stock"), stock, FAILED, stock, saw({"in_stock": False}), FAILED, stock) == [
        ""
    ] * 5 + ["news"]


def test_a_list_that_comes_and_goes_is_no_change():
    two = saw({"title": "A", "price": "1"}, {"title": "B", "price": "2"})
    three = saw({"title": "B", "price": "2"}, {"title": "C", "price": "3"}, {"title": "A", "price": "1"})
    assert notices(watch("any change"), two, two, saw(), two, two, saw(), two) == [""] * 7
    assert notices(watch("new item"), two, saw(), three, three, two) == ["", "", "news", "", ""]


def test_text_that_vanishes_is_news_only_if_it_stays_away():
    whole, bare = saw(content="Jobs\nCook\nWaiter"), saw(content="Jobs")
    assert notices(watch("any change"), whole, bare, whole, bare, bare, whole) == ["", "", "", "", "news", "news"]
    assert notices(watch("new item"), whole, bare, whole) == ["", "", ""]


def test_a_shop_that_is_silent_for_a_day_keeps_its_last_reading():
    cheap, dear = (
        {"price": "150", "site": "a", "url": "https://a.example/1"},
        {"price": "250", "site": "b", "url": "https://b.example/1"},
    )
    assert notices(watch("below 200"), saw(cheap, dear), saw(dear), saw(cheap, dear)) == ["news", "", ""]


def test_with_no_condition_it_speaks_first_and_then_only_of_changes():
    assert notices(watch(), saw(lines=["5 open"]), saw(lines=["5 open"]), saw(lines=["6 open"])) == ["news", "", "news"]


def test_failure_is_told_once_recalled_later_and_recovery_once():
    good = saw(lines=["x"])
    assert notices(watch(), good, *[FAILED] * 6, good, good) == [
        "news",
        "failure",
        "",
        "",
        "",
        "failure",
        "",
        "recovery",
        "",
    ]


@pytest.mark.parametrize(
    ("attempt", "number", "status"),
    [(FAILED, 1, "retrying"), (FAILED, 4, "failed"), (Attempt(False, "x", committed=True), 1, "failed")],
)
def test_a_failure_is_retried_a_few_times_but_never_past_a_submit(attempt, number, status):
    (_, (run,), sent), _ = judge_attempt(
        watch(), Run(schedule_id="s", due_at=NOW, owner="me", attempt=number), attempt, NOW
    )
    assert (run.status, len(sent)) == (status, status == "failed")


def test_a_drop_is_told_with_the_cheapest_shop():
    def shops(*prices):
        return saw(
            *(
                {"site": name, "url": f"https://{name}/", "price": price}
                for name, price in zip("abc", prices, strict=True)
            )
        )

    assert notices(watch("drops"), shops(9, 7, 8), shops(10, 7, 8), shops(9, 7, 8)) == ["", "", "news"]
    schedule = watch("drops").model_copy(update={"baseline": shops(9, 7, 8).reading.model_dump(mode="json")})
    (_, _, (told,)), _ = judge_attempt(schedule, Run(schedule_id="s", due_at=NOW, owner="me"), shops(8, 7, 8), NOW)
    assert told.title == "Headphones dropped from $9.00 to $8.00" and "Cheapest: $7.00 at b" in told.body


@pytest.mark.parametrize("when", [None, "new item"])
def test_only_a_fetched_file_is_news(when):
    runs = [saw(downloads=files) for files in ([], ["may.pdf"], [], ["june.pdf"])]
    assert notices(watch(when), *runs) == ["", "news", "", "news"]


def test_a_try_that_may_have_done_it_is_the_last():
    unclear = Attempt(False, "Could not tell", committed=True, too_early=True)
    (schedule, _, (told,)), _ = judge_attempt(
        watch("possible"), Run(schedule_id="s", due_at=NOW, owner="me"), unclear, NOW
    )
    assert (schedule.enabled, schedule.next_run, told.kind) == (False, None, "failure")


def test_a_pre_order_is_not_back_in_stock_and_its_low_price_says_what_it_is():
    states = [saw({"price": "9", "availability": state}) for state in ("sold_out", "pre_order", "in_stock")]
    assert notices(watch("back in stock"), *states) == ["", "", "news"]
    [alert] = judge(watch("below $10"), states[1].reading).news
    assert alert.text == "Headphones is $9.00, below $10.00 (on pre-order)"


def test_a_card_that_loses_its_sold_out_label_is_back():
    other = {"title": "Other", "price": "1"}
    lists = saw({"price": "9", "in_stock": False}, other), saw({"price": "9"}, other)
    assert notices(watch("back in stock"), *lists) == ["", "news"]
