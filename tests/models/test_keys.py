"""A provider's key in the vault, and the doctor's trial of the model."""

import io
import re

import pytest

from openfang.core.errors import NotFoundError
from openfang.host.vault.vault import Vault
from tests.support.browsers import LIGHT_BROWSER
from tests.support.model import call, failure, ref_of

KEY = "sk-stored-key-123456"


@pytest.fixture
def set_key(command, monkeypatch):
    def set_key(provider, typed, code=0):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        return command("keys", "set", provider, code=code)

    return set_key


async def test_a_task_whose_shell_has_no_key_uses_the_stored_one(hand, model, set_key, command):
    set_key("OpenAI", f"\ufeff{KEY}\r\n")
    hand.use(model)
    model.script = ["Hello there"]
    await hand.run("Say hello")
    del hand.shell.environ["OPENAI_API_KEY"]
    assert (await hand.run("Say hello")).ok

    sent = [request.headers["authorization"] for request in model.received("/v1/chat/completions")]
    assert sent == ["Bearer test-key", f"Bearer {KEY}"]
    assert command("keys", "list") == ["openai"]
    assert not any(KEY.encode() in path.read_bytes() for path in hand.home.root.rglob("*") if path.is_file())
    command("keys", "remove", "openai")
    assert command("keys", "list") == []


async def test_a_stored_key_goes_to_no_other_provider(hand, model, vault):
    vault.set_service_key("openai", KEY)
    hand.shell.environ.update({"OPENFANG_MODEL": "vllm/stand-in", "OPENFANG_BASE_URL": f"{model.url}/v1"})
    model.script = ["Hello there"]
    assert (await hand.run("Say hello")).ok
    assert KEY not in str(model.requests)


@pytest.mark.parametrize("name", ["openai", "key:openai"])
async def test_no_placeholder_reaches_a_stored_key(hand, model, site, vault, name):
    vault.set_service_key("openai", KEY)
    url = site.add("/", '<form action=/sent method=post><input aria-label="Token" name=t type=password></form>')
    typing = lambda request: call("browser_type", selector=ref_of(request, "Token"), text=f"{{{{vault:{name}}}}}", submit=True)  # noqa: E731 # fmt: skip
    hand.use(model)
    model.script = [typing, call("finish", outcome="failed", answer="No.")]
    await hand.run("Sign in", url=url)
    assert len(model.asked) == 2 and KEY not in str([site.requests, model.asked])
    assert vault.entries() == []


def test_a_stored_key_outlasts_other_changes_and_goes_into_an_export(vault, home, tmp_path):
    vault.set_service_key("groq", KEY)
    vault.set("shop", "hunter22", ["https://shop.example"])
    vault.remove("shop")
    with pytest.raises(NotFoundError):
        vault.remove("key:groq")
    other = Vault(type(home)(tmp_path / "other"))
    other.merge(vault.export())
    assert (other.service_keys(), other.secrets()) == ({"groq": KEY}, {})


@pytest.mark.parametrize(
    ("provider", "typed", "message"),
    [("antropic", KEY, "Did you mean anthropic?"), ("xai", "\n", "empty"), ("xai", f"export XAI_API_KEY={KEY}", "key alone")],
)  # fmt: skip
def test_what_is_no_key_or_no_provider_is_refused(set_key, command, provider, typed, message):
    assert message in set_key(provider, typed, code=2)["error"]
    assert command("keys", "list") == []


@pytest.fixture
def doctor(command, model, monkeypatch):
    for name, value in (model.env | {"OPENFANG_BROWSER": LIGHT_BROWSER}).items():
        monkeypatch.setenv(name, value)
    return lambda code: next(check for check in command("doctor", code=code)["checks"] if check["name"] == "model")


def test_doctor_has_the_model_do_a_task_with_tools(doctor, model, command):
    command("config", "set", "domains.allow", "shop.example")
    model.script = [
        lambda request: call("browser_navigate", url=re.search(r"Open (\S+)", request["messages"][-1]["content"])[1]),
        lambda request: call("browser_click", selector=ref_of(request, "Locker")),
        lambda request: re.search(r"the number \d+", request["messages"][-1]["content"])[0],
    ]
    assert "did a small task in 3 turns" in doctor(0)["detail"]


@pytest.mark.parametrize(
    ("answer", "message"),
    [("ok", "did not finish"), (lambda request: failure(400, "tools.0: bad") if request.get("tools") else "ok", "tools.0: bad")],
    ids=["only talks", "refuses our tools"],
)  # fmt: skip
def test_doctor_fails_for_a_model_that_answers_and_can_do_no_task(doctor, model, answer, message):
    model.script = [answer]
    assert message in doctor(1)["detail"]


def test_a_proxy_gets_no_request_for_a_model_on_this_machine(fresh_cli, model, site):
    proxy = dict.fromkeys(["HTTP_PROXY", "http_proxy", "ALL_PROXY"], site.url) | {"NO_PROXY": "", "no_proxy": ""}
    model.script = ["Hello there"]
    assert fresh_cli.json("run", "Say hello", env=model.env | proxy)["answer"] == "Hello there"
    assert "Say hello" not in str(site.requests)
