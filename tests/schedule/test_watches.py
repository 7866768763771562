"""What a watch says of a series of readings."""

import pytest

from openfang.core.schedules import Condition, Run
from openfang.host.schedule.verdicts import judge_attempt
from tests.schedule.test_verdicts import NOW, saw, watch

UNKNOWN = "unknown"


def told(schedule, *readings):
    """For each run its news, or else "unknown" with any notice of that. A string is a page's content."""
    schedule, said = watch(schedule) if isinstance(schedule, str) else schedule, []
    for reading in readings:
        attempt = saw(content=reading) if isinstance(reading, str) else reading
        run = Run(schedule_id="s", due_at=NOW, owner="me", by_hand=True)
        (schedule, (run,), notices), _ = judge_attempt(schedule, run, attempt, NOW)
        bodies = [notice.body for notice in notices if notice.kind != "recovery"]
        said.append(": ".join(bodies if run.status == "done" else [run.status, *bodies]))
    return said


def test_a_named_value_is_followed_with_its_sign_wherever_it_moves():
    pages = "Dec 2026\nSavings 20.00\nChecking 900.00", "Checking fees 3.00\nChecking −787.15\nSavings 20.00"
    assert told("Checking below 500", *pages, pages[1]) == ["", "Checking is −787.15, below 500", ""]


def test_a_stray_count_is_not_the_price():
    page = "[Basket (0)](/b)\n# Headphones\n{}".format
    pages = page("$249.00"), page("Sale\n~~$249.00~~\n$179.00")
    assert told("below $200", *pages) == ["", "Headphones is $179.00, below $200"]
    assert told("below 200", pages[0]) == [""]


def test_of_several_numbers_none_is_taken_unless_the_task_names_it():
    page = "Savings: $20.00\nChecking: $900.00"
    [said] = told("below $500", page)
    assert said.startswith("unknown: Several values fit") and "Savings: $20.00; Checking: $900.00" in said
    assert told(watch("below $500").model_copy(update={"prompt": "Look up my checking account"}), page) == [""]


def test_another_number_never_takes_the_place_of_the_watched_one():
    pages = "Balance: $900", "Fee: $3", "Balance: $950\nFee: $3", "Fee: $3\nBalance: $400"
    assert told("below $500", *pages) == ["", UNKNOWN, "", "Balance is $400, below $500"]


@pytest.mark.parametrize(
    ("when", "reading", "reason"),
    [
        ("below $200", "Price: 179,00 €", "another currency"),
        ("below 200 USD", saw({"price": "99", "currency": "MXN"}), "another currency"),
        ("Savings below 500 EUR", "1. USD\n2. Savings\n300.00", "another currency, USD"),
        ("above 90%", "Balance: $12", "another unit"),
        ("Savings below 5", "Checking 900.00", 'No value is named "Savings". It shows Checking: 900.00'),
        ("Teapot drops", saw({"price": "9"}), 'No product is named "Teapot"'),
        ("below 5", "Welcome", "no value"),
        ("below $5", saw({"in_stock": True}), "no price"),
        ("back in stock", "Boots\nSold out", "reads no product"),
        ("back in stock", saw({"price": "9"}), "does not say whether"),
        ("Sold out goes", "Boots", "cannot go"),
        ("new item", saw(values={"Open": "3"}), "no list"),
    ],
)
def test_a_condition_that_cannot_fire_is_told_at_once_and_once(when, reading, reason):
    first, second = told(when, reading, reading)
    assert first.startswith(f"{UNKNOWN}: ") and reason in first and second == UNKNOWN


@pytest.mark.parametrize(("when", "currency"), [("below $200", "MXN"), ("below 200 kr", "NOK")])
def test_a_bare_sign_is_the_pages_own(when, currency):
    assert told(when, saw({"price": "179", "currency": currency}))[0].startswith("Headphones is")
    assert told(when, f"Total: 179.00 {currency}")[0].startswith("Total is")


@pytest.mark.parametrize("read", [lambda price: saw({"price": price}), "Fare: ${}".format])
def test_small_drops_add_up_to_a_percentage(read):
    said = told("drops by 10%", *map(read, (100, 96, 92, 89, 85, 120, 107)))
    assert [bool(news) for news in said] == [False, False, False, True, False, False, True]


def test_a_value_may_itself_be_a_percentage():
    page = "Files: 120\nDisk used: {} %".format
    assert told("above 90%", page(80), page(91)) == ["", "Disk used is 91 %, above 90%"]


def test_text_is_told_when_it_comes_and_when_it_goes():
    pages = "# Shop\nUnavailable", "# Shop\nNow **available** here", "# Shop\nAvailable", "# Shop\nClosed"
    assert told("available appears", *pages) == ["", '"available" is on the page\nNow available here', "", ""]
    assert told("available goes", *pages[1:], pages[3]) == ["", "", '"available" is gone', ""]


@pytest.mark.parametrize("wall", ["# Sign in\nEmail\nPassword", "Down for maintenance.", "Loading…"])
@pytest.mark.parametrize("when", ["any change", "new item", "Sold out goes"])
def test_a_wall_in_the_pages_place_is_no_news_and_no_baseline(when, wall):
    page = "# Boots\nSold out"
    assert told(when, page, wall, page) == ["", UNKNOWN, ""]


