"""A model proposes readings and loops, code proves them, and the data then changes."""

import datetime
import re

import pytest

from tests.support.model import call
from tests.support.site import Response

TODAY = datetime.date.today()
LAST_MONTH = TODAY.replace(day=1) - datetime.timedelta(1)


def list_with(column):
    """The id that the question gives the list with that column."""
    return lambda asked: re.search(rf'List (L[\d.]+) .*\n.*"{column}":', asked["messages"][-1]["content"])[1]


def reading(name, column, **query):
    return lambda asked: {"name": name, "list": list_with(column)(asked), **query}


def proposing(*readings, **rest):
    return lambda asked: {"readings": [each(asked) if callable(each) else each for each in readings], **rest}


class Books:
    """Bills, three to a page, each with a page of its own and a button that deletes it."""

    def __init__(self, site):
        self.bills = {
            "Rent": ("Ana", "1,100.00", LAST_MONTH),
            "Food": ("Ben", "322.95", TODAY),
            "Train": ("Ana", "64.20", TODAY),
        }
        self.notes = []
        self.url = site.add("/", self._list)
        site.add("/bill", lambda request: self._bill(request.query["what"]))
        site.add("/delete", self._delete)
        site.add("/note", self._note)

    def _list(self, request):
        page = int(request.query.get("page", 1))
        rows = "".join(
            f'<tr><td>{day}<td><a href="/bill?what={what}">{what}</a><td>{payer}<td>${amount}'
            f'<td><form method=post action=/delete><button name=what value="{what}">Delete</button></form>'
            for what, (payer, amount, day) in list(self.bills.items())[3 * page - 3 : 3 * page]
        )
        onward = f'<a href="/?page={page + 1}">Next</a>' if len(self.bills) > 3 * page else ""
        return f"<h1>Bills</h1><table><tr><th>When<th>What<th>Payer<th>Amount<th>{rows}</table>{onward}"

    def _bill(self, what):
        notes = "".join(f"<p>{note}" for about, note in self.notes if about == what)
        form = f'<input type=hidden name=what value="{what}"><label>Note <input name=note></label><button>Save</button>'
        return f"<h1>{what}</h1>{notes}<form method=post action=/note>{form}</form>"

    def _delete(self, request):
        del self.bills[request.form["what"]]
        return Response("", 303, {"Location": "/"})

    def _note(self, request):
        self.notes.append((request.form["what"], request.form["note"]))
        return Response("", 303, {"Location": f"/bill?what={request.form['what']}"})


@pytest.fixture
def books(site):
    return Books(site)


BIGGEST = reading("top", "Amount", sort="-Amount", top=1)


async def test_the_biggest_row_is_found_again_on_whichever_page(hand, model, books, learn):
    proposal = proposing(BIGGEST, answer="The biggest is {{top.What}}, at {{top.Amount}}.")
    await learn("Which is my biggest bill?", "Rent, at $1,100.00.", url=books.url, proposal=proposal)
    books.bills |= {"Refund": ("Ben", "-2,500.00", TODAY), "Car *new*": ("Ben", "1,964.20", TODAY)}

    result = await hand.replay("job")

    assert (result.answer, model.asked) == (r"The biggest is Car \*new\*, at $1,964.20.", [])
    assert result.data["values"] == {"top.What": "Car *new*", "top.Amount": "$1,964.20"}


async def test_a_sum_over_this_month_takes_a_parameter(hand, books, learn):
    mine = reading("bills", "Amount", where=["Payer = {{payer}}", "When in this month"])
    answer = "{{payer}} paid {{bills.Amount|sum}} in {{bills|count}} bills."
    proposal = proposing(mine, answer=answer, parameters={"payer": "Ana"})
    await learn("What did Ana pay this month?", "One bill, of $64.20.", url=books.url, proposal=proposal)
    books.bills |= {"Bus": ("Ana", "5.80", TODAY), "Gas": ("Ana", "9.00", LAST_MONTH)}

    assert (await hand.replay("job")).answer == "Ana paid $70.00 in 2 bills."
    assert (await hand.replay("job", payer="Ben")).answer == "Ben paid $322.95 in 1 bills."


@pytest.mark.parametrize(
    "proposal",
    [
        proposing(reading("top", "Amount", sort="Amount", top=1), answer="It is {{top.What}}."),
        proposing(reading("top", "Amount", where=["What = Rent"]), answer="It is {{top.What}}."),
        proposing(BIGGEST, answer="It is Rent, at {{top.Amount}}."),
        proposing(BIGGEST, answer="Yes, {{top.What}}."),
        {"answer": "Rent."},
        {"readings": "all of them"},
    ],
)
async def test_a_proposal_that_does_not_hold_leaves_the_answer_to_a_model(books, learn, proposal):
    saved = await learn("Which is my biggest bill?", "Rent, at $1,100.00.", url=books.url, proposal=proposal)
    assert saved["result"]["judge"] and "answer" not in saved["result"]


