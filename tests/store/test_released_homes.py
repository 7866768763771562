"""What a user stored with any release opens whole in this one."""

import contextlib
import os
import sqlite3
import zipfile
from datetime import UTC
from pathlib import Path

import pytest

from openfang.core.actions import Navigate
from openfang.core.money import Money
from openfang.host.config import Config, Shell
from openfang.web.toolkit import open_runtime
from openfang.web.workflows.compile.compiler import record
from openfang.web.workflows.replays import replay_spec

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize(("version", "task_count"), [("0.1.0", 4), ("0.2.0", 5)])
async def test_a_released_home_opens_whole(version, task_count, home, site):
    with zipfile.ZipFile(FIXTURES / f"home-{version}.zip") as archive:
        archive.extractall(home.root)
    with home.config_file.open("a") as file:
        file.write("\n[retention]\ndays = 36500\n")  # the fixture only gets older
    config = Config.load(home)
    assert (config.policy("task").max_pages, config.policy().max_per_day) == (50, Money(500))
    assert replay_spec(config, "keyboards").replay.parameters["query"] == "mechanical keyboards"

    async with open_runtime(home) as runtime:
        store, services = runtime.store, runtime.services
        assert services.vault.secrets()["shop"].value == "made-up-password"
        assert [fact.value for fact in await store.memory.search("browser", "shoe")] == ["10.5"]
        assert str((await store.knowledge.history("blue mug"))[0].price) == "12.00"
        assert [(each.kind, each.state) for each in await store.approvals.list(False)] == [
            ("payment", "confirmed"),
            ("checkout", "confirmed"),
        ]
        assert await store.exemptions.list() == []
        assert (await store.events.totals(hand="browser"))["tasks_completed"] == task_count

        tasks = [await store.tasks.get(row.id) for row in await store.tasks.recent()]
        assert [task.spec.hand for task in tasks].count("browser") == task_count
        assert all(task.result.ok and task.conversation.results for task in tasks)
        assert all([await store.events.of_task(task.id) for task in tasks])
        (watch,) = await store.schedules.all()
        assert (watch.condition.amount, [run.status for run in await store.schedules.runs(watch.id)]) == (20, ["done"])
        assert [notice.kind for notice in await store.inbox.recent()] == ["news"]

        await services.open_pages.open("page:x", "default", config.policy(), lambda _: None).act(
            Navigate(url=site.add("/", "<p>Hi</p>"))
        )
    assert "login=kept" in site.received("/", "GET")[0].headers["cookie"]


async def test_a_released_home_keeps_a_providers_key_and_a_hand_of_the_users_own(home):
    with zipfile.ZipFile(FIXTURES / "home-0.2.0.zip") as archive:
        archive.extractall(home.root)

    async with open_runtime(home) as runtime:
        assert runtime.services.vault.service_keys() == {"anthropic": "made-up-key"}
        assert Config.load(home, hand="notes").hand.settings == {"tone": "formal"}
        assert [fact.value for fact in await runtime.store.memory.recent("notes")] == ["Assam"]
        assert (await runtime.store.events.totals(hand="notes"))["tasks_completed"] == 1


async def test_tasks_that_waited_in_a_release_go_on_where_they_stopped(home, site, model):
    """A replay met a sign-in in the first round of its loop, and a model asked a question after it had sent a form."""
    with zipfile.ZipFile(FIXTURES / "waiting-0.1.0.zip") as archive:
        archive.extractall(home.root)
    with contextlib.closing(sqlite3.connect(home.root / "data/hand.db")) as db, db:
        for table, column in [("tasks", "spec"), ("tasks", "conversation"), ("tasks", "result"), ("steps", "step")]:
            db.execute(f"UPDATE {table} SET {column} = replace({column}, 'http://site.example', ?)", [site.url])
        db.execute(
            "UPDATE tasks SET spec = json_set(spec, '$.model', 'openai/stand-in', '$.base_url', ?)", [f"{model.url}/v1"]
        )
    home.config_file.write_text("[retention]\ndays = 36500\n")
    site.add("/", "<form method=post action=/noted><label>Item <input name=item></label><button>Keep</button></form>")
    for path in ("/noted", "/login", "/private"):
        site.add(path, "<p>Kept: 2</p>")
    model.script = ["I saved it."]
    shell = Shell({**os.environ, **model.env}, home.root)

    async with open_runtime(home) as runtime:
        done, asking, replaying = [await runtime.store.tasks.get(row.id) for row in await runtime.store.tasks.recent()]
        assert asking.journal.has_read_pages and len(asking.result.trace) == 4
        assert [step.do for step in record(done, UTC).steps] == ["navigate", "fill", "click", "read_value"]

        answered = await (await runtime.tasks.resume(asking.id, shell, "No")).wait()
        replayed = await (await runtime.tasks.resume(replaying.id, shell)).wait()

    assert (answered.status, answered.submitted, replayed.status) == ("done", True, "done")
    assert "Kept: 2" in replayed.answer
    assert [request.form["item"] for request in site.received("/noted")] == ["b"]
