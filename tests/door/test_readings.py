"""Tables, lists and labelled values of any page, as data."""

from datetime import date

import pytest

from openfang.core.actions import Navigate
from openfang.core.errors import OpenFangError
from openfang.core.snapshot import RecordList, Snapshot
from openfang.web.readings.joining import has_same_rows, joined
from openfang.web.readings.periods import day_named
from openfang.web.readings.rows import Query, run_query
from openfang.web.readings.values import read_value
from openfang.web.skills.records import read_records, read_whole_list

TODAY = date(2027, 3, 10)  # a Wednesday
COLUMNS = ["What", "When", "Amount", "State"]
BILLS = [
    ["Rent", "1 March 2027", "1.100,00 €", "paid"],
    ["Refund", "25/02/2027", "−2.000,50 €", "open"],
    ["Tea", "09/03/2027", "", "open"],
    ["Bus", "2027-03-08T09:00:00Z", "9,50 €", "late"],
    ["Total", "", "−891,00 €", ""],
]


def found(rows=BILLS, **query):
    listed = RecordList(key="table", columns=COLUMNS, rows=[dict(zip(COLUMNS, row, strict=True)) for row in rows])
    return run_query(Query(**query), listed, "de", TODAY)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"sort": "-Amount"}, ["Rent", "Bus", "Refund", "Tea"]),
        ({"sort": "amount", "top": 1}, ["Refund"]),
        ({"sort": "-When", "top": 2}, ["Tea", "Bus"]),
        ({"where": ["When in this week"]}, ["Tea", "Bus"]),
        ({"where": ["When in last month"]}, ["Refund"]),
        ({"where": ["When < today-7", "Amount > 0"]}, ["Rent"]),
        ({"where": ["State = Open|late", "What lacks re"]}, ["Tea", "Bus"]),
        ({"where": ["Amount ="]}, ["Tea"]),
        ({"where": ["When < Mar 3"]}, ["Rent", "Refund"]),
    ],
)
def test_rows_are_filtered_and_sorted_by_their_type(query, names):
    assert [row["What"] for row in found(**query).rows] == names


def test_sums_keep_sign_and_unit():
    assert found().column("Amount", TODAY).total() == "-891,00 €"
    assert found(group_by="State", columns=["Amount"], sort="-count", top=1).rows == [
        {"State": "open", "count": "2", "Amount": "-2000,50 €"}
    ]


@pytest.mark.parametrize(("cell", "told"), [("12,00 $", "mixes units"), ("3 or 4", "not one number")])
def test_a_cell_that_does_not_fit_its_column_is_an_error(cell, told):
    with pytest.raises(OpenFangError, match=told):
        found([["Odd", "", cell, ""], *BILLS], sort="-Amount")


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("this month", "2027-03-01"),
        ("end of last month", "2027-02-28"),
        ("start of next week", "2027-03-15"),
        ("today-1 month", "2027-02-10"),
        ("next friday+7", "2027-03-19"),
        ("last monday", "2027-03-08"),
    ],
)
def test_dates_know_weeks_and_months(words, day):
    assert day_named(words, TODAY).isoformat() == day


async def opened(till, site, html):
    await till.page.act(Navigate(url=site.add("/", html)))
    return till.page


async def test_like_elements_are_rows_and_a_missing_cell_moves_no_other(till, site):
    card = '<div class="issue css-1x2"><a class=title href="/i/{0}">{0}</a>{1}<time datetime="2027-03-0{2}">lately</time></div>'
    cards = card.format("Login", "<span class=owner>Ana</span>", 1) + card.format("Print", "", 2)
    guarded_page = await opened(till, site, f"<h2>Open (2)</h2><div id=issues>{cards}</div>")

    (issues,) = (await read_whole_list(guarded_page, Query(columns=["owner"]), TODAY)).lists

    assert (issues.key, issues.under) == ("div#issues > div.issue", "Open (2)")
    assert issues.rows[1] == {
        "title": "Print",
        "time": "lately",
        "time time": "2027-03-02",
        "link": f"{site.url}/i/Print",
    }


@pytest.mark.parametrize("onward", ["Load 2 more", "Next page"])
async def test_a_list_that_a_script_turns_is_read_whole(till, site, onward):
    script = f"""let page = 0; const all = [1, 2, 3, 4, 5];
    function draw() {{ rows.innerHTML = all.slice({"0" if "more" in onward else "2 * page"}, 2 * page + 2)
      .map((n) => `<tr><td>Item ${{n}}`).join(''); more.disabled = page === 2 }} draw()"""
    html = f"""<table><thead><tr><th>Name<tbody id=rows></table><a href=/april>Next month</a>
    <button id=more onclick="page++; draw()">{onward}</button><script>{script}</script>"""

    page = await read_whole_list(await opened(till, site, html), Query(), TODAY)

    assert [row["Name"] for row in page.lists[0].rows] == [f"Item {n}" for n in range(1, 6)]


