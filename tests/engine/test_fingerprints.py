import pytest

from openfang.core.actions import Fingerprint, Target
from openfang.core.errors import ActionError
from openfang.web.tools.downloads import document_name


def cards(*titles, label="Add to cart", card="<div class=card><h3>{title}</h3><p>${price}</p>{button}</div>"):
    return "<h1>Shop</h1>" + "".join(
        card.format(
            title=title,
            price=n + 5,
            button=f"<button id=add{n} data-is='{title}'>{label}</button><button>Add to wishlist</button>",
        )
        for n, title in enumerate(titles)
    )


async def found_after(page, before, selector, after):
    """The `data-is` of what the fingerprint finds on the changed page, or the kind of error."""
    await page.open(before)
    fingerprint = (await page.tab.resolve(Target(css=selector))).fingerprint
    await page.open(after)
    try:
        element = await page.tab.resolve(Target(fingerprint=fingerprint))
    except ActionError as error:
        return error.kind
    return await page.js(f"document.querySelector('#{element.fingerprint.attributes['id']}').dataset.is")


SHOP = cards("Cable 1m", "Cable 2m", "Cable 2m Pro")
RESTYLED = "<section class=x><div><p>Sale</p><span><a href=/p>{title}</a></span></div><b>${price}</b><div><div>{button}</div></div></section>"


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (cards("Cable 2m Pro", "Cable 1m", "Cable 2m"), "Cable 2m"),
        ("<p>Banner</p>" + cards("Cable 2m", "Cable 1m", card=RESTYLED), "Cable 2m"),
        (cards("Cable 2m", "Cable 1m", label="Add to basket"), "Cable 2m"),
        (cards("Cable 2m"), "Cable 2m"),
        (cards("Cable 1m", "Cable 2m Pro"), "not_found"),
        (cards("Cable 1m"), "not_found"),
        (cards("Cable 1m", "Cable 2m", label="Remove from cart"), "not_found"),
        (SHOP.replace("<button id=add1 data-is='Cable 2m'>Add to cart</button>", "Sold out"), "not_found"),
        (cards("Cable 2m", "Cable 2m"), "ambiguous"),
    ],
    ids=["reordered", "restyled", "reworded", "alone", "removed", "only a twin", "reversed", "sold out", "doubled"],
)
async def test_a_card_s_button_is_found_by_its_card_or_not_at_all(page, after, expected):
    assert await found_after(page, SHOP, "#add1", after) == expected


async def test_rows_with_one_title_are_told_apart_by_their_other_cells(page):
    def boots(*sizes):
        return "<table>" + "".join(
            f"<tr><td>Boot<td>Size {s}<td><button id=b{n} data-is={s}>Pick</button>" for n, s in enumerate(sizes)
        )

    assert await found_after(page, boots(8, 9, 10), "#b1", boots(9, 10, 8)) == "9"
    assert await found_after(page, boots(8, 9, 10), "#b1", boots(8, 10)) == "not_found"


async def test_a_reworded_field_link_and_submit_button_are_found_by_what_they_do(page):
    before = "<form action=/s><label>Email <input name=e id=a></label><input name=z><button id=b>Search</button></form><a id=c href=/cart>Cart</a>"
    after = """<a id=z href=/cart data-is=link>Bag (2)</a><a href=/help>Cart help</a><form action=/s><input name=z id=a>
        <div><label>Your address <input name=e id=x data-is=field></label></div><button id=y data-is=button>Find</button></form>"""

    assert [await found_after(page, before, css, after) for css in ("#a", "#b", "#c")] == ["field", "button", "link"]


async def test_a_product_page_s_own_button_is_not_confused_with_a_suggestion_s(page):
    def product(title, suggestions):
        return (
            f"<div><h1>{title}</h1><p>$5</p><button id=own data-is=own>Add to cart</button></div>"
            + cards(*suggestions)[13:]
        )

    assert await found_after(page, product("Mug", []), "#own", product("Mug", ["Jug", "Cup"])) == "own"
    assert await found_after(page, product("Mug", ["Jug"]), "#own", product("Mug", [])) == "own"
    assert (
        await found_after(page, product("Mug", []), "#own", "<div><h1>Mug</h1>Sold out</div>" + cards("Jug")[13:])
        == "not_found"
    )


