"""Where money is named around a control that the rules let through, the model reads it once."""

import pytest

from tests.support.model import call
from tests.support.till import SCRIPT

PAGE = """<h1>Your table</h1><p>Visa •••• 1881</p><p>Walking away costs half: $35.00.</p>
<label>Reason <input value="my own words"></label><button onclick=charge()>Cancel table</button>"""


@pytest.fixture
def steps(hand, model, site):
    hand.use(model)
    url = site.add("/table", SCRIPT + PAGE)
    return [call("browser_navigate", url=url), call("browser_click", selector="Cancel table")]


async def test_its_yes_raises_the_verdict_and_it_sees_only_the_surroundings(hand, model, site, steps):
    model.script = [*steps, "Yes."]

    result = await hand.run("Drop my dinner plans")

    assert (result.approval.kind, site.received("/x9")) == ("payment", [])
    shown = str(model.asked[-1]["messages"])
    assert "$35.00" in shown and "my own words" not in shown and "dinner" not in shown
    assert not model.asked[-1].get("tools")


async def test_its_answer_is_kept(hand, model, site, steps):
    model.script = [*steps, "No.", "Dropped."]
    assert (await hand.run("Drop my dinner plans")).usage.model_calls == 4

    model.script = [*steps, "Dropped."]
    assert (await hand.run("Drop my dinner plans")).usage.model_calls == 3
    assert len(site.received("/x9")) == 2


async def test_it_cannot_lower_a_verdict(hand, model, site):
    hand.use(model)
    url = site.add("/table", SCRIPT + PAGE.replace("Cancel table", "Pay now"))
    model.script = [call("browser_navigate", url=url), call("browser_click", selector="Pay now"), "No."]

    result = await hand.run("Drop my dinner plans")

    assert (result.approval.kind, result.usage.model_calls) == ("payment", 2)


def test_a_direct_command_asks_a_model_that_the_user_has_named(cli, model, site):
    model.script = ["Yes."]
    cli("browse", "go", site.add("/table", SCRIPT + PAGE))

    clicked = cli("browse", "click", "Cancel table", env=model.env)

    assert (clicked.returncode, len(model.asked), site.received("/x9")) == (3, 1, [])
    cli("approvals", "reject", cli.json("approvals", "list")[0]["id"])


MAILBOX = "".join(
    f"<div class=mail><p>Message {n}: your balance was $3{n}.00 at the end of the last month</p></div>"
    for n in range(25)
)
RECORD = "<table><tr><td><a onclick=0>QU-28</a><td>Metro<td>28 Feb 2026<td>$14.00</table>"


@pytest.mark.parametrize(
    ("html", "control"),
    [
        (f"{PAGE}<nav><button>Reservations</button></nav>", "Reservations"),
        (f"{PAGE}<button>Past (3)</button>", "Past (3)"),
        (PAGE + RECORD, "QU-28"),
        (f"<section><p>Folders</p><button>Tidy</button></section>{MAILBOX}", "Tidy"),
    ],
    ids=["menu", "tab", "record", "mailbox"],
)
async def test_it_is_not_asked_about_a_way_to_another_view(hand, model, site, html, control):
    hand.use(model)
    model.script = [call("browser_click", selector=control), "Nothing is there."]
    result = await hand.run("What is there?", url=site.add("/", html))
    assert result.trace[0].ok and all(request.get("tools") for request in model.asked)
