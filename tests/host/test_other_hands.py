"""A hand that is not the browser hand."""

import pytest

from openfang.core.errors import UserError
from openfang.core.secrets import is_credential
from openfang.core.tasks import SecretReferences, TaskSpec
from openfang.host.config.hands import install_hand, update_hand
from openfang.host.metrics import public_metrics
from openfang.host.tools.catalogue import spelled_out
from openfang.web.catalogue import TOOLS
from tests.support.model import call

MANIFEST = """
id = "notes"
name = "Notes"
tools = TOOLS

[[settings]]
key = "tone"
label = "Tone"
setting_type = "select"
default = "plain"
options = [{ value = "plain", label = "Plain" }, { value = "formal", label = "Formal" }]

[[settings]]
key = "weather_api_key"
label = "Weather key"
setting_type = "text"

[agent]
system_prompt = "You keep notes."

[[dashboard.metrics]]
label = "Notes kept"
memory_key = "notes_kept"

[[dashboard.metrics]]
label = "Last note"
memory_key = "last_note"
"""


@pytest.fixture
def notes(hand, model, tmp_path):
    def install(tools=("memory_store", "memory_recall", "file_write", "ask_user")):
        (tmp_path / "HAND.toml").write_text(MANIFEST.replace("TOOLS", str(list(tools))))
        install_hand(hand.home, tmp_path)

    hand.use(model)
    install()
    return install


@pytest.fixture
def browser_requests(hand, monkeypatch):
    asked = []
    for name in ("warm_up", "open_tab"):
        monkeypatch.setattr(hand.services.browsers, name, lambda *_, name=name: asked.append(name))
    return asked


async def test_a_hand_with_no_browser_tools_opens_no_browser_through_a_pause(hand, notes, model, browser_requests):
    model.script = [call("ask_user", question="Which word?"), call("file_write", path="a.txt", content="tea"), "Saved."]

    asked = await hand.run("Write a word to a.txt", hand="notes")
    assert (asked.need_human, hand.services.open_pages.all()) == ("question", [])
    result = await (await hand.runtime.tasks.resume(asked.id, hand.shell, "tea")).wait()

    assert (result.status, (hand.home.workspace / "a.txt").read_text()) == ("done", "tea")
    assert browser_requests == []


async def test_a_hand_that_only_fetches_opens_no_browser(hand, notes, model, site, browser_requests):
    notes(["web_fetch"])
    url = site.add("/", "<p>The kettle is copper.</p>")
    model.script = [call("web_fetch", url=url), "It is copper."]

    assert (await hand.run(f"What is the kettle at {url} made of?", hand="notes")).status == "done"
    assert (len(site.received("/", "GET")), browser_requests) == (1, [])


async def test_its_schedule_is_learned_and_repeated_with_no_browser(hand, notes, model, browser_requests):
    model.script = [call("file_write", path="a.txt", content="tea"), "Saved."] * 2
    config = hand.services.config(hand.shell, "notes")
    schedule = await hand.services.schedules.create(config, "0 3 29 2 *", "Write a word to a.txt")

    for _ in range(2):
        assert (await hand.runtime.run_schedule(schedule["id"], hand.shell)).status == "done"
        (hand.home.workspace / "a.txt").unlink()

    assert browser_requests == []


async def test_it_is_not_started_at_an_address(hand, notes):
    with pytest.raises(UserError, match="has no browser tools"):
        await hand.runtime.tasks.start(TaskSpec(request="Read it", hand="notes", url="http://127.0.0.1:9/"), hand.shell)


async def test_it_is_given_no_password_by_reference(hand, notes):
    secrets = SecretReferences(origin="https://shop.example", password_env="SHOP")
    with pytest.raises(UserError, match="cannot use a password"):
        await hand.start("Read it", hand="notes", secrets=secrets)


@pytest.mark.parametrize("tools", [["memory_store"], ["web_fetch"]])
async def test_an_alerts_address_is_told_to_it(hand, notes, model, browser_requests, tools):
    notes(tools)
    model.script = ["Noted."]

    result = await hand.run("Look into it", hand="notes", mode="chat", chat="alert", url="https://shop.example/mug")

    assert (result.status, browser_requests) == ("done", [])
    assert "The task is about https://shop.example/mug" in str(model.asked[0])


async def test_it_cannot_answer_for_a_site_that_it_never_saw(hand, notes, model):
    model.script = ["Returns are free."]
    result = await hand.run("What does shop.example say about returns?", hand="notes")
    assert result.status == "error" and "shop.example has not been opened" in result.answer


async def test_a_secret_in_a_failed_answer_is_masked_in_its_error_too(hand, notes, model):
    hand.services.vault.set("shop", "correct-horse-9", ["https://shop.example"], "password")
    model.script = ["I could not use correct-horse-9."]
    assert (await hand.run("Try it", hand="notes")).error == "I could not use {{vault:shop}}."


@pytest.mark.parametrize(
    ("name", "value", "is_hidden"),
    [
        *((name, "abc", True) for name in ("openai_key", "authToken", "smtp_pass", "credentials", "webhook_url")),
        ("page_password", "abc", True),
        ("db_url", "postgresql://ada:abc@db.example/notes", True),
        *((name, "500", False) for name in ("token_budget", "keywords", "passengers", "author")),
        ("site", "https://shop.example/@ada", False),
    ],
)
def test_which_settings_are_kept_from_the_model(name, value, is_hidden):
    assert is_credential(name, value) is is_hidden


async def test_its_answer_is_checked_and_its_secrets_are_masked(hand, notes, model):
    hand.services.vault.set("shop", "correct-horse-9", ["https://shop.example"], "password")
    model.script = [call("file_write", path="a.txt", content="correct-horse-9"), "Saved."]
    await hand.run("Write it to a.txt", hand="notes")
    assert (hand.home.workspace / "a.txt").read_text() == "{{vault:shop}}"

    model.script = ["I have saved the note."]
    assert (await hand.run("Save a note about tea", hand="notes")).status == "error"


async def test_its_own_settings_reach_its_prompt_but_no_secret_does(hand, notes, model):
    update_hand(hand.home, "notes", values={"tone": "formal", "weather_api_key": "abcdefghijkl"})
    model.script = ["Good day."]

    await hand.run("Hello", hand="notes")

    system = model.asked[0]["messages"][0]["content"]
    assert system.startswith("You keep notes.") and "- Tone (tone): formal" in system
    assert "abcdefghijkl" not in str(model.asked)


def test_settings_that_code_enforces_stay_out_of_the_prompt(hand):
    installed = hand.services.config().hand
    assert installed.agent == installed.manifest.agent


async def test_its_metrics_are_its_own_and_only_numbers_are_shown(hand, notes, model):
    stores = [
        call("memory_store", key="notes_kept", value="1,204"),
        call("memory_store", key="last_note", value="2 teas"),
    ]
    model.script = [stores, "Remembered."]

    await hand.run("Remember that notes_kept is 1,204 and last_note is 2 teas", hand="notes")

    own = await public_metrics(hand.services, "notes")
    assert own == {"pages_visited": 0, "tasks_completed": 1, "screenshots_taken": 0, "notes_kept": 1204}
    assert (await public_metrics(hand.services, "browser"))["tasks_completed"] == 0
    assert (await hand.store.events.totals())["tasks_completed"] == 1


def test_a_star_stands_for_every_other_tool_that_a_model_may_call():
    names = spelled_out(["file_read", "*"], TOOLS)
    assert names[0] == "file_read" and sorted(names) == sorted(name for name, tool in TOOLS.items() if tool.is_offered)