def listing(row, *records, around="<h1>List</h1><div>{}</div>"):
    """Each record is its cells, joined by "/". `@` in `row` marks the control, whose `data-is` is the record."""
    rows = (
        row.format(*record.split("/")).replace("@", f"id=c{n} data-is='{record}'") for n, record in enumerate(records)
    )
    return around.format("".join(rows))


def table(*records, control="<button @>Delete</button>", header=""):
    cells = "".join(f"<td>{{{n}}}" for n in range(records[0].count("/") + 1))
    return listing(f"<tr>{cells}<td>{control}", *records, around=f"<h1>List</h1><table>{header}{{}}</table>")


async def outcomes(page, before, selector, *afters):
    """What the fingerprint finds on each changed page: the `data-is` of each match."""
    await page.open(before)
    fingerprint = (await page.tab.resolve(Target(css=selector))).fingerprint
    return [await matches(page, fingerprint, after) for after in afters]


async def matches(page, fingerprint, html):
    await page.open(html)
    found = await page.tab.locate(Target(fingerprint=fingerprint))
    return [
        await page.js(f"document.getElementById('{each.fingerprint.attributes['id']}').dataset.is") for each in found
    ]


ROWS = {
    "div": "<div><p>{0}</p><button @>Like</button></div>",
    "spans": "<div class=row><span>2 hours ago</span> <span>{0}</span> <button @>Like</button></div>",
    "item": "<li>{0} <a href=/edit @>Edit</a></li>",
    "clickable row": "<li style=cursor:pointer><span>{0}</span><button @>×</button></li>",
    "post": "<article><h2>{0}</h2><form><h3>Your comment</h3><textarea aria-label=Comment @></textarea></form></article>",
    "plain post": "<div><h2>{0}</h2><p>Text</p><div><textarea placeholder=Comment @></textarea></div></div>",
    "action list": "<article><h2>{0}</h2><ul><li><button @>Like</button> 3</li></ul></article>",
    "own name": "<li><button @>{0}</button></li>",
    "link": "<p><a href='/{0}' data-testid=row @>{0}</a></p>",
    "clickable line": "<div style=cursor:pointer data-testid=row @>{0}</div>",
    "labelled box": "<li><label><input type=checkbox name=done @> {0}</label></li>",
}


@pytest.mark.parametrize("row", ROWS.values(), ids=ROWS)
@pytest.mark.parametrize("recorded", [["Trip"], ["Trip", "Rent"]], ids=["alone", "among others"])
async def test_a_control_keeps_to_its_record(page, row, recorded):
    afters = [
        listing(row, *names) for names in (["Trip home", "Rent", "Trip"], ["Trip"], ["Trip home"], ["Rent", "Gas"])
    ]

    assert await outcomes(page, listing(row, *recorded), "#c0", *afters) == [["Trip"], ["Trip"], [], []]


@pytest.mark.parametrize(
    "row", ["<h2>{0}</h2><p>Text</p><button @>Reply</button>", "<div><p>{0}</p><button @>Reply</button></div>"]
)
async def test_a_post_that_lost_its_button_does_not_get_its_neighbour_s(page, row):
    closed = listing(row, "Trip", "Rent").replace("<button id=c0 data-is='Trip'>Reply</button>", "Closed")

    found = await outcomes(page, listing(row, "Trip", "Rent"), "#c0", closed, listing(row, "Rent", "Trip"))

    assert found == [[], ["Trip"]]


async def test_a_comment_is_told_from_its_answers(page):
    def thread(outer, inner):
        reply = "{0} <button id={0} data-is={0}>Reply</button>".format
        return f"<ul><li>{reply(outer)}<ul><li>{reply(inner)}</ul></ul>"

    found = await outcomes(page, thread("Kim", "Dana"), "#Kim", thread("Dana", "Kim"), thread("Lee", "Dana"))

    assert found == [["Kim"], []]


