"""A yes never ends a task for lack of a receipt, and a control that is no payment is asked about once."""

import pytest

from tests.support.ledger import bookkeeping
from tests.support.model import call
from tests.support.site import Response
from tests.support.till import CHECKOUT, PAY, SAVED_CARD, SCRIPT, THANKS, form

OPENER = """<h1>Gems</h1><button onclick="d.showModal()">Buy for $5.00</button>
<dialog id=d><label>Nickname <input></label><button onclick=d.close()>Close</button></dialog>"""
WALLET = """<h1>Wallet</h1><p>Balance $80.00</p><label>Amount to convert <input value=20></label>
<button onclick="send('/x9').then(() => note.textContent = {!r})">Convert</button><p id=note></p>"""
SEAT = "<h1>Seat 14C</h1><p>Extra legroom, $39.00</p><button onclick=\"send('/seat')\">Sit here</button>"


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("openfang.web.door.payment.QUIET_SECONDS", 0.3)


async def yes(hand, asked, **answer):
    return await hand.runtime.approvals.approve(asked.approval.id, "cli", hand.shell, **answer)


async def test_a_click_that_only_opens_a_form_pays_nothing_and_the_task_goes_on(hand, site):
    asked = await hand.run(f'Open {site.add("/", OPENER)} and click "Buy for $5.00" and click "Close"')

    answered = await yes(hand, asked)

    assert (answered.approval.state, answered.approval.idle_click) == ("failed", "opened_form")
    assert (answered.result.status, answered.result.trace[-1].arguments["selector"]) == ("done", "Close")
    assert "nothing was paid" in answered.result.answer
    assert not answered.result.submitted


async def test_after_a_click_that_does_nothing_a_model_goes_on_and_the_planner_says_so(hand, model, site):
    url = site.add("/", f"{CHECKOUT}<button>Place order</button>")
    planned = (await yes(hand, await hand.run(f'Open {url} and click "Place order"'))).result
    assert (planned.status, "nothing was paid" in planned.answer) == ("error", True)

    hand.use(model)
    model.script = [call("browser_click", selector="Place order"), "Could not: the button does nothing."]
    result = (await yes(hand, await hand.run("Buy it", url=url))).result
    assert "nothing was paid" in model.asked[-1]["messages"][-1]["content"]
    assert result.answer.endswith("the button does nothing.")


@pytest.mark.parametrize(
    ("note", "state"),
    [("You converted $20.00 to €18.40", "confirmed"), ("$20.00 was not converted", "unknown"), ("", "unknown")],
)
async def test_what_was_sent_and_is_shown_done_is_the_outcome(hand, site, note, state):
    site.add("/x9", "")
    asked = await hand.run(f'Open {site.add("/", SCRIPT + WALLET.format(note))} and click "Convert"')

    answered = await yes(hand, asked)

    assert (answered.approval.state, answered.result.ok) == (state, state == "confirmed")
    assert state == "unknown" or note in answered.result.answer


async def test_a_review_that_follows_is_no_receipt(hand, site):
    site.add("/x9", "<h1>Is this right?</h1><p>$20.00 to Bo</p><button>Confirm</button>")
    page = "<h1>Bo</h1>" + form("<label>Amount <input value=20></label><button>Send</button>")

    answered = await yes(hand, await hand.run(f'Open {site.add("/", page)} and click "Send"'))

    assert answered.approval.state != "confirmed" or answered.approval.kind == "checkout"


async def test_after_an_unknown_end_the_model_may_look_but_not_click_again(hand, model, site):
    site.add("/x9", Response("<h1>Something broke</h1>", 500))
    url, orders = site.add("/", CHECKOUT + PAY), site.add("/orders", "<h1>Orders</h1><p>None yet</p>")
    hand.use(model)
    pay = call("browser_click", selector="Place order")
    model.script = [pay, call("browser_navigate", url=orders), call("browser_navigate", url=url), pay, "It is bought."]

    result = (await yes(hand, await hand.run("Buy it", url=url))).result

    assert (len(site.received("/orders", "GET")), len(site.received("/x9"))) == (1, 1)
    assert "not clicked again" in result.trace[-1].error
    assert result.status == "error"
    assert result.answer.startswith("The shop answered with error 500. The order may have been placed.")


