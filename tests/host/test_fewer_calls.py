"""What lets a model do a task in fewer and smaller requests."""

import json

import pytest

from tests.support.model import call

INBOX = """<h1>Inbox</h1><div id=list></div><p id=said></p><script>
    let mails = [['Ana', 'Draft'], ['Bo', 'Draft'], ['Ana', 'Sent'], ['Anatol', 'Draft'], ['Ana', 'Draft 2']];
    const draw = () => list.innerHTML = mails.map((mail, at) => `<div class=mail><p>${mail[0]}</p><p>${mail[1]}</p>
      <button onclick="archive(${at})">Archive</button></div>`).join('');
    async function archive(at) {
      await fetch('/archive', {method: 'POST', body: mails.splice(at, 1).join()});
      said.textContent = 'Moved to the archive'; draw();
    }
    draw()</script>"""
ARCHIVE_BO = call("browser_click", selector="Archive", row="Bo")


@pytest.fixture
def inbox(hand, model, site):
    hand.use(model)
    site.add("/archive", "ok")
    return site.add("/inbox", INBOX)


def archived(site):
    return [request.body.decode() for request in site.received("/archive")]


def offered(request):
    return [tool["function"]["name"] for tool in request["tools"]]


async def test_one_call_clicks_in_each_row_that_matches(hand, model, site, inbox):
    model.script = [call("browser_click", selector="Archive", row="Ana | Draft", each=True), "Archived them."]
    assert (await hand.run("Archive the drafts of Ana", url=inbox)).ok
    assert archived(site) == ["Ana,Draft", "Ana,Draft 2"]
    assert "Clicked in 2 of 2 rows" in model.asked[-1]["messages"][-1]["content"]


async def test_without_each_several_rows_are_an_error(hand, model, site, inbox):
    model.script = [call("browser_click", selector="Archive", row="Ana"), "I could not tell which."]
    result = await hand.run("Archive the mail of Ana", url=inbox)
    assert "3 rows match" in result.trace[0].error and not archived(site)


async def test_each_of_those_clicks_passes_the_gate(hand, model, site):
    hand.use(model)
    bill = "<div class=bill><p>%s</p><p>$40.00</p><button onclick=\"fetch('/x9', {method: 'POST'})\">Pay now</button></div>"
    url = site.add("/bills", "<h1>Bills</h1><p>Visa •••• 1881</p>" + bill % "Water due" + bill % "Power due")
    model.script = [call("browser_click", selector="Pay now", row="due", each=True), "Paid."]
    result = await hand.run("Pay my bills", url=url)
    assert (result.status, result.approval.kind, site.received("/x9")) == ("needs_human", "payment", [])


async def test_a_finish_that_comes_with_calls_stands_if_the_page_shows_what_it_expects(hand, model, inbox):
    model.script = [
        [ARCHIVE_BO, call("finish", outcome="changed", answer="Archived it.", shows="moved to the archive")]
    ]
    result = await hand.run("Archive the mail of Bo", url=inbox)
    assert (result.status, result.answer, result.usage.model_calls) == ("done", "Archived it.", 1)


@pytest.mark.parametrize(
    ("first", "ending"),
    [
        (ARCHIVE_BO, {"outcome": "changed", "shows": "Deleted"}),
        (ARCHIVE_BO, {"outcome": "changed", "shows": "Bo"}),
        (ARCHIVE_BO, {"outcome": "changed"}),
        (ARCHIVE_BO, {"outcome": "answered", "shows": "archive"}),
        (call("browser_click", selector="Nowhere"), {"outcome": "changed", "shows": "Nowhere"}),
        (call("browser_read_page"), {"outcome": "changed", "shows": "Inbox"}),
    ],
    ids=["other words", "words that went", "no words", "a question", "a failed call", "no write"],
)
async def test_any_other_finish_with_calls_gives_the_model_another_turn(hand, model, inbox, first, ending):
    model.script = [
        [first, call("finish", answer="Too soon.", **ending)],
        call("finish", outcome="failed", answer="No."),
    ]
    result = await hand.run("Archive the mail of Bo", url=inbox)
    assert (result.answer, result.usage.model_calls) == ("No.", 2)


