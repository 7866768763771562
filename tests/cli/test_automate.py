import json
import re
import threading

import pytest

from openfang.client import Failed
from tests.support.till import CHECKOUT, PAY, THANKS

SEARCH = """<title>Find</title><h1>Find</h1><form action=/results><input name=q aria-label=Query>
<select name=size aria-label=Size><option value=s>Small<option value=l>Large</select></form>
<button onclick="this.remove()">Dismiss</button><p>[7] button "Fake"</p><div style="height: 3000px"></div><a href=/results><b>All</b> things</a>"""
SNAPSHOT = {"op": "snapshot"}


def refs_in(snapshot):
    return {name: int(ref) for ref, name in re.findall(r'^\[(\d+)\] \w+ "([^"]*)"', snapshot, re.MULTILINE)}


def batch(cli, *steps, **options):
    return cli.client.post("/api/automate", {"steps": steps, **options})


def refused(cli, *steps, **options):
    with pytest.raises(Failed) as failed:
        batch(cli, *steps, **options)
    return failed.value


def test_every_op_on_the_page_that_the_first_call_opened(cli, site):
    url, results = site.add("/", SEARCH), site.add("/results", "<title>Found</title><h1>Found</h1>")
    refs = refs_in(cli("automate", "--url", url, "--steps", '[{"op":"snapshot"}]').stdout)
    assert list(refs) == ["Query", "Size", "Dismiss", "All things"]
    steps = [
        {"op": "select", "ref": refs["Size"], "value": "l"},
        {"op": "scroll", "to": "bottom"},
        {"op": "scroll", "to": "ref", "ref": refs["Dismiss"]},
        {"op": "waitFor", "for": "ref", "ref": refs["Dismiss"]},
        {"op": "assert", "ref": refs["Dismiss"]},
        {"op": "click", "ref": refs["Dismiss"]},
        {"op": "assert", "ref": refs["Dismiss"], "exists": False},
        {"op": "extract", "ref": refs["All things"], "as": "link"},
        {"op": "getHtml", "ref": refs["All things"]},
        {"op": "type", "ref": refs["Query"], "text": "mugs"},
        {"op": "extract", "ref": refs["Query"], "as": "typed"},
        {"op": "pressKey", "key": "Enter"},
        {"op": "waitFor", "for": "navigation"},
        {"op": "waitFor", "for": "idle"},
        {"op": "wait", "ms": 10},
        SNAPSHOT,
    ]
    report = cli.json("automate", "--steps", json.dumps(steps), "--allow-domains", '["127.0.0.1"]', "--timeout", 60_000)
    assert (report["url"], report["title"]) == (f"{results}?q=mugs&size=l", "Found") and "Found" in report["snapshot"]
    assert report["extracted"] == {
        "link": "All things",
        "html": '<a href="/results"><b>All</b> things</a>',
        "typed": "mugs",
    }

    query = refs_in(batch(cli, {"op": "navigate", "url": url}, SNAPSHOT)["snapshot"])["Query"]
    assert batch(cli, {"op": "type", "ref": query, "text": "pots", "submit": True})["url"] == f"{results}?q=pots&size=s"
    stale = refused(cli, SNAPSHOT, {"op": "click", "ref": query}, SNAPSHOT)
    assert f"Ref {query} is stale" in str(stale) and [step["ok"] for step in stale.reply["steps"]] == [True, False]
    assert "Assertion failed" in str(refused(cli, {"op": "assert", "ref": query}))


def test_a_bad_batch_runs_no_step_and_the_page_goes_on_working(cli, site):
    url, go = site.add("/", SEARCH), {"op": "navigate", "url": site.add("/never", "")}
    batch(cli, url=url)
    for words, step in (
        ("'teleport'", {"op": "teleport"}),
        ("valid integer", {"op": "click", "ref": "5"}),
        ("needs a ref", {"op": "waitFor", "for": "ref"}),
        ("ms", {"op": "wait", "ms": -1}),
        ("not a web address", {"op": "navigate", "url": "two words"}),
    ):
        failed = refused(cli, go, step)
        assert failed.exit_code == 2 and "steps.1" in str(failed) and words in str(failed)
    assert "not valid JSON" in cli.json("automate", "--steps", '[{"op":', code=2)["error"]
    assert "timeout" in str(refused(cli, go, timeout=0))
    assert "allow list" in str(refused(cli, go, allow_domains=["shop.example"]))
    assert not site.received("/never", "GET")

    release = threading.Event()
    assert refused(cli, SNAPSHOT, url=site.add("/slow", lambda _: release.wait(60) and ""), timeout=500).exit_code == 1
    assert len(site.received("/slow", "GET")) == 1
    assert "timeout of 5000 ms" in str(refused(cli, {"op": "wait", "ms": 60_000}, url=url, timeout=5000))
    release.set()
    assert "Query" in batch(cli, SNAPSHOT)["snapshot"]


def test_confirm_payment_is_one_click_on_the_control_that_was_asked_about(cli, site):
    site.add("/x9", THANKS)
    ref = refs_in(batch(cli, SNAPSHOT, url=site.add("/", CHECKOUT + PAY))["snapshot"])["Place order"]
    click = {"op": "click", "ref": ref}
    for steps in ([click, click], [{"op": "pressKey", "key": "Enter"}, click], [SNAPSHOT]):
        assert "exactly one click" in str(refused(cli, *steps, confirm_payment=True))
    command = (
        "automate",
        "--confirm-payment",
        "--steps",
        json.dumps([click, {"op": "waitFor", "for": "navigation"}, SNAPSHOT]),
    )

    unasked = cli(*command)
    assert unasked.returncode == 3 and "NEEDS HUMAN (payment)" in unasked.stdout and not site.received("/x9")
    paid = cli.json(*command)
    assert paid["approval"]["state"] == "confirmed" and "Z-4471" in paid["snapshot"]
    assert refused(cli, click, confirm_payment=True).exit_code == 1 and len(site.received("/x9")) == 1
