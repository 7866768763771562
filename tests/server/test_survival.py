import sqlite3
import subprocess
import threading
from datetime import datetime

import psutil
import pytest

from openfang.core.data import now
from openfang.host.store import Store, database
from openfang.host.store.database import StoreError
from tests.support.site import Response
from tests.support.till import CHECKOUT, PAY, THANKS
from tests.support.waiting import eventually, still_running
from tests.support.workflows import write_workflow


async def kill_daemon(cli):
    daemon = psutil.Process(cli.client.get("/api/status")["pid"])
    family = [daemon, *daemon.children(recursive=True)]
    daemon.kill()
    await eventually(lambda: not still_running(family))


async def test_a_daemon_killed_before_a_yes_and_in_the_middle_of_work_loses_and_repeats_nothing(fresh_cli, site):
    """The second kill finds a payment sent, one schedule running, and another about to be due."""
    cli, release = fresh_cli, threading.Event()

    def statuses(of):
        return [run["status"] for run in cli.client.get(f"/api/schedules/{of['id']}/runs")]

    write_workflow(cli.home, "buy", site.add("/", CHECKOUT + PAY), "Place order")
    site.add("/x9", lambda _: release.wait(60) and THANKS)
    asked = cli.json("workflow", "run", "buy", code=3)
    await kill_daemon(cli)

    slow = site.add("/slow", lambda _: release.wait(60) and "<h1>Late</h1>")
    running = cli.json("cron", "create", "browser", "in 1 second", f"Open {slow}")
    yes = cli.command("approvals", "approve", asked["approval"]["id"])
    with subprocess.Popen(yes, env=cli.env, stderr=subprocess.PIPE, text=True) as approving:
        await eventually(lambda: site.received("/x9") and site.received("/slow", "GET"), 90)
        later = cli.client.post(
            "/api/schedules", {"spec": "in 3 seconds", "prompt": "Remember that the later one is run"}
        )
        await kill_daemon(cli)
        release.set()
        assert "Traceback" not in approving.communicate()[1] and approving.returncode == 1
    await eventually(lambda: now() > datetime.fromisoformat(later["next_run"]))

    assert "may have been placed" in cli("approvals", "approve", asked["approval"]["id"]).stderr
    task = cli.client.get(f"/api/tasks/{asked['id']}")
    assert (task["status"], task["submitted"], task["approval"]["state"]) == ("error", True, "unknown")
    await eventually(lambda: (statuses(running), statuses(later)) == (["interrupted"], ["done"]))
    assert "Interrupted: Open" in cli("chat", "browser", "-m", "List my schedules").stdout
    assert (len(site.received("/x9")), len(site.received("/slow", "GET"))) == (1, 1)


async def test_a_task_that_ends_while_the_database_is_locked_is_stored_afterwards(hand, site, home, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    hand.store.database.engine.dispose()
    other = sqlite3.connect(home.database, isolation_level=None, check_same_thread=False, timeout=30)
    running = await hand.start(f"open {site.add('/', lambda _: other.execute('BEGIN IMMEDIATE') and '<h1>Hi</h1>')}")
    with pytest.raises(StoreError, match=r"locked.*Close the other program"):
        await running.wait()
    other.close()
    await hand.runtime.tidy()
    assert "locked" in (await hand.store.tasks.get(running.id)).result.error


async def test_a_full_database_says_so_and_keeps_what_it_had(home):
    async with await Store.open(None, home) as store:
        await store.memory.set("browser", "kept", "yes", "user")
        store.database.transact(lambda db: db.exec_driver_sql("PRAGMA max_page_count = 1").all(), writing=False)
        with pytest.raises(StoreError, match="Free some disk space"):
            await store.memory.set("browser", "large", "x" * 1_000_000, "user")
        assert [fact.key for fact in await store.memory.recent("browser")] == ["kept"]


async def test_a_site_that_redirects_for_ever_fails_the_task(hand, site):
    result = await hand.run(f"open {site.add('/', Response(status=302, headers={'Location': '/'}))}")
    assert result.status == "error" and "redirect" in result.answer.lower()