async def test_tools_are_offered_by_request_and_page_and_stay_the_same(hand, model, site, inbox):
    shop = site.add("/shop", "<h1>Mug</h1><button>Add to cart</button>")
    model.script = [call("browser_navigate", url=shop), "It is a mug."]
    await hand.run("What is there?", url=inbox)
    model.script = ["It is a mug."]
    await hand.run("What is there every morning?", url=shop)

    in_inbox, later, in_shop = model.asked
    assert in_inbox["tools"] == later["tools"]
    assert {"add_to_cart", "schedule_create"} <= set(offered(in_shop)) - set(offered(in_inbox))


async def test_a_tool_that_is_not_offered_is_explained_and_run(hand, model, inbox):
    used = {"name": "file_write", "arguments": {"path": "a.txt", "content": "one"}}
    through = {"name": "other_tool", "arguments": json.dumps(used)}
    explain = {"name": "other_tool", "arguments": '{"name": "file_write"}'}
    model.script = [explain, through, call("file_read", path="a.txt"), "It says one."]

    result = await hand.run("What is there?", url=inbox)

    assert [(step.tool, step.ok) for step in result.trace] == [
        ("other_tool", True),
        ("file_write", True),
        ("file_read", True),
    ]
    *_, explained, sent, _, _, read = model.asked[-1]["messages"]
    assert '"content"' in explained["content"] and "one" in read["content"]
    assert sent["tool_calls"][0]["function"] == through and "file_write" not in offered(model.asked[0])


async def test_a_view_that_a_reply_only_passes_keeps_its_words_and_loses_its_refs(hand, model, site, inbox):
    other = site.add("/other", "<button>Later</button>")
    model.script = [[call("browser_navigate", url=inbox), call("browser_navigate", url=other)], "Seen."]
    await hand.run("Look at both")
    passed, last = (message["content"] for message in model.asked[-1]["messages"][-2:])
    assert "Anatol" in passed and "[ref=" not in passed and "[ref=" in last


async def test_each_goes_on_when_a_click_changes_the_pages_title(hand, model, site, inbox):
    url = site.add(
        "/titled", INBOX.replace("draw();", "document.querySelector('h1').textContent = 'After ' + mails; draw();")
    )
    model.script = [call("browser_click", selector="Archive", row="Ana", each=True), "Archived them."]
    await hand.run("Archive the mails of Ana", url=url)
    assert archived(site) == ["Ana,Draft", "Ana,Sent", "Ana,Draft 2"]


async def test_what_typing_changed_is_told_though_enter_changed_nothing(hand, model, site, inbox):
    url = site.add("/search", "<input aria-label=Find oninput=\"found.textContent = 'One hit'\"><p id=found>")
    model.script = [call("browser_type", selector="Find", text="tea", submit=True), "One hit."]
    await hand.run("Is there tea?", url=url)
    assert "One hit" in model.asked[-1]["messages"][-1]["content"]


@pytest.mark.parametrize(("option", "chosen"), [("small", [b"Small"]), ("Delete", [])])
async def test_typing_picks_from_a_drop_down_that_has_no_role(hand, model, site, inbox, option, chosen):
    html = """<script>const pick = (el) => fetch('/archive', {method: 'POST', body: el.textContent})</script>
        <button onclick=pick(this)>Delete</button><div class=dropdown><div onclick="list.hidden = false">Large</div>
        <div id=list hidden style="position:absolute"><p onclick=pick(this)>Small</p><p onclick=pick(this)>Tiny</p></div></div>"""
    model.script = [call("browser_type", selector="Large", text=option), "Looked."]
    await hand.run("Which size?", url=site.add("/sizes", html))
    assert [request.body for request in site.received("/archive")] == chosen


async def test_a_change_whose_answer_admits_a_missing_part_is_sent_back(hand, model, inbox):
    answer = "Archived the mail of Bo. I could not star it."
    model.script = [ARCHIVE_BO, *(call("finish", outcome=outcome, answer=answer) for outcome in ("changed", "failed"))]
    assert (await hand.run("Archive and star the mail of Bo", url=inbox)).status == "error"


@pytest.mark.parametrize(("row", "expected"), [("Bo", ["Bo,Draft"]), ("Ana", [])])
async def test_a_row_is_found_when_it_is_the_only_one(hand, model, site, inbox, row, expected):
    url = site.add("/one", INBOX.replace("draw()</script>", "mails = [mails[1]]; draw()</script>"))
    model.script = [call("browser_click", selector="Archive", row=row), "Looked."]
    await hand.run("What is there?", url=url)
    assert archived(site) == expected
