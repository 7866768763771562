import zipfile
from datetime import timedelta
from pathlib import Path

import pytest

from openfang.backup.archive import back_up, made_password, restore
from openfang.core.approvals import Approval
from openfang.core.conversation import Conversation, Reply, Step
from openfang.core.data import now
from openfang.core.errors import UserError
from openfang.core.results import TaskResult
from openfang.core.schedules import Run, Schedule, Timing
from openfang.core.tasks import Task, TaskSpec
from openfang.host.store import Store
from openfang.host.vault.vault import Vault
from openfang.system.files import write_atomically
from openfang.system.home import Home
from openfang.web.engine.profiles import Profile

COOKIES = [{"name": "login", "value": "cookie-value", "domain": "shop.example", "path": "/", "expires": -1}]


def payment(approval_id):
    times = {"created_at": now(), "expires_at": now() + timedelta(hours=1)}
    return Approval(id=approval_id, kind="payment", state="pending", origin="o", url="u", control="Pay", **times)


@pytest.fixture
async def saved(home, store, vault, tmp_path):
    await store.memory.set("browser", "size", "shoes in 42", "user")
    await store.approvals.add(payment("open"), {})
    vault.set("shop", "correct-horse", ["https://shop.example"])
    Profile(home, "default").save_cookies(COOKIES)
    write_atomically(home.config_file, "timezone = 'Asia/Tokyo'  # mine\n")
    write_atomically(home.workflows / "price.toml", "version = 1\n")
    await back_up(home, None, tmp_path / "hand.zip", "phrase")
    return tmp_path / "hand.zip"


async def test_a_home_moves_from_sqlite_to_postgresql_and_back(saved, database_url, tmp_path):
    with zipfile.ZipFile(saved) as archive:
        plain = b"".join(map(archive.read, archive.namelist()))
    assert not any(private in plain for private in (b"correct-horse", b"cookies.json", b"Tokyo", b"shoes in 42"))

    server, laptop = Home(tmp_path / "server"), Home(tmp_path / "laptop")
    await restore(server, database_url, saved, "phrase")
    async with await Store.open(database_url, server) as store:
        await store.memory.set("browser", "colour", "blue", "user")  # its id must follow the restored ones
    await back_up(server, database_url, saved, "")
    assert (await restore(laptop, None, saved, made_password(server))).before is None

    async with await Store.open(None, laptop) as store:
        assert {fact.key for fact in await store.memory.search("browser", "shoes blue")} == {"size", "colour"}
        assert (await store.approvals.get("open")).state == "expired"
    assert Vault(laptop).secrets()["shop"].value == "correct-horse"
    assert Profile(laptop, "default").saved_cookies() == COOKIES
    assert "# mine" in laptop.config_file.read_text() and (laptop.workflows / "price.toml").exists()


async def test_a_restore_forgets_no_payment_and_can_be_undone(saved, home, store):
    await store.approvals.add(payment("later"), {})
    for state in ("approved", "dispatched", "confirmed"):
        await store.approvals.move("open", state)
    await store.memory.set("browser", "size", "shoes in 43", "user")

    before = (await restore(home, None, saved, "phrase")).before
    assert {each.id: each.state for each in await store.approvals.list(False)} == {
        "open": "confirmed",
        "later": "pending",
    }
    assert (await store.memory.get("browser", "size")).value == "shoes in 42"
    await restore(home, None, before, "phrase")
    assert (await store.memory.get("browser", "size")).value == "shoes in 43"


async def test_a_damaged_database_is_set_aside(saved, home, store):
    await store.close()
    home.database.write_bytes(b"rubbish" * 999)
    before = (await restore(home, None, saved, "phrase")).before
    assert (await store.memory.get("browser", "size")).value == "shoes in 42"
    assert next(before.parent.glob("*damaged-hand.db")).read_bytes().startswith(b"rubbish")


async def test_a_wrong_password_or_file_changes_nothing(saved, home, tmp_path):
    with pytest.raises(UserError, match="OPENFANG_BACKUP_PASSWORD"):
        await restore(home, None, saved, "guess")
    saved.write_bytes(saved.read_bytes()[:-200])
    with pytest.raises(UserError, match="damaged"):
        await restore(home, None, saved, "phrase")
    with pytest.raises(UserError, match="left alone"):
        await back_up(home, None, home.config_file, "")
    assert not (home.root / "backups").exists()


