import pytest

from openfang.core.errors import UserError
from openfang.host.config import Config, Shell
from openfang.host.models.choice import choose_fallback, choose_model
from openfang.host.models.providers import LOCAL_ADDRESSES
from openfang.system.ports import free_port


@pytest.fixture
def choose(home, monkeypatch):
    for provider in LOCAL_ADDRESSES:
        monkeypatch.setitem(LOCAL_ADDRESSES, provider, f"http://127.0.0.1:{free_port()}/v1")

    async def choose(environ, config=""):
        home.root.mkdir(exist_ok=True)
        home.config_file.write_text(config)
        return await choose_model(Config.load(home, Shell(environ)))

    return choose


async def test_the_environment_beats_the_file_which_beats_a_key(choose):
    file = (
        '[default_model]\nprovider = "ollama"\nmodel = "qwen3"\nbase_url = "http://127.0.0.1:9"\napi_key_env = "MINE"'
    )
    key = {"ANTHROPIC_API_KEY": "k"}
    other = await choose(key | {"OPENFANG_MODEL": "groq/x"}, file)
    assert (other.name, other.base_url, other.table.api_key_env) == ("groq/x", None, None)
    assert (await choose(key, file)).name == "ollama_chat/qwen3"
    assert (await choose(key)).name.startswith("anthropic/")
    assert (await choose({})).name == "builtin"


async def test_a_local_server_is_detected_and_another_program_on_its_port_is_not(choose, model, site, monkeypatch):
    site.add("/v1/models", "<h1>Some web app</h1>")
    monkeypatch.setitem(LOCAL_ADDRESSES, "lmstudio", f"{site.url}/v1")
    monkeypatch.setitem(LOCAL_ADDRESSES, "llamacpp", f"{model.url}/v1")
    found = await choose({})
    assert (found.route, found.base_url, found.reason) == ("openai/stand-in", f"{model.url}/v1", "llama.cpp is running")


async def test_a_base_url_alone_is_enough(choose, model):
    assert (await choose({"OPENFANG_BASE_URL": f"{model.url}/v1"})).name == "openai/stand-in"


async def test_a_key_goes_to_the_server_that_was_named_and_to_none_that_was_guessed(choose, site, monkeypatch):
    site.add("/v1/models", lambda sent: {"data": [{"id": "locked"}]} if "authorization" in sent.headers else {})
    config, key = '[default_model]\napi_key_env = "MINE"', {"MINE": "k"}
    assert (await choose(key | {"OPENFANG_BASE_URL": f"{site.url}/v1"}, config)).name == "openai/locked"

    monkeypatch.setitem(LOCAL_ADDRESSES, "llamacpp", f"{site.url}/v1")
    assert (await choose(key, config)).name == "builtin"
    assert [sent.headers.get("authorization") for sent in site.requests] == ["Bearer k", None]


HOSTED_KEYS = {"OPENAI_API_KEY": "k", "ANTHROPIC_API_KEY": "k"}


@pytest.mark.parametrize(
    ("provider", "written"),
    [("lmstudio", "lmstudio"), ("lmstudio", "LM_Studio"), ("llamacpp", "llama.cpp"), ("vllm", "vllm"), ("ollama_chat", "ollama")],
)  # fmt: skip
async def test_a_local_provider_is_asked_on_this_machine_however_it_is_named(choose, home, provider, written):
    table = f'provider = "{written}"\nmodel = "openai/gpt-oss-20b"'
    chosen = [
        await choose(HOSTED_KEYS | {"OPENFANG_MODEL": f"{written}/gpt-4o"}),
        await choose(HOSTED_KEYS | {"OPENFANG_MODEL": "gpt-4o"}, f"[default_model]\n{table}"),
        await choose(HOSTED_KEYS, f"[default_model]\n{table}\n[fallback_model]\n{table}"),
        choose_fallback(Config.load(home, Shell(HOSTED_KEYS))),
    ]
    assert {(each.provider, each.base_url) for each in chosen} == {(provider, LOCAL_ADDRESSES[provider])}


async def test_a_local_provider_with_no_model_is_not_passed_over_for_a_key(choose, site, monkeypatch):
    config = '[default_model]\nprovider = "ollama"'
    with pytest.raises(UserError, match="lists no model"):
        await choose(HOSTED_KEYS, config)

    site.add("/v1/models", {"data": [{"id": "gpt-oss:120b-cloud"}, {"id": "nomic-embed-text"}, {"id": "qwen3"}]})
    monkeypatch.setitem(LOCAL_ADDRESSES, "ollama_chat", site.url)
    assert (await choose(HOSTED_KEYS, config)).name == "ollama_chat/qwen3"


async def test_a_custom_provider_needs_its_address(choose):
    with pytest.raises(UserError, match="base_url"):
        await choose(HOSTED_KEYS, '[default_model]\nprovider = "custom"\nmodel = "gpt-4o"')


async def test_a_stored_key_chooses_a_model_unless_the_shell_has_a_key(choose, vault):
    vault.set_service_key("gemini", "stored")
    assert (await choose({})).name.startswith("gemini/")
    assert (await choose({"XAI_API_KEY": "k"})).name.startswith("xai/")