async def test_a_control_that_is_no_payment_is_not_asked_about_again_until_that_is_withdrawn(hand, site):
    request = bookkeeping(site)
    await yes(hand, await hand.run(request), not_a_payment=True)

    assert (await hand.run(request)).status == "done"
    assert len(site.received("/bills")) == 2

    (kept,) = await hand.store.exemptions.list()
    await hand.store.exemptions.withdraw(kept.id)
    assert (await hand.run(request)).status == "needs_human"


@pytest.mark.parametrize(
    "change",
    [
        lambda page: page + SAVED_CARD,
        lambda page: page + "<label>Recipient <input value=Bo></label>",
        lambda page: page.replace("/bills", "/api/placeOrder"),
        lambda page: page.replace("method: 'POST'", "method: 'POST', body: 'card=4111111111111111'"),
        lambda page: form(page.replace("onclick", "title"), action="/elsewhere"),
    ],
    ids=["a card", "a payee", "an order's operation", "a card number", "another target"],
)
async def test_the_answer_does_not_cover_a_page_that_has_begun_to_take_money(hand, site, change):
    request = bookkeeping(site)
    await yes(hand, await hand.run(request), not_a_payment=True)
    site.add("/bill", change(site.routes["/bill"]))

    assert (await hand.run(request)).status == "needs_human"
    assert sum(request.method == "POST" for request in site.requests) == 1


async def test_a_strong_sign_turns_the_answer_back_into_a_question_and_nothing_is_kept(hand, site):
    request = bookkeeping(site)
    site.add("/bill", site.routes["/bill"].replace("/bills", "/api/placeOrder"))

    answered = await yes(hand, await hand.run(request), not_a_payment=True)

    assert (answered.approval.state, answered.result.status) == ("stale", "needs_human")
    assert answered.result.approval.exemption is None
    assert (site.received("/api/placeOrder"), await hand.store.exemptions.list()) == ([], [])


async def test_over_a_cap_an_entry_can_be_called_no_payment_but_cannot_be_paid(hand, site):
    hand.configure("approvals.max_per_purchase", 10)
    request = bookkeeping(site)

    assert (await yes(hand, await hand.run(request))).approval.state == "failed"
    assert site.received("/bills") == []
    assert (await yes(hand, await hand.run(request), not_a_payment=True)).result.status == "done"


@pytest.mark.parametrize(
    "page",
    [
        "<form onsubmit=\"send('/message'); return false\"><label>Name <input value=Jo></label><button>Send</button></form>",
        "<label>Name <input value=Jo></label><button onclick=\"send('/message')\">Save</button>",
    ],
    ids=["a form", "fields with no form"],
)
async def test_a_form_that_a_script_sends_is_asked_about_where_submits_are(hand, site, page):
    hand.configure("approvals.ask_before", "submits")
    site.add("/message", "")
    label = "Send" if "Send" in page else "Save"

    asked = await hand.run(f'Open {site.add("/", SCRIPT + page)} and click "{label}"')
    assert (asked.approval.kind, site.received("/message")) == ("submit", [])

    assert (await yes(hand, asked)).result.status == "done"
    assert len(site.received("/message")) == 1


@pytest.mark.parametrize(("reading", "status"), [("Yes.", "needs_human"), ("No.", "done"), ("Perhaps", "done")])
async def test_a_model_reads_a_doubtful_control_once_and_sees_nothing_of_the_task(hand, model, site, reading, status):
    site.add("/seat", "")
    url = site.add("/", SCRIPT + SEAT)
    hand.use(model)

    def reply(request):
        if not request.get("tools"):
            return reading
        return "Done." if request["messages"][-1]["role"] == "tool" else call("browser_click", selector="Sit here")

    model.script = [reply]
    results = [await hand.run("Get me a seat for my birthday", url=url) for _ in range(2)]

    (question,) = [str(asked["messages"]) for asked in model.asked if not asked.get("tools")]
    assert "Extra legroom, $39.00" in question and "birthday" not in question
    assert [result.status for result in results] == [status] * 2


async def test_a_model_cannot_lower_a_verdict(hand, model, site):
    site.add("/x9", THANKS)
    hand.use(model)
    model.script = [call("browser_click", selector="Place order"), "No."]

    assert (await hand.run("Buy it", url=site.add("/", CHECKOUT + PAY))).status == "needs_human"
    assert len(model.asked) == 1
