"""A value that the request named can be set on a later run, wherever the model used it; or it is no parameter at all."""

import re

import pytest

from openfang.core.errors import UserError
from tests.support.model import call
from tests.workflows.test_compiling import proposing, reading


class Tracker:
    def __init__(self, site):
        self.tickets = [("Slow search", "R&D"), ("Broken link", "Sales"), ("Old logo", "Sales"), ("No sound", "Care")]
        self.closed = []
        self.url = site.add("/", self._list)
        site.add("/ticket", self._ticket)

    def _list(self, request):
        teams = dict.fromkeys(team for _, team in self.tickets)
        links = " ".join(f'<a href="/?t={number}">{team}</a>' for number, team in enumerate(teams))
        wanted = [*teams][int(request.query["t"])] if "t" in request.query else request.query.get("team")
        rows = "".join(
            f'<tr><td>{title}<td>{team}<td><a href="/ticket?id={number}">Edit</a>'
            for number, (title, team) in enumerate(self.tickets)
            if wanted in (None, team)
        )
        return f"<p>{links}</p><table><tr><th>Title<th>Team<th>{rows}</table>"

    def _ticket(self, request):
        title = self.tickets[int(request.query["id"])][0]
        if request.method == "POST":
            self.closed.append(title)
        return f"<h1>{title}</h1><form method=post><button>Close</button></form>"


@pytest.fixture
def tracker(site):
    return Tracker(site)


def titles(**query):
    def last_table(asked):
        listed = re.findall(r'List (L[\d.]+) .*\n.*"Title":', asked["messages"][-1]["content"])
        return {"name": "found", "list": listed[-1], **query}

    return proposing(last_table, answer="Sales has: {{found.Title|list}}")


@pytest.mark.parametrize("way", ["a link", "an address", "a condition"])
async def test_a_named_filter_can_be_set_and_the_answer_follows(hand, learn, tracker, way):
    steps, query = {
        "a link": ([call("browser_click", selector="Sales")], {}),
        "an address": ([call("browser_navigate", url=f"{tracker.url}?team=Sales")], {}),
        "a condition": ([], {"where": ["Team = Sales"]}),
    }[way]
    answer = "Sales has: Broken link, Old logo"
    saved = await learn("List the tickets of the team Sales", *steps, answer, url=tracker.url, proposal=titles(**query))

    assert saved["parameters"] == {"team": "Sales"}
    assert (await hand.replay("job")).answer == answer
    assert (await hand.replay("job", team="R&D")).answer.replace("\\", "") == "R&D has: Slow search"


async def test_a_choice_that_the_page_lacks_is_not_replaced_by_the_recorded_one(hand, learn, tracker):
    click = call("browser_click", selector="Sales")
    await learn("List the tickets of the team Sales", click, "Sales has: Broken link, Old logo", url=tracker.url, proposal=titles())  # fmt: skip
    assert not (await hand.replay("job", team="Legal")).ok


async def test_a_condition_on_a_list_that_an_address_had_filtered_already_is_no_parameter(learn, tracker):
    opening = call("browser_navigate", url=f"{tracker.url}?t=1")
    proposal = titles(where=["Team = Sales"])
    saved = await learn(
        "List the tickets of the team Sales", opening, "Sales has: Broken link, Old logo", proposal=proposal
    )
    assert not saved.get("parameters")


def edit_of(title):
    def click(request):
        after_title = request["messages"][-1]["content"].partition(f"{title}")[2]
        return call("browser_click", selector=after_title.partition("[ref=")[2].partition("]")[0])

    return click


async def test_a_named_record_can_be_set(hand, learn, tracker):
    close = call("browser_click", selector="Close")
    await learn('Close the ticket "Old logo"', edit_of("Old logo"), close, "Closed.", url=tracker.url, proposal={})

    assert (await hand.replay("job", ticket="No sound")).ok
    assert not (await hand.replay("job", ticket="No")).ok
    assert tracker.closed == ["Old logo", "No sound"]


async def test_a_record_whose_own_address_is_opened_later_cannot_be_set(hand, learn, tracker):
    again, close = (
        call("browser_navigate", url=f"{tracker.url}ticket?id=2&tab=1"),
        call("browser_click", selector="Close"),
    )
    await learn(
        'Close the ticket "Old logo"', edit_of("Old logo"), again, close, "Closed.", url=tracker.url, proposal={}
    )
    with pytest.raises(UserError, match="no parameter"):
        await hand.replay("job", ticket="No sound")


async def test_a_bound_that_the_model_made_up_is_not_replayed(learn, tracker):
    opening = call("browser_navigate", url=f"{tracker.url}?team=Sales&q=hours%3E0")
    request = f"List the tickets of the team Sales at {tracker.url}"  # whose address has a 0
    saved = await learn(request, opening, "Sales has: Broken link, Old logo", proposal=titles())
    assert '"hours>0"' in saved["needs_model"]


async def test_a_reading_that_stands_for_one_record_fails_when_two_fit(hand, learn, tracker):
    one = reading("ticket", "Title", where=["Team = {{team}}"])
    uses, close = [{"step": 2, "new": "{{ticket.link}}"}], call("browser_click", selector="Close")
    proposal = proposing(one, uses=uses, parameters={"team": "Care"}, when_empty="{{team}} has none.")
    await learn(
        "Close the first ticket of Care", edit_of("No sound"), close, "Closed.", url=tracker.url, proposal=proposal
    )

    assert "2 rows fit" in (await hand.replay("job", team="Sales")).answer
    assert (await hand.replay("job", team="Legal")).answer == "Legal has none."
    assert tracker.closed == ["No sound"]
