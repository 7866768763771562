"""What a user stored with any release opens whole in this one."""

import zipfile
from pathlib import Path

import pytest

from openfang.config import Config
from openfang.core.actions import Navigate
from openfang.core.money import Money
from openfang.runtime import Runtime
from openfang.runtime.workflows import replay_spec

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize("version", ["0.1.0"])
async def test_a_released_home_opens_whole(version, home, site):
    with zipfile.ZipFile(FIXTURES / f"home-{version}.zip") as archive:
        archive.extractall(home.root)
    with home.config_file.open("a") as file:
        file.write("\n[retention]\ndays = 36500\n")  # the fixture only gets older
    config = Config.load(home)
    assert (config.policy("task").max_pages, config.policy().max_per_day) == (50, Money(500))
    assert replay_spec(config, "keyboards").replay.parameters["query"] == "mechanical keyboards"

    async with Runtime.open(home) as runtime:
        store, services = runtime.store, runtime.services
        assert services.vault.secrets()["shop"].value == "made-up-password"
        assert [fact.value for fact in await store.memory.search("browser", "shoe")] == ["10.5"]
        assert str((await store.knowledge.history("blue mug"))[0].price) == "12.00"
        assert [(each.kind, each.state) for each in await store.approvals.list(False)] == [
            ("payment", "confirmed"),
            ("checkout", "confirmed"),
        ]
        assert await store.exemptions.list() == []
        assert (await store.events.totals())["tasks_completed"] == 4

        tasks = [await store.tasks.get(row.id) for row in await store.tasks.recent()]
        assert len(tasks) == 4 and all(task.result.ok and task.conversation.results for task in tasks)
        assert all([await store.events.of_task(task.id) for task in tasks])
        (watch,) = await store.schedules.all()
        assert (watch.condition.amount, [run.status for run in await store.schedules.runs(watch.id)]) == (20, ["done"])
        assert [notice.kind for notice in await store.inbox.recent()] == ["news"]

        await services.sessions.open("page:x", "default", config.policy(), lambda _: None).act(
            Navigate(url=site.add("/", "<p>Hi</p>"))
        )
    assert "login=kept" in site.received("/", "GET")[0].headers["cookie"]
