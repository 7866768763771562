"""Watches against real sites: what they say when they are made, and what must not hold them up."""

import asyncio
import threading
from datetime import timedelta

import pytest

from openfang.core.data import now
from openfang.core.errors import UserError
from openfang.core.schedules import Notice
from openfang.host.schedule.notices import delivery
from openfang.system.files import write_atomically
from tests.schedule.test_running import make_due, product
from tests.support.model import call
from tests.support.site import Response, Site
from tests.support.waiting import eventually
from tests.support.workflows import write_workflow

SIGN_IN = "<h1>Sign in</h1><form method=post><input type=email><input type=password><button>Sign in</button></form>"


@pytest.fixture
def make(hand):
    async def make(prompt, when=None):
        return await hand.services.schedules.create(hand.services.config(hand.shell), "0 3 29 2 *", prompt, when)

    return make


async def notices_of_run(hand, watch):
    before = len(await hand.store.inbox.recent())
    await hand.runtime.run_schedule(watch["id"], hand.shell)
    return (await hand.store.inbox.recent())[::-1][before:]


async def statuses(hand, watch):
    return [run.status for run in reversed(await hand.store.schedules.runs(watch["id"]))]


def pdf(text, producer):
    stream = f"BT /F1 12 Tf 20 50 Td ({text}) Tj ET"
    font = "/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    parts = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 100]/Contents 4 0 R{font}>>",
        f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
    ]
    body, table = f"%PDF-1.4\n%{producer}\n", ""
    for number, part in enumerate(parts, 1):
        body, table = f"{body}{number} 0 obj\n{part}\nendobj\n", f"{table}{len(body):010} 00000 n \n"
    body += f"xref\n0 5\n0000000000 65535 f \n{table}trailer<</Size 5/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF"
    return Response(body, content_type="application/pdf")


def test_the_command_says_what_a_watch_reads_and_edits_it(cli, site):
    url = site.add("/", "<p>Savings 20.00</p><p>Checking −787.15</p>")
    watch = cli.json("cron", "create", "browser", "0 3 29 2 *", f"Read {url}", "--when", "below 500")
    try:
        assert watch["reads"] is None and "Savings: 20.00; Checking: −787.15" in watch["warning"]
        assert "Several values fit" in cli.json("cron", "run", watch["id"], code=1)["error"]
        edited = cli("cron", "edit", watch["id"], "--when", "Checking below 500").stdout
        assert "It reads now: Checking is −787.15" in edited
        assert [run["status"] for run in cli.json("cron", "runs", watch["id"])] == ["unknown"]
    finally:
        cli.client.request("DELETE", f"/api/schedules/{watch['id']}")


async def test_a_watch_from_a_chat_says_what_it_reads_and_its_first_run_tells(hand, site):
    answer = await hand.say(f"Watch {site.add('/p', product('$179.00'))} and tell me when it drops below $200")
    assert "It reads now: Quiet Headphones is $179.00" in answer.answer
    assert await hand.store.inbox.recent() == []
    assert [told.title for told in await notices_of_run(hand, answer.data)] == [
        "Quiet Headphones is $179.00, below $200.00"
    ]


async def test_a_change_between_creation_and_the_first_run_is_told_even_at_a_long_pages_end(hand, site, make):
    page = ("<p>The committee met and agreed the minutes without changes.</p>" * 500 + "<p>Entries are {}.</p>").format
    watch = await make(f"Read {site.add('/', page('closed'))}", "any change")
    site.add("/", page("OPEN"))
    assert [told.body for told in await notices_of_run(hand, watch)] == [
        "Now: Entries are OPEN.\nWas: Entries are closed."
    ]


async def test_a_task_that_may_write_is_not_run_to_see_what_it_reads(hand, site, make):
    write_workflow(hand.home, "vote", site.add("/", "<button>Vote</button>"), "Vote")
    for task in ("workflow:vote", f'Open {site.url} and click "Vote"', f"Cast my vote at {site.url}"):
        assert "was not tried" in (await make(task, "above 5"))["warning"]
    assert site.requests == []


