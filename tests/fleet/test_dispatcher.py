import asyncio
import sys
from datetime import timedelta

import pytest

from openfang.core.data import now
from openfang.core.tasks import QUEUED
from openfang.host.fleet import dispatcher
from openfang.host.fleet.dispatcher import Dispatcher
from openfang.host.store import Store
from openfang.host.vault.command import SecretCommand
from tests.support.hand import HandUnderTest
from tests.support.waiting import eventually


@pytest.fixture
async def store(database_url, home):
    async with await Store.open(database_url, home) as store:
        yield store


@pytest.fixture
async def silent_worker(database_url, home):
    """It has a lease, and takes nothing."""
    async with await Store.open(database_url, home) as store:
        await store.workers.join("worker/silent", 1, timedelta(minutes=5))
        yield store


async def test_when_the_last_worker_goes_queued_tasks_say_so_and_new_ones_run_here(
    hand, silent_worker, site, monkeypatch
):
    monkeypatch.setattr(dispatcher, "SWEEP_SECONDS", 0.1)
    monkeypatch.setattr(dispatcher, "LEASES_WITHOUT_WORKERS", 0)
    hand.configure("workers.lease_seconds", 2)
    request = f"open {site.add('/', '<h1>Hi</h1>')}"
    async with Dispatcher.serve(hand.runtime):
        queued = await hand.start(request)
        await silent_worker.workers.leave("worker/silent")
        assert "Start `openfang worker`" in (await queued.wait()).error and not site.requests
        assert (await hand.run(request)).ok


async def test_two_daemons_queue_a_due_schedule_once(hand, silent_worker, store, home, browsers, site):
    def make_due(schedule, _unfinished):
        return schedule.model_copy(update={"next_run": now()}), [], []

    hands = hand, HandUnderTest(home, store, browsers)
    schedule = await hand.services.schedules.create(hand.services.config(), "every hour", f"open {site.url}")
    await store.schedules.change(schedule["id"], make_due)
    async with Dispatcher.serve(hands[0].runtime), Dispatcher.serve(hands[1].runtime):
        await asyncio.gather(*(each.runtime.scheduler.run_due() for each in hands))
        assert list((await eventually(store.tasks.running)).values()) == [QUEUED]
        assert len(await store.schedules.runs(schedule["id"])) == 1


async def test_a_task_for_a_site_whose_password_is_a_command_stays_here(hand, silent_worker, site, vault):
    command = SecretCommand(words=[sys.executable, "-c", "print('pw')"], environ={})
    await vault.set_command("shop", command, [site.url])
    async with Dispatcher.serve(hand.runtime):
        assert (await hand.run(f"open {site.add('/', '<h1>Hi</h1>')}")).ok
        elsewhere = await hand.start(f"open {site.other_origin}")
        assert await hand.store.tasks.running() == {elsewhere.id: QUEUED}