async def test_an_author_s_other_post_is_another_record(page):
    row = "<div><b>{0}</b><p>{1}</p><button @>Like</button></div>"
    before = listing(row, "Dana/Lunch is here", "Kim/Hello")
    afters = listing(row, "Dana/Gone home", "Dana/Lunch is here"), listing(row, "Dana/Gone home", "Kim/Hello")

    assert await outcomes(page, before, "#c0", *afters) == [["Dana/Lunch is here"], []]


@pytest.mark.parametrize("label", ["{1}", "♥ {1}", "Like ({1})", "{1} likes"])
async def test_a_count_may_change(page, label):
    row = f"<div><p>{{0}}</p><button @>{label}</button></div>"
    afters = listing(row, "Kim/5", "Dana/6"), listing(row, "Kim/5")

    assert await outcomes(page, listing(row, "Kim/3", "Dana/5"), "#c1", *afters) == [["Dana/6"], []]


async def test_two_counters_of_a_post_are_not_confused(page):
    row = "<li>{0} <button class=share id=s{0} data-is=share>{1}</button><button class=like @>{2}</button>"

    assert await outcomes(page, listing(row, "Kim/2/3"), "#c0", listing(row, "Kim/3/4")) == [["Kim/3/4"]]


@pytest.mark.parametrize("around", ["<h1>Pages</h1><nav>{}</nav>", "<li>Boot {}</li>"])
async def test_a_page_s_number_or_a_size_is_no_count(page, around):
    before, *afters = (listing("<button @>{0}</button>", *each, around=around) for each in ("123", "234", "1", "134"))

    assert await outcomes(page, before, "#c1", *afters) == [["2"], [], []]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("2 hours ago", "3 days ago"),
        ("vor 2 Stunden", "gestern"),
        ("2026-03-01", "2026-04-02"),
        ("Mar 3, 2026", "Apr 1, 2026"),
        ("12.50", "-8.00"),
        ("12,50 €", "8,00 €"),
        ("Pending", "Shipped"),
    ],
)
async def test_a_row_is_known_by_its_name_and_not_by_a_first_cell_that_changes(page, old, new):
    afters = table(f"{old}/Gas", f"{new}/Rent"), table(f"{old}/Gas")

    assert await outcomes(page, table(f"{old}/Rent", f"{new}/Gas"), "#c0", *afters) == [[f"{new}/Rent"], []]


async def test_a_table_s_header_says_which_cell_is_the_name(page):
    def bills(*records):
        return table(*records, header="<tr><th>Who paid<th>For what<th>")

    afters = bills("Ann/Taxi", "Bob/Pizza"), bills("Ann/Taxi")

    assert await outcomes(page, bills("Ann/Pizza", "Bob/Rent"), "#c0", *afters) == [["Bob/Pizza"], []]


async def test_a_new_record_with_the_old_name_is_not_the_old_one(page):
    def bills(*records):
        return table(*records, control="<button value={0} @>Pay</button>")

    before = bills("2026-01-01/Rent", "2026-01-02/Gas")
    afters = bills("2026-02-01/Rent", "2026-01-01/Rent"), bills("2026-02-01/Rent")

    assert await outcomes(page, before, "#c0", *afters) == [["2026-01-01/Rent"], []]


@pytest.mark.parametrize(
    "control", ["<form action=/toggle><button name=t id=t>{}</button></form>", "<a href=/toggle id=t>{}</a>"]
)
async def test_a_toggle_in_its_other_state_is_not_a_rewording(page, control):
    flips = ["Star/Unstar", "Reopen issue/Close issue", "Follow/Following", "Mark as read/Mark as unread"]
    for flip in [*flips, "Turn off/Turn on", "Folgen/Nicht mehr folgen"]:
        before, after = (control.format(name) for name in flip.split("/"))
        assert await outcomes(page, before, "#t", after) == [[]], flip


async def test_rows_that_are_alike_go_by_position_while_they_are_as_many(page):
    def guests(count):
        return listing("<li>Guest <button @>Edit</button>", *(f"{n}" for n in range(count)))

    assert await outcomes(page, guests(3), "#c1", guests(3), guests(1), guests(2)) == [["1"], [], ["0", "1"]]