@pytest.mark.parametrize("outage", [Response("Down", 503), Response("", 302, {"Location": "/login"})])
async def test_a_site_that_is_down_at_creation_does_no_lasting_harm(hand, site, make, outage):
    site.add("/login", SIGN_IN)
    watch = await make(f"Read {site.add('/p', outage)}", "below $200")
    assert watch["warning"]
    site.add("/p", product("$99.00"))
    assert "$99.00" in (await notices_of_run(hand, watch))[0].title


async def test_a_workflows_rows_and_values_are_watched(hand, site, make):
    def board(balance, *rows):
        cells = "".join(f"<tr><td><a href=/{number}>{title}</a><td>open" for number, title in rows)
        return site.add("/", f"<p>Fee: 3.00</p><p>Balance: {balance}</p><table><tr><th>Title<th>State{cells}</table>")

    opening = f'{{do = "navigate", url = "{board("5.00", (1, "Fix login"), (2, "Add search"))}"}}'
    reads = '{do = "read_value", label = "Balance"}, {do = "read_rows", columns = ["Title", "State", "link"]}'
    write_atomically(hand.home.workflows / "board.toml", f"steps = [{opening}, {reads}]")
    overdrawn, issues = await make("workflow:board", "below 0"), await make("workflow:board", "new item")
    assert overdrawn["reads"] == "Balance is 5.00" and issues["reads"].startswith("2 rows")

    board("−7.15", (3, "Dark mode"), (2, "Find things"), (1, "Fix login"))
    assert [told.title for told in await notices_of_run(hand, overdrawn)] == ["Balance is −7.15, below 0"]
    assert [told.body for told in await notices_of_run(hand, issues)] == [f"New: Dark mode | open\n{site.url}/3"]


async def test_a_pdf_is_judged_by_its_text(hand, site, make):
    watch = await make(f"Read {site.add('/fees.pdf', pdf('Fee 20', 'a'))}", "any change")
    site.add("/fees.pdf", pdf("Fee 20", "b"))
    assert await notices_of_run(hand, watch) == []
    site.add("/fees.pdf", pdf("Fee 25", "b"))
    assert [told.body for told in await notices_of_run(hand, watch)] == ["Now: Fee 25\nWas: Fee 20"]


async def test_what_a_model_learned_is_judged_in_the_same_run(hand, model, site, make):
    hand.use(model)
    model.script = [call("browser_navigate", url=site.add("/", "<p>Credit: 12.50</p>")), "Your credit is 12.50."]
    watch = await make(f"Work out my credit at {site.url}", "below 20")
    assert [told.title for told in await notices_of_run(hand, watch)] == ["Credit is 12.50, below 20"]
    assert await statuses(hand, watch) == ["done"]


async def test_a_request_with_its_own_condition_is_one_watch(hand, site, make):
    url = site.add("/p", product("$179.00"))
    watch = await make(f"Check the price on {url} and tell me when it drops below $200")
    assert (watch["prompt"], watch["when"]) == (f"Check the price on {url}", "below $200")
    assert len(await notices_of_run(hand, watch)) == len(await hand.store.schedules.all()) == 1


async def test_a_schedules_run_creates_no_schedule(hand, model, make):
    hand.use(model)
    model.script = [call("schedule_create", description="Open a.example", schedule="every hour"), "Could not."]
    await notices_of_run(hand, await make("Keep me posted"))
    assert len(await hand.store.schedules.all()) == 1


async def test_a_sign_in_wall_is_told_once_and_holds_a_watch_only_until_its_next_run(hand, site, make):
    steps = f'{{do = "log_in", site = "{site.add("/", SIGN_IN)}"}}, {{do = "read", what = "page"}}'
    write_atomically(hand.home.workflows / "walled.toml", f"steps = [{steps}]")
    watch = await make("workflow:walled", "below $200")
    assert [told.kind for told in await notices_of_run(hand, watch)] == ["waiting"]
    assert await notices_of_run(hand, watch) == []

    site.add("/", "<a href=/out>Sign out</a><p>Lamp: $99.00</p>")
    await make_due(hand, watch["id"])

    async def has_ended():
        await hand.runtime.scheduler.run_due()
        return await statuses(hand, watch) == ["unknown", "unknown", "done"]

    await eventually(has_ended)
    assert (await hand.store.inbox.recent())[0].title == "Lamp is $99.00, below $200"