def test_with_no_password_one_is_made_which_only_another_home_must_be_told(command, home, tmp_path, monkeypatch):
    write_atomically(home.config_file, "notify.urls = 'json://hooks.example/t0ken'\n")
    path, other = tmp_path / "hand.zip", Home(tmp_path / "other")
    password = command("backup", path)["password"]
    with zipfile.ZipFile(path) as archive:
        assert archive.namelist() == ["openfang-backup.json", "sealed/files.zip", "sealed/vault"]
    assert command("restore", path)["ok"]

    monkeypatch.setenv("OPENFANG_HOME", str(other.root))
    assert "OPENFANG_BACKUP_PASSWORD" in command("restore", path, code=2)["error"]
    monkeypatch.setenv("OPENFANG_BACKUP_PASSWORD", password)
    command("restore", path)
    assert "t0ken" in other.config_file.read_text()


@pytest.mark.parametrize(
    ("name", "password"), [("0.1.0-unlocked", ""), ("0.1.0-locked", "phrase"), ("0.2.0-locked", "phrase")]
)
async def test_a_released_backup_opens_whole(name, password, home):
    await restore(home, None, Path(__file__).parents[1] / "fixtures" / f"backup-{name}.zip", password)

    async with await Store.open(None, home) as store:
        assert [fact.value for fact in await store.memory.search("browser", "shoe")] == ["10.5"]
    assert Vault(home).secrets()["shop"].value == "made-up-password"
    assert "login" in [cookie["name"] for cookie in Profile(home, "default").saved_cookies()]
    assert home.config_file.exists() and (home.workflows / "keyboards.toml").exists()


@pytest.fixture
async def overdue(home, store, tmp_path):
    """A backup of a schedule that was to run once, and whose time has come since."""
    due = now() - timedelta(minutes=1)
    about = {"hand": "browser", "spec": "once", "prompt": "Send the form", "workflow": "w", "created_at": due}
    await store.schedules.add(Schedule(id="once", rule=Timing(timezone="UTC", start=due), next_run=due, **about))
    await back_up(home, None, tmp_path / "hand.zip", "phrase")
    return tmp_path / "hand.zip"


async def record_run(store, status):
    def change(schedule, _):
        run = Run(schedule_id="once", due_at=schedule.rule.start, status=status, owner="gone")
        return schedule.model_copy(update={"next_run": None}), [run], []

    await store.schedules.change("once", change)


async def progress(store):
    return (await store.schedules.get("once")).next_run, [run.status for run in await store.schedules.runs("once")]


async def test_a_restore_keeps_a_run_that_finished_since_and_one_that_is_still_due(overdue, home, store):
    await restore(home, None, overdue, "phrase")
    assert (await store.schedules.get("once")).next_run is not None

    await record_run(store, "done")
    await restore(home, None, overdue, "phrase")
    assert await progress(store) == (None, ["done"])


async def test_another_home_skips_what_may_have_run_and_says_so(overdue, tmp_path):
    await restore(other := Home(tmp_path / "other"), None, overdue, "phrase")

    async with await Store.open(None, other) as store:
        assert await progress(store) == (None, ["skipped"])
        assert "openfang cron run once" in (await store.inbox.recent())[0].body


async def test_another_home_does_not_take_up_a_retry(overdue, home, store, tmp_path):
    await record_run(store, "retrying")
    await back_up(home, None, overdue, "phrase")

    await restore(other := Home(tmp_path / "other"), None, overdue, "phrase")

    async with await Store.open(None, other) as restored:
        assert await progress(restored) == (None, ["interrupted"])


async def test_a_task_that_was_answered_since_does_not_wait_again(home, store, tmp_path):
    def task(status, *said):
        conversation = Conversation(request="Send", steps=[Step(reply=Reply(text=text)) for text in said])
        result = TaskResult(ok=status == "done", id="t", status=status)
        return Task(id="t", spec=TaskSpec(request="Send"), conversation=conversation, result=result, created_at=now())

    await store.tasks.add(task("needs_human"), "me")
    await back_up(home, None, tmp_path / "hand.zip", "phrase")
    await store.tasks.save(task("done", "Which?", "Sent."))

    await restore(home, None, tmp_path / "hand.zip", "phrase")

    restored = await store.tasks.get("t")
    assert (restored.result.status, len(restored.conversation.steps)) == ("done", 2)
