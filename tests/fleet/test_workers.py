import asyncio
import threading

import httpx
import psutil
import pytest
import sqlalchemy as sa

from openfang.client import Client, Failed
from openfang.core.approvals import Exemption
from openfang.host.fleet.orders import NOTE
from openfang.host.store import Store
from tests.support.browsers import LIGHT_BROWSER
from tests.support.cli import Cli
from tests.support.fleet import Fleet
from tests.support.ledger import SlowShop, bookkeeping
from tests.support.model import call
from tests.support.site import Response
from tests.support.till import CHECKOUT, PAY, THANKS
from tests.support.waiting import eventually, still_running
from tests.support.workflows import write_workflow


@pytest.fixture(scope="module")
async def fleet(postgres, tmp_path_factory):
    cli = Cli(tmp_path_factory.mktemp("fleet"), browser=LIGHT_BROWSER)
    with cli, Fleet(cli, postgres.new_database(), lease_seconds=6) as fleet:
        await fleet.add(2, concurrency=3)
        yield fleet


@pytest.fixture
async def shared(fleet):
    async with await Store.open(fleet.cli.env["OPENFANG_DATABASE_URL"], fleet.cli.home) as store:
        yield store


def run(fleet, name, wait=True, **options):
    request = {"task": f"workflow:{name}", "throwaway": "profile" not in options, "screenshot": "none", **options}
    return fleet.cli.client.post("/api/tasks", request, wait=wait)


async def stopped(fleet, task):
    def result():
        found = fleet.cli.client.get(f"/api/tasks/{task['id']}")
        return found["status"] != "running" and found

    return await eventually(result, 60)


def rows(store, query):
    return store.database.transact(lambda db: db.scalars(sa.text(query)).all(), writing=False)


def held_until(release, answer):
    return lambda _: release.wait(60) and answer


async def test_a_yes_reaches_the_page_and_its_picture_shows_from_another_machine(fleet, site, shared):
    write_workflow(fleet.cli.home, "buy", site.add("/", CHECKOUT + PAY), "Place order")
    site.add("/x9", THANKS)
    asked = run(fleet, "buy")["approval"]
    holder = (await shared.tasks.standing(asked["task_id"])).owner
    assert holder in fleet.alive() and not site.received("/x9")

    next(fleet.cli.folder.glob(f"machine*/workspace/screenshots/approval-{asked['id']}.jpg")).unlink()
    token = {"Authorization": f"Bearer {fleet.cli.home.token_file.read_text()}"}
    assert (
        httpx.get(f"{fleet.cli.url}/api/approvals/{asked['id']}/screenshot", headers=token).content[:2] == b"\xff\xd8"
    )

    answered = fleet.cli.json("approvals", "approve", asked["id"])
    assert (answered["state"], answered["task"]["status"]) == ("confirmed", "done")
    assert (await shared.tasks.standing(asked["task_id"])).owner == holder
    with pytest.raises(Failed, match="is confirmed"):
        fleet.cli.client.post(f"/api/approvals/{asked['id']}/approve")
    assert len(site.received("/x9")) == 1


async def test_the_third_answer_reaches_a_worker(fleet, site, shared):
    asked = fleet.cli.json("run", bookkeeping(site), "--throwaway", code=3)["approval"]
    exemption = Exemption(**asked["exemption"])

    assert fleet.cli.json("approvals", "approve", asked["id"], "--not-a-payment")["task"]["status"] == "done"

    assert (await shared.tasks.standing(asked["task_id"])).owner in fleet.alive()
    assert await shared.exemptions.covers(exemption)


async def test_a_cancel_while_a_worker_pays_gives_the_order(fleet, site):
    shop, post = SlowShop(site), fleet.cli.client.post
    write_workflow(fleet.cli.home, "slow", site.add("/", CHECKOUT + PAY), "Place order")
    task = run(fleet, "slow")
    yes = asyncio.create_task(asyncio.to_thread(post, f"/api/approvals/{task['approval']['id']}/approve"))
    await shop.has_the_order()
    cancel = asyncio.get_running_loop().run_in_executor(None, post, f"/api/tasks/{task['id']}/cancel")
    assert fleet.cli.json("tasks", "get", task["id"])["status"] == "needs_human"

    shop.answer()

    for result in (await cancel, (await yes)["task"]):
        assert result["status"] == "done" and "Z-4471" in result["answer"]