@pytest.mark.parametrize(
    "row", ["<li>Tea <i></i><span>${0}</span><button @>Drop</button>", "<li><input value={0}><button @>Drop</button>"]
)
async def test_rows_that_differ_only_in_an_amount_or_a_field_do_not_go_by_position(page, row):
    assert await outcomes(page, listing(row, "3", "5"), "#c0", listing(row, "5", "3")) == [["3"]]


async def test_like_rows_are_told_apart_by_the_heading_above_them(page):
    day = "<h2>{0}</h2><ul><li>Milk <button @>Done</button></ul>"

    assert await outcomes(page, listing(day, "Home", "Work"), "#c0", listing(day, "Work", "Home")) == [["Home"]]


async def test_unnamed_controls_are_found_again(page):
    menus = "<select id=kind data-is=kind></select><select id=which data-is=which></select>"
    only_row = "<table><tr><td><div style=cursor:pointer id=pick data-is=pick>Select item</div><td><button>×</button>"

    assert await outcomes(page, menus, "#which", menus) == [["which"]]
    assert await outcomes(page, only_row, "#pick", only_row) == [["pick"]]


async def test_any_one_cell_finds_its_row_unless_two_rows_have_it(page):
    rows = ["2026-03-01/Rent/$1,100.00/Open/7", "2 hours ago/Rent deposit/$80.00/Open/8"]
    for cell in ("2026-03-01", "Rent", "$1,100.00", "7", "2 hours ago", "Open", "Gas"):
        wanted = Fingerprint(role="button", name="Delete", near=cell, attributes={"tag": "button", "twins": "2"})
        assert await matches(page, wanted, table(*rows)) == [row for row in rows if cell in row.split("/")]


async def test_a_name_that_was_set_finds_no_longer_one(page):
    wanted = Fingerprint(role="link", name="Rent", attributes={"tag": "a"})
    row = "<p><a href='/{0}' @>{0}</a></p>"

    assert await matches(page, wanted, listing(row, "Rent deposit", "Rent")) == ["Rent"]
    assert await matches(page, wanted, listing(row, "Rent deposit")) == []


async def test_a_record_is_found_in_a_long_list(page):
    names = [f"Trip {n}" for n in range(60)]
    before, *afters = (listing(ROWS["div"], *each) for each in (names, names[::-1], names[6:]))

    assert await outcomes(page, before, "#c5", *afters) == [["Trip 5"], []]


@pytest.mark.parametrize(("near", "expected"), [("2026-03-02", ["2026-03-02/Gas"]), ("2026-03-09", [])])
async def test_a_fingerprint_of_the_last_release_is_found_by_its_first_cell(page, near, expected):
    stored = Fingerprint(role="button", name="Delete", near=near, attributes={"tag": "button", "twins": "2"})

    assert await matches(page, stored, table("2026-03-01/Rent", "2026-03-02/Gas")) == expected


async def test_a_dated_row_s_document_is_another_each_month(page):
    names = []
    for day in ("2026-03-01", "2026-04-01"):
        await page.open(table(f"{day}/Hosting 2", control="<button @>Download</button>"))
        names.append(document_name("https://a.example/", (await page.tab.resolve(Target(css="#c0"))).fingerprint))

    assert names == ["a.example Download 2026-03-01", "a.example Download 2026-04-01"]


async def test_a_field_is_the_same_with_its_suggestions_open(page):
    form = "<form><label><input id=c0 data-is=payee placeholder=Payee>{}<button>m</button></label></form>"
    suggestions = "<ul role=listbox><li role=option>Corner shop</ul>"
    await page.open(form.format(suggestions))
    assert (await page.tab.resolve(Target(css="#c0"))).fingerprint.name == "Payee"


async def test_a_field_that_is_gone_is_not_taken_for_another_that_also_has_autocomplete_off(page):
    field = "<input id=c{0} data-is={1} placeholder={1} autocomplete=off>".format
    assert await outcomes(page, field(0, "Amount"), "#c0", field(1, "Payee")) == [[]]