NOTE = [call("browser_click", selector="Rent"), call("browser_type", selector="Note", text="Check this", submit=True)]


async def test_a_chore_follows_the_winner_and_says_what_it_sent(hand, books, learn):
    proposal = proposing(BIGGEST, uses=[{"step": 2, "new": "{{top.What}}"}])
    await learn('Add the note "Check this" to my biggest bill', *NOTE, "Added.", url=books.url, proposal=proposal)
    books.bills["Car"] = ("Ben", "9,000.00", TODAY)

    result = await hand.replay("job")

    assert books.notes == [("Rent", "Check this"), ("Car", "Check this")]
    assert result.submitted and "The site took" in result.answer


async def test_a_choice_that_no_reading_makes_needs_a_model_on_each_run(hand, model, books, learn):
    saved = await learn('Add the note "Check this" to my biggest bill', *NOTE, "Added.", url=books.url, proposal={})
    assert 'chose "Rent"' in saved["needs_model"]
    books.bills = {"Car": ("Ben", "9,000.00", TODAY)} | books.bills

    model.script = [call("browser_click", selector="Car"), NOTE[1], "Added."]
    assert (await hand.replay("job")).ok
    hand.use(type("NoModel", (), {"env": {"OPENFANG_MODEL": "builtin"}}))
    refused = await hand.replay("job")

    assert not refused.ok and "needs a model" in refused.answer
    assert [what for what, _ in books.notes] == ["Rent", "Car"]


async def test_a_loop_acts_on_every_row_that_fits_and_on_no_other(hand, books, learn):
    clicks = [call("browser_click", selector=f'button[value="{what}"]') for what in ("Rent", "Train")]
    proposal = proposing(
        reading("anas", "Payer", where=["Payer = Ana"]),
        loop={"over": "anas", "steps": [2], "drop": [3]},
        uses=[{"step": 2, "new": "{{item.What}}"}],
    )
    await learn("Delete all bills that Ana paid", clicks, "Deleted both.", url=books.url, proposal=proposal)
    for what, payer in {"Tea": "Ana", "Oil": "Ben", "Gas": "Ben", "Map": "Ben", "Bus": "Ana"}.items():
        books.bills[what] = (payer, "5.00", TODAY)

    assert (await hand.replay("job")).ok
    assert list(books.bills) == ["Food", "Oil", "Gas", "Map"]
    assert (await hand.replay("job")).answer == "No row fits, so there was nothing to do."


async def test_a_value_passes_from_one_site_to_another_and_cannot_name_a_secret(hand, site, books, learn):
    shown = {"code": "AB-4711"}
    meter = site.add("/meter", lambda _: f"<h1>Meter</h1><p>Reading code: {shown['code']}</p>")
    steps = [
        call("browser_navigate", url=f"{site.other_origin}/bill?what=Food"),
        call("browser_type", selector="Note", text="Code AB-4711", submit=True),
    ]
    proposal = proposing(
        {"name": "code", "page": 1, "label": "Reading code"}, uses=[{"step": 3, "old": "AB-4711", "new": "{{code}}"}]
    )
    await learn("Copy the code into a note on Food", *steps, "Saved.", url=meter, proposal=proposal)

    shown["code"] = "CD-12"
    assert (await hand.replay("job")).ok
    shown["code"] = ""
    assert "is blank" in (await hand.replay("job")).answer
    assert [note for _, note in books.notes] == ["Code AB-4711", "Code CD-12"]


async def test_a_model_reads_a_list_over_its_pages_and_exports_it(hand, model, books):
    books.bills |= {"=cmd": ("Ana", "5.00", TODAY)}
    hand.use(model)
    reading = call("read_rows", columns=["What", "Amount"], where=["Payer = Ana"], save_as="ana.csv")
    model.script = [reading, "They come to $1,169.20."]

    result = await hand.run("What do Ana's bills come to?", url=books.url)

    assert (result.ok, result.warnings, result.url) == (True, [], f"{books.url}")
    assert "3 rows; sum of Amount: $1169.20" in model.asked[-1]["messages"][-1]["content"]
    exported = (hand.home.workspace / "ana.csv").read_text("utf-8-sig")
    assert exported == 'What,Amount\nRent,"$1,100.00"\nTrain,$64.20\n\'=cmd,$5.00\n'


