import pytest

from openfang.agent import choice
from openfang.agent.choice import choose_model
from openfang.config import Config, Shell


@pytest.fixture
def choose(home, monkeypatch):
    monkeypatch.setattr(choice, "LOCAL_SERVERS", {})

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
    monkeypatch.setattr(choice, "LOCAL_SERVERS", {"LM Studio": site.url, "llama.cpp": model.url})
    found = await choose({})
    assert (found.name, found.base_url, found.reason) == ("openai/stand-in", f"{model.url}/v1", "llama.cpp is running")


async def test_a_base_url_alone_is_enough(choose, model):
    assert (await choose({"OPENFANG_BASE_URL": f"{model.url}/v1"})).name == "openai/stand-in"


async def test_a_key_goes_to_the_server_that_was_named_and_to_none_that_was_guessed(choose, site, monkeypatch):
    site.add("/v1/models", lambda sent: {"data": [{"id": "locked"}]} if "authorization" in sent.headers else {})
    config, key = '[default_model]\napi_key_env = "MINE"', {"MINE": "k"}
    assert (await choose(key | {"OPENFANG_BASE_URL": f"{site.url}/v1"}, config)).name == "openai/locked"

    monkeypatch.setattr(choice, "LOCAL_SERVERS", {"llama.cpp": site.url})
    assert (await choose(key, config)).name == "builtin"
    assert [sent.headers.get("authorization") for sent in site.requests] == ["Bearer k", None]