async def test_a_site_gets_only_its_share_of_tasks_and_any_of_them_can_be_cancelled(fleet, site):
    release = threading.Event()
    fleet.cli.configure("workers.per_site", 1)
    write_workflow(fleet.cli.home, "slow", site.add("/slow", held_until(release, "<h1>Here</h1>")))
    write_workflow(fleet.cli.home, "elsewhere", site.other_origin + site.add("/", "<h1>Hi</h1>").removeprefix(site.url))
    first = run(fleet, "slow", wait=False)
    await eventually(lambda: site.received("/slow", "GET"))
    second, third = run(fleet, "slow", wait=False), run(fleet, "slow", wait=False)
    events = fleet.cli.client.stream(
        "POST", "/api/tasks", {"task": "workflow:elsewhere", "throwaway": True}, stream=True
    )
    *progress, last = events
    assert "page" in [event["type"] for event in progress]
    assert last["result"]["screenshots"][0].startswith(str(fleet.cli.home.screenshots))
    assert len(site.received("/slow", "GET")) == 1

    assert [fleet.cli.client.post(f"/api/tasks/{task['id']}/cancel")["status"] for task in (second, first)] == [
        "cancelled"
    ] * 2
    release.set()
    assert (await stopped(fleet, third))["ok"] and len(site.received("/slow", "GET")) == 2
    fleet.cli.configure("workers.per_site", "")


async def test_a_task_on_a_worker_hears_what_the_user_adds_and_answers(fleet, site, model, shared):
    release, client = threading.Event(), Client(fleet.cli.env | model.env)
    slow = site.add("/slow", held_until(release, "<h1>Here</h1>"))
    model.script = [call("browser_navigate", url=slow), call("ask_user", question="Which size?"), "Done."]
    task = client.post("/api/tasks", {"task": f"Look at {slow}", "throwaway": True}, wait=False)
    await eventually(lambda: site.requests)
    client.post(f"/api/tasks/{task['id']}/steer", {"text": "in blue"})
    await eventually(lambda: not rows(shared, f"SELECT 1 FROM parcels WHERE kind = '{NOTE}'"))
    release.set()
    assert (await stopped(fleet, task))["answer"] == "Which size?"

    assert fleet.cli.json("tasks", "answer", task["id"], "large")["answer"] == "Done."
    assert "in blue" in str(model.asked[1]["messages"]) and "large" in model.asked[2]["messages"][-1]["content"]
    assert (await shared.tasks.standing(task["id"])).owner in fleet.alive()


async def test_work_goes_on_through_a_restart_of_postgresql(fleet, site, postgres):
    release = threading.Event()
    write_workflow(fleet.cli.home, "slow", site.add("/slow", held_until(release, "<h1>Here</h1>")))
    task = run(fleet, "slow", wait=False)
    await eventually(lambda: site.requests)
    postgres.stop()
    release.set()
    postgres.start()
    assert (await stopped(fleet, task))["ok"] and run(fleet, "slow")["ok"]
    assert len(site.received("/slow", "GET")) == 2


async def test_a_frozen_worker_s_tasks_and_login_go_to_another_unless_a_form_was_sent(fleet, site, shared):
    home, release = fleet.cli.home, threading.Event()
    site.add("/in", Response("<script>localStorage.badge = 'gold'</script>In", headers={"Set-Cookie": "login=s3cr3t"}))
    write_workflow(home, "login", site.url + "/in")
    holder = (await shared.tasks.standing(run(fleet, "login", profile="shopper")["id"])).owner
    stored = rows(shared, "SELECT content FROM parcels")
    assert not any(b"s3cr3t" in bytes(content) or b"cookies.json" in bytes(content) for content in stored)

    workers = {name: psutil.Process(int(name.split("/")[2])) for name in fleet.alive()}
    frozen, other = workers.pop(holder), workers.popitem()[1]
    form = "<form method=post action={}><textarea name=message>Hello</textarea><button>Send message</button></form>"
    write_workflow(home, "early", site.add("/early", held_until(release, form.format("/once"))), "Send message")
    write_workflow(home, "late", site.add("/late", form.format("/sent")), "Send message")
    site.add("/once", "<h1>Thank you</h1>")
    site.add("/sent", held_until(release, "<h1>Thank you</h1>"))
    other.terminate()
    await eventually(lambda: len(fleet.alive()) == 1)
    early, late = run(fleet, "early", wait=False), run(fleet, "late", wait=False)
    await eventually(lambda: site.received("/early", "GET") and site.received("/sent"))
    frozen.suspend()
    try:
        release.set()
        fleet.launch()
        early, late = await stopped(fleet, early), await stopped(fleet, late)
    finally:
        browser = frozen.children(recursive=True)
        frozen.resume()
    await eventually(lambda: not psutil.wait_procs([frozen], 0)[1])
    await eventually(lambda: not still_running(browser))

    assert (early["status"], early["warnings"][0]["code"]) == ("done", "taken_up_again")
    assert (late["status"], late["submitted"]) == ("error", True) and "may have gone through" in late["answer"]
    assert (len(site.received("/once")), len(site.received("/sent"))) == (1, 1)

    write_workflow(
        home,
        "who",
        site.add("/who", "<p id=who></p><script>who.append(document.cookie, ' ', localStorage.badge)</script>"),
    )
    assert "login=s3cr3t gold" in run(fleet, "who", profile="shopper")["answer"]