async def test_words_of_an_answer_are_read_again(hand, site, learn):
    page = "<h1>Status</h1><p>Backup: {}</p><p>Open tickets: 3</p>".format
    request = "Give me the backup state and the number of open tickets"
    await learn(request, "The backup is OK, and 3 tickets are open.", url=site.add("/", page("OK")))
    site.add("/", page("FAILED"))

    assert (await hand.replay("job")).data["values"] == {"Backup": "FAILED", "Open tickets": "3"}


@pytest.mark.parametrize("value", ["<div></div>", ""])
async def test_a_blank_value_is_not_its_neighbour(hand, site, learn, value):
    page = "<h1>Accounts</h1><div>Checking</div>{}<div>Savings</div><div>900.00</div>".format
    await learn("What is in Checking", "Checking holds 787.15.", url=site.add("/", page("<div>787.15</div>")))
    site.add("/", page(value))

    assert (await hand.replay("job")).status == "error"


async def test_this_month_is_not_frozen_in_an_address(site, learn):
    site.add("/report", "<h1>Report</h1><p>Spent: 40.00</p>")
    opening = call("browser_navigate", url=f"{site.url}/report?time={TODAY:%Y-%m}")

    saved = await learn("What have I spent this month?", opening, "You spent 40.00.")

    assert saved["steps"][0]["url"] == f"{site.url}/report?time={{{{this month|%Y-%m}}}}"


async def test_a_question_is_read_again_though_the_page_saves_what_is_open(hand, site, learn):
    site.add("/open", {})
    show = "fetch('/open', {method: 'PUT'}); o.textContent = 'On call: %s'"
    page = f'<a href="#office" onclick="{show}">Office</a><p id=o>'
    answer = call("finish", outcome="answered", answer="Marta.")
    await learn("Who is on call?", call("browser_click", selector="Office"), answer, url=site.add("/", page % "Marta"))
    site.add("/", page % "Jonas")

    assert (await hand.replay("job")).answer == "- On call: Jonas"


async def test_a_proposal_that_reads_a_cell_which_its_row_lacks_is_refused(site, learn):
    rows = "<li><b class=name>Labels</b><i class=tag>bug</i><li><b class=name>Owner</b><i class=person>Ana</i>"
    proposal = proposing(reading("row", "name", where=["name = Owner"]), answer="It is {{row.tag}}.")

    saved = await learn("Who has it?", "Ana has it.", url=site.add("/", f"<ul>{rows}</ul>"), proposal=proposal)

    assert saved["result"]["judge"] and "shows no tag" in saved["result"]["why"]


async def test_words_that_the_request_quotes_choose_no_record(books, learn):
    steps = [
        call("browser_click", selector="Food"),
        call("browser_type", selector="Note", text="Last one", submit=True),
    ]
    saved = await learn('Note "Last one" on that bill of Ben', *steps, "Added.", url=books.url, proposal={})
    assert "needs_model" not in saved


async def test_a_sign_in_is_made_only_when_asked_for_and_may_lead_anywhere(hand, site, learn):
    signed_in = set()
    form = "<form method=post><label>Name <input name=u></label><label>Password <input type=password name=p></label><button>Sign in</button></form>"
    landing = ["/points"]

    def login(request):
        if request.method == "GET":
            return form
        signed_in.add("ada")
        return Response("", 303, {"Location": landing[0]})

    site.add("/login", login)
    site.add("/home", "<p>Welcome</p>")
    points = "<p>Points: 250</p><a href=/home>Login page is slow today</a>"
    site.add("/points", lambda _: points if signed_in else Response("", 302, {"Location": "/login"}))
    steps = [
        call("browser_navigate", url=f"{site.url}/points"),
        call("log_in", username="ada", password="{{vault:password-1}}"),
    ]
    await learn(f"My password is tulip-Otter-93. How many points do I have on {site.url}?", *steps, "250 points.")

    assert (await hand.replay("job")).answer == "- Points: 250"
    signed_in.clear()
    landing[0] = "/home"
    assert (await hand.replay("job")).answer == "- Points: 250"
    assert len(site.received("/login")) == 2


async def test_a_notice_in_the_place_of_a_lists_rows_is_not_counted(hand, site, learn):
    page = "<h1>Tickets</h1><ul id=all>{}</ul>".format
    rows = "".join(f"<li><b class=title>{title}</b>" for title in ("Login", "Print"))
    proposal = proposing(reading("all", "title"), answer="{{all|count}} tickets.")
    await learn("How many tickets?", "2 tickets.", url=site.add("/", page(rows)), proposal=proposal)

    site.add("/", page(""))
    assert (await hand.replay("job")).answer == "0 tickets."
    site.add("/", page("<li>No results"))
    assert not (await hand.replay("job")).ok
