"""A model's answer is held against the task's journal."""

import pytest

from openfang.core.conversation import Reply
from openfang.core.errors import UserError
from openfang.core.snapshot import RecordList, Snapshot
from openfang.web.evidence.claims import claim_of
from openfang.web.evidence.figures import figures_not_in
from tests.support.model import call, stream
from tests.support.site import Response

FORM = """<label>Entry <input id=t></label>
<button onclick="fetch('%s', {method: 'POST', body: t.value})">Add entry</button>"""
ADD = [call("browser_type", selector="Entry", text="Monday"), call("browser_click", selector="Add entry")]


@pytest.mark.parametrize(
    ("request_", "answer", "claim"),
    [
        ("What is my balance?", "I could not find it.", "failed"),
        ("Wie hoch ist die Rechnung?", "Ich konnte die Rechnung nicht finden.", "failed"),
        ("Quel est mon solde ?", "Je n'ai pas pu le trouver.", "failed"),
        ("残高は?", "残高は見つかりませんでした。", "failed"),
        ("How is the backup?", "It failed last night. I could not have said so yesterday.", "answered"),
        ("Go to the desk and open a ticket about the printer", "Ticket 4711 is yours.", "changed"),
        ("Could you add Monday?", "Done.", "changed"),
        ("Bitte den Eintrag Montag hinzufügen", "Erledigt.", "changed"),
        ("Deal with the printer", "I created ticket 4711.", "changed"),
        ("Add Monday unless it is there", "It is already there.", "answered"),
        ("Download the invoice", "There is no invoice on this page.", "failed"),
        ("Close all late tickets", "There are no late tickets.", "answered"),
        ("How much do Ana and Mark owe?", "12.00", "answered"),
        ("Tell me what Ana and Mark owe", "12.00", "answered"),
        ("Log in and add up my bills", "12.00", "answered"),
        ("When was the bill made?", "Created on Monday.", "answered"),
    ],
)
def test_a_plain_answer_is_read_for_what_it_claims(request_, answer, claim):
    assert claim_of(Reply(text=answer), request_) == claim


BILLS = [("2026-11-03", "Ana", "1,100.00"), ("2026-12-05", "Ben", "322.95"), ("2026-12-14", "Ana", "64.20")]
PAGE = Snapshot(
    lines=[cell for bill in BILLS for cell in bill] + ["Closes at 17:30"],
    lists=[
        RecordList(
            key="table",
            columns=["When", "Who", "Sum"],
            rows=[dict(zip(["When", "Who", "Sum"], bill, strict=True)) for bill in BILLS],
        )
    ],
)


@pytest.mark.parametrize(
    ("answer", "unsupported"),
    [
        ("The 3 bills come to $1,487.15, or 495.72 on average.", []),
        ("Ana zahlte 1.164,20 €, zuletzt am 14. Dezember 2026.", []),
        ("December: 387.15. It closes at 5:30 pm, see https://a.example/99812.", []),
        ("1. Ana, 1100\n2. Ben, about 323, which is 22% of 1,487.15", []),
        ("Your balance is $539.27.", ["539.27"]),
        ("There are 41 bills; the last is of 15 December 2026, at 18:30.", ["15 December 2026", "18:30", "41"]),
    ],
)
def test_a_figure_is_on_a_page_or_follows_from_one(answer, unsupported):
    assert figures_not_in(answer, "My bills?", [], [PAGE]) == unsupported


@pytest.fixture
def run(hand, model):
    async def run(request, *script, **options):
        hand.use(model)
        model.script = list(script)
        return await hand.run(request, **options)

    return run


async def test_a_claimed_write_is_sent_back_once_and_then_fails(run, model, site):
    claim = call("finish", outcome="changed", answer="Biljett 4711 är skapad.")

    result = await run("Skapa en biljett", claim, url=site.add("/", FORM % "/save"))

    assert (result.status, len(model.asked)) == ("error", 2) and "Nothing was sent" in result.answer


async def test_a_model_that_is_sent_back_may_do_what_is_missing(run, site):
    site.add("/save", {})
    result = await run("Add the entry Monday", "Added.", ADD, "Added.", url=site.add("/", FORM % "/save"))
    assert (result.ok, result.submitted, result.warnings) == (True, True, [])


async def test_a_refused_write_is_shown_to_the_model_and_is_no_success(run, model, site):
    site.add("/save", Response("", 500))

    result = await run("Add the entry Monday", ADD, "Added.", url=site.add("/", FORM % "/save"))

    assert "HTTP 500" in model.asked[1]["messages"][-1]["content"]
    assert (result.ok, result.submitted, len(site.received("/save"))) == (False, True, 1)


async def test_a_figure_with_no_evidence_is_quoted_and_not_learned(run, hand, site):
    result = await run("What is my balance?", "It is $539.27.", url=site.add("/", "<p>Balance: $14.27</p>"))

    assert [(warning.code, "539.27" in warning.message) for warning in result.warnings] == [("unverified", True)]
    with pytest.raises(UserError, match="not borne out"):
        await hand.save("balance")


async def test_a_typed_failure_needs_no_known_language(run, site):
    failure = call("finish", outcome="failed", answer="Laskua ei löytynyt.")
    result = await run("Etsi lasku", failure, url=site.add("/", "<p>Tyhjä</p>"))
    assert (result.status, result.answer) == ("error", "Laskua ei löytynyt.")


async def test_an_answer_that_was_cut_off_is_no_success(run, site):
    cut_off = stream([{"role": "assistant", "content": "The bills are rent, food and"}], finish="length")
    result = await run("List my bills", cut_off, url=site.add("/", "<p>Bills</p>"))
    assert not result.ok and "cut off" in result.answer


@pytest.mark.parametrize(
    ("address", "body", "submitted"),
    [
        ("{other}/entries", "t.value", True),
        ("/log", "t.value", True),
        ("/graphql", "JSON.stringify({query: 'mutation { addEntry { id } }'})", True),
        ("/graphql", "JSON.stringify({query: '{ entries { id } }'})", False),
        ("/analytics/collect", "'event=click'", False),
        ("/entries", "'preview=1&text=' + t.value", False),
        ("/entries", "'preview=0&text=' + t.value", True),
        ("/api/search", "t.value", False),
        ("/api/login", "t.value", False),
    ],
)
async def test_sent_comes_from_the_network(run, site, address, body, submitted):
    address = address.format(other=site.other_origin)
    site.add(address.removeprefix(site.other_origin), Response("{}", headers={"Access-Control-Allow-Origin": "*"}))
    page = site.add("/", (FORM % address).replace("t.value", body))

    assert (await run("Try it", ADD, "Tried.", url=page)).submitted is submitted


async def test_a_comment_in_a_form_that_a_script_sends_is_no_search(run, site):
    site.add("/comments", {})
    send = "event.preventDefault(); fetch('/comments', {method: 'POST', body: t.value})"
    page = site.add(
        "/", f'<form onsubmit="{send}"><label>Entry <textarea id=t></textarea></label><button>Add entry</button>'
    )

    assert (await run("Try it", ADD, "Tried.", url=page)).submitted
