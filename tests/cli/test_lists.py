"""A list that is cut says so, and --limit gives the rest."""

import json

import pytest

from openfang.core.data import now
from openfang.core.schedules import Notice
from openfang.host.store import Store
from openfang.host.store.knowledge import Graph, PriceSeen, Relation
from tests.support.browsers import LIGHT_BROWSER
from tests.support.cli import Cli


@pytest.fixture(scope="module")
async def filled(tmp_path_factory):
    """A home with 51 notices, and three of everything else."""
    with Cli(tmp_path_factory.mktemp("lists"), browser=LIGHT_BROWSER) as cli:
        async with await Store.open(None, cli.home) as store:
            for number in range(51):
                await store.inbox.add(Notice(kind="news", title=f"News {number}", body="", created_at=now()))
            for number in range(3):
                await store.memory.set("browser", f"mug {number}", "blue", "user")
                seen = PriceSeen(product="Mug", shop="a", url="", price=9 - number, currency="USD", origin="test")
                sold = Relation(source="Mug", relation="sold_by", target=f"Shop {number}", origin="test")
                await store.knowledge.add(Graph(relations=[sold], prices=[seen]))
        schedule = cli.json("cron", "create", "browser", "0 3 29 2 *", "List my schedules")["id"]
        for _ in range(3):
            cli("cron", "run", schedule)
        cli.schedule = schedule
        yield cli


def listing(cli, *words):
    done = cli(*words, "--json")
    return len(json.loads(done.stdout)), "There are more" in done.stderr


@pytest.mark.parametrize(
    "command",
    ["tasks list", "cron runs {}", "memory search browser blue", "knowledge query", "knowledge history Mug"],
)
def test_a_list_says_when_it_is_cut(filled, command):
    words = command.format(filled.schedule).split()

    assert listing(filled, *words, "--limit", 2) == (2, True)
    assert listing(filled, *words, "--limit", 3) == (3, False)


def test_notices_beyond_the_limit_stay_unread(filled):
    assert listing(filled, "inbox") == (50, True)

    assert filled.json("inbox", "--unread")[-1]["title"] == "News 0"
    assert filled.json("inbox", "--unread") == []