def test_a_change_deep_in_a_long_page_is_shown_with_its_surroundings():
    filler = " ".join(f"word{n}" for n in range(200))
    page = ("Minutes agreed.\n" * 2000 + f"Clause 9: {filler} returns within {{}} days {filler}").format
    now, was = told("any change", page(30), page(14))[1].splitlines()
    assert now.startswith("Now: Clause 9:") and "within 14 days" in now and "within 30 days" in was


def test_a_bare_amount_is_shown_with_its_label():
    page = "1. [Checking](/c)\n{}\n2. [Savings](/s)\n300.00".format
    assert told("any change", page("900.00"), page("−7.15"))[1] == "Now: Checking −7.15\nWas: Checking 900.00"


@pytest.mark.parametrize("line", ["**Dentist**Crown", "DentistCrown"])
def test_words_that_run_together_still_appear(line):
    assert told("dentist appears", line)[0].startswith('"dentist" is on the page')


def test_the_passing_of_time_is_no_change():
    assert told("any change", "Fix login, 5 minutes ago", "Fix login, 2 hours ago") == ["", ""]


def test_a_change_can_be_narrowed_to_one_label():
    page = "Visitors: {}\nBackup\n{}".format
    assert told("Backup changes", page(1, "OK"), page(2, "OK"), page(2, "FAILED"))[1:] == [
        "",
        "Now: Backup: FAILED\nWas: Backup: OK",
    ]


@pytest.mark.parametrize(
    ("before", "after", "new"),
    [
        ("- Fix login (3 comments)\n- Add search", "- Add search\n- Fix login (4 comments)", ""),
        ("- [Cook](/1)", "- [Head chef](/1)", ""),
        ("- Cook: open\n- Waiter: open", "- Cook: filled\n- Waiter: open", ""),
        ("- Recieve the parcel", "- Receive the parcel", ""),
        ("Applications are closed.", "Applications are OPEN.", ""),
        ("A\n3 comments\nB\n5 comments", "A\n4 comments\nB\n5 comments", ""),
        ("- Order 1001 $5\n- Order 1002 $6", "- Order 1002 $6\n- Order 1003 $7", "New: Order 1003 $7"),
        ("- Cook, Leeds, full time", "- Waiter, Leeds, full time", "New: Waiter, Leeds, full time"),
        ("- [Cook](/1)", "- [Cook](/1)\n- [Cook](/2)", "New: Cook"),
    ],
)
def test_an_edited_line_is_no_new_item(before, after, new):
    assert told("new item", before, after) == ["", new]


def test_a_workflows_values_go_by_name():
    def values(balance, backup="OK"):
        return saw(values={"Balance": balance, "Backup": backup, "open_count": "3"}, lines=["Day 1"])

    assert told("balance below 0", values("5 EUR"), values("−787.15 EUR")) == ["", "Balance is −787.15 EUR, below 0"]
    assert told("open count above 2", values("5 EUR")) == ["open_count is 3, above 2"]
    assert told("above 2", saw(values={"Backup": "OK", "n": "3"})) == ["n is 3, above 2"]
    assert "Several values fit" in told("above 2", values("5 EUR"))[0]
    assert told("any change", values("5"), values("5", "FAILED"))[1] == "Now: Backup: FAILED\nWas: Backup: OK"


def test_rows_go_by_their_identity_and_none_is_a_reading():
    login = {"Title": "Fix login", "State": "open", "link": "http://a.example/3"}
    search = {"Title": "Add search", "State": "open", "link": "http://a.example/4"}
    lists = [saw(rows=rows) for rows in ([], [login], [search, login | {"Title": "Repair it"}])]
    assert told("new item", *lists) == [
        "",
        "New: Fix login | open\nhttp://a.example/3",
        "New: Add search | open\nhttp://a.example/4",
    ]
    assert told("any change", saw(rows=[login, search]), saw(rows=[search, login]), saw(rows=[search])) == [
        "",
        "",
        "Gone: Fix login | open",
    ]


def test_a_table_is_watched_by_row_and_column():
    def table(due):
        return saw(
            tables=[{"headers": ["Name", "Paid", "Due"], "rows": [["Ann", "1.00", "2.00"], ["Bob", "3.00", due]]}]
        )

    assert told("Bob Due below 0", table("4.00"), table("-4.00")) == ["", "Bob Due is -4.00, below 0"]


def test_a_released_condition_and_baseline_keep_working():
    released = {"condition": Condition(kind="below", amount=200, currency="USD"), "baseline": {"lines": ["Fare $150"]}}
    schedule = watch("below $200").model_copy(update=released)
    fares = [saw(lines=[f"Fare {fare} MXN"]) for fare in (150, 250, 190)]
    assert told(schedule, *fares) == ["", "", "Fare is 190 MXN, below $200"]


def test_what_a_released_baseline_had_cut_off_is_no_change():
    lines = [f"Paragraph {n} of the notice." for n in range(500)]
    cut = watch("any change").model_copy(update={"baseline": {"lines": [*lines[:300], "Parag", "[part 1 of 2]"]}})
    assert told(cut, "\n".join(lines), "\n".join([*lines, "Open now"])) == ["", "New: Open now"]
    assert told(cut, "\n".join(["Open now", *lines]))[0] == "New: Open now"