async def test_an_edit_keeps_what_it_does_not_name(hand, site, make):
    book, config = hand.services.schedules, hand.services.config(hand.shell)
    watch = await make(f"Read {site.add('/a', '<p>Stock: 7</p>')}", "below 5")
    edited = await book.edit(config, watch["id"], "every hour", None, None)
    assert (edited["spec"], edited["when"], edited["reads"]) == ("every hour", "below 5", "Stock is 7")
    edited = await book.edit(config, watch["id"], None, f"Read {site.add('/b', '<p>Seats: 9</p>')}", None)
    assert (edited["spec"], edited["reads"]) == ("every hour", "Seats is 9")
    with pytest.raises(UserError, match="cannot tell"):
        await book.edit(config, watch["id"], None, None, "soonish")


@pytest.mark.parametrize(
    ("spec", "was_ahead", "waits_at_most"),
    [
        ("every 5 minutes", timedelta(hours=1), timedelta(minutes=5)),
        ("*/5 * * * *", timedelta(hours=1), timedelta(minutes=5)),
        ("every day at 4am", timedelta(days=400), timedelta(hours=25)),
        ("every 2 days at 4am", timedelta(days=400), timedelta(hours=49)),
    ],
)
async def test_a_clock_that_was_ahead_delays_no_schedule(hand, create, monkeypatch, spec, was_ahead, waits_at_most):
    monkeypatch.setattr("openfang.host.schedule.book.now", lambda: now() + was_ahead)
    job = await create("Remember that the clock is right", spec)
    await hand.runtime.scheduler.run_due()
    assert (await hand.store.schedules.get(job)).next_run <= now() + waits_at_most


async def test_a_small_step_back_repeats_no_daily_run(hand, create, monkeypatch):
    job = await create("Remember that the rent is paid")
    planned = (await hand.store.schedules.get(job)).next_run
    monkeypatch.setattr("openfang.host.schedule.scheduler.now", lambda: planned - timedelta(days=1, minutes=2))
    await hand.runtime.scheduler.run_due()
    assert (await hand.store.schedules.get(job)).next_run == planned


async def test_a_notice_from_a_clock_that_was_ahead_goes_out_and_a_long_one_in_parts(hand, site):
    site.add("/api/notes/create", {})
    await hand.store.inbox.add(Notice(kind="news", title="T", body="word " * 300, created_at=now() + timedelta(days=9)))
    await delivery.deliver_due(hand.store, [site.url.replace("http://", "misskey://token@")])
    parts = [request.json["text"] for request in site.received("/api/notes/create")]
    assert max(map(len, parts)) <= 512 and " ".join(parts).count("word") == 300


async def test_a_receiver_that_hangs_delays_no_run_and_no_other_receiver(hand, site, create):
    release = threading.Event()
    site.add("/notify", {})
    with Site() as stuck:
        stuck.add("/notify", lambda _: release.wait(60) and {})
        urls = [f"json://127.0.0.1:{each.server_port}/notify?rto=90" for each in (stuck, site)]
        hand.configure("notify.urls", ",".join(urls))
        await hand.store.inbox.add(Notice(kind="news", title="T", body="B", created_at=now()))
        running = asyncio.create_task(hand.runtime.scheduler.keep_running())
        try:
            await eventually(lambda: stuck.received("/notify") and site.received("/notify"))
            job = await create("Remember that nothing waits")
            await make_due(hand, job)
            hand.runtime.scheduler.wake()
            await eventually(lambda: hand.store.tasks.recent(statuses=["done"]))
            assert len(stuck.received("/notify")) == 1
        finally:
            running.cancel()
            await asyncio.wait([running])
            await hand.runtime.scheduled.close()
            release.set()


async def test_a_watch_whose_task_only_opens_a_page_reads_that_page(hand, site):
    url = site.add("/", "<h1>Accounts</h1><table><tr><td>Checking<td>$812.40<tr><td>Savings<td>$4,000.00</table>")
    config = hand.services.config(hand.shell)
    created = await hand.services.schedules.create(config, "every 2 days", f"Open {url}", "Checking below 500")
    assert "812.40" in str(created) and "cannot fire" not in str(created)