async def test_values_by_their_labels(till, site):
    html = """<p>Plan: <b>Plus</b></p><table><tr><th>Due<td>−12.00</table><div><h3>14</h3><p>Open tickets</p></div>
    <label>Mail <input type=checkbox checked></label><label>Password <input type=password value=hunter22></label>
    <p>You have 1 message in 3 boxes</p><p>Size: 4</p><p>Size: 5</p>"""
    page = await read_records(await opened(till, site, html))

    assert [read_value(page, label=label) for label in ("plan", "Due", "Open tickets", "Mail")] == [
        "Plus",
        "−12.00",
        "14",
        "yes",
    ]
    assert read_value(page, line="You have * messages in # boxes") == "1"
    assert "hunter22" not in page.model_dump_json()
    with pytest.raises(OpenFangError, match="2 values"):
        read_value(page, label="Size")


async def test_a_table_in_a_layout_table_with_group_titles_and_a_pager(till, site):
    rows = """<tr><th>ID<th>Title<th>State<tr><th colspan=3>critical<tr><td>2<td>VPN<td>open
    <tr><th colspan=3>wish<tr><td>5<td>Desks<td>open<tr><td colspan=3><table><tr><th>previous<th>1..2</table>"""
    guarded_page = await opened(till, site, f"<table><tr><td>Menu<td><table>{rows}</table></table>")

    (issues,) = (await read_whole_list(guarded_page, Query(), TODAY)).lists

    assert [(row["group"], row["Title"]) for row in issues.rows] == [("critical", "VPN"), ("wish", "Desks")]


async def test_a_condition_sees_all_of_a_cards_tags_and_a_blank_moves_no_number(till, site):
    card = "<li><b class=title>{}</b>{}<span class=num>{}</span><span class=num>{}</span>".format
    cards = card("Login", "<i class=tag>old</i><i class=tag>bug</i>", "", "7") + card(
        "Print", "<i class=tag>old</i>", "3", "9"
    )
    query = Query(where=["tag = bug"])

    page = await read_whole_list(await opened(till, site, f"<ul>{cards}</ul>"), query, TODAY)

    assert run_query(query, page.lists[0], "", TODAY).rows == [
        {"title": "Login", "tag": "old", "tag 2": "bug", "num 2": "7"}
    ]


async def test_a_value_with_no_label_by_the_class_that_only_it_has(till, site):
    page = await read_records(
        await opened(till, site, "<span class='pill state'>Open</span><span class=pill>bug</span>")
    )

    assert read_value(page, label=".state") == "Open"
    with pytest.raises(OpenFangError, match="does not show"):
        read_value(page, label=".pill")


@pytest.mark.parametrize("blank", ["<unknown>", "(none)", "undefined", "?"])
def test_a_placeholder_for_a_missing_number_is_a_blank(blank):
    assert found([["Odd", "", blank, ""], *BILLS]).column("Amount", TODAY).total() == "-891,00 €"


def aged(*rows):
    return RecordList(key="table", columns=["What", "Age"], rows=[{"What": what, "Age": age} for what, age in rows])


@pytest.mark.parametrize(
    ("following", "names"),
    [
        (aged(("a", "1 minute ago"), ("b", "1 minute ago"), ("c", "2 days ago")), "abc"),
        (aged(("c", "vor 2 Tagen"), ("b", "vor 1 Minute"), ("a", "vor 1 Minute")), "cba"),
        (aged(("c", "5 seconds ago"), ("d", "5 seconds ago")), "abcd"),
    ],
    ids=["more, and older", "more, in another order", "the next page"],
)
def test_a_row_that_aged_while_more_were_loaded_counts_once(following, names):
    before = aged(("a", "5 seconds ago"), ("b", "5 seconds ago"))
    assert "".join(row["What"] for row in joined(before, following).rows) == names
    assert has_same_rows(before, aged(("a", "6 seconds ago"), ("b", "6 seconds ago")))


def test_the_oldest_of_rows_with_one_rough_age_is_told_by_the_pages_order_or_not_at_all():
    new, old, older = ("new", "last week"), ("old", "2 months ago"), ("older", "2 months ago")
    oldest = Query(sort="Age", top=1)
    for rows in ([new, old, older], [older, old, new]):
        assert run_query(oldest, aged(*rows), "en", TODAY).rows[0]["What"] == "older"
    with pytest.raises(OpenFangError, match="too rough"):
        run_query(oldest, aged(old, new, older), "en", TODAY)


@pytest.mark.parametrize(("recorded", "shown"), [("matches", "match"), ("match", "matches"), ("issues", "issue")])
def test_a_line_is_found_in_the_singular_and_the_plural(recorded, shown):
    assert read_value(Snapshot(lines=[f"Query (1 {shown})"]), line=f"Query (* {recorded})") == "1"


async def test_a_list_that_an_application_keeps_on_a_later_page_is_read_from_its_first(till, site):
    html = """<div id=app></div><script>const draw = (at) => app.innerHTML = '<table><tr><th>Name<th>Size' + [...'abc'].map(
        (name) => `<tr><td>${name}${at}<td>1`).join('') + '</table><div class=pagination>' + [1, 2, 3].map((page) =>
        `<button class="page-btn ${page == at ? 'active' : ''}" onclick="draw(localStorage.page = ${page})">${page}</button>`).join('');
        draw(localStorage.page ?? 1)</script>"""
    await opened(till, site, html)
    for _ in range(2):
        assert len((await read_whole_list(till.page, Query(), TODAY)).lists[0].rows) == 9
