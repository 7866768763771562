"""Which model a task gets, and why."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from openfang.agent.model_server import served_models
from openfang.config import Config
from openfang.config.main_file import ModelTable
from openfang.core.errors import UserError
from openfang.core.urls import web_url

BUILTIN = "builtin"
MODEL_FOR_KEY = {
    "ANTHROPIC_API_KEY": "anthropic/claude-sonnet-5",
    "OPENAI_API_KEY": "openai/gpt-5.4-mini",
    "GEMINI_API_KEY": "gemini/gemini-flash-latest",
    "GROQ_API_KEY": "groq/openai/gpt-oss-120b",
    "DEEPSEEK_API_KEY": "deepseek/deepseek-flash",
    "MISTRAL_API_KEY": "mistral/mistral-large-latest",
    "XAI_API_KEY": "xai/grok-4.7",
    "OPENROUTER_API_KEY": "openrouter/openrouter/auto",
}
LOCAL_SERVERS = {
    "Ollama": "http://127.0.0.1:11434",
    "LM Studio": "http://127.0.0.1:1234",
    "llama.cpp": "http://127.0.0.1:8080",
}
# litellm's plain "ollama" route sends no tools.
_ROUTES = {"ollama": "ollama_chat", "google": "gemini"} | dict.fromkeys(
    ("lmstudio", "llamacpp", "llama.cpp", "vllm", "custom"), "openai"
)


@dataclass(frozen=True)
class ModelChoice:
    name: str
    reason: str
    base_url: str | None = None
    table: ModelTable = field(default_factory=ModelTable)


async def choose_model(config: Config, name: str | None = None, base_url: str | None = None) -> ModelChoice:
    if named := named_model(config, name, base_url):
        return named
    default = _default_table(config)
    return await _detect(config.shell.environ, base_url or _base_url_in(config) or default.base_url, default)


def named_model(config: Config, name: str | None = None, base_url: str | None = None) -> ModelChoice | None:
    """The one that the user has chosen, as against one that a key or a running server suggests."""
    environ, default = config.shell.environ, _default_table(config)
    base_url = base_url or _base_url_in(config)
    configured = _from_table(default, "config.toml", base_url)
    if asked := name or environ.get("OPENFANG_MODEL"):
        reason = "asked for" if name else "OPENFANG_MODEL"
        if configured and configured.name == _routed(asked, configured.base_url):
            return replace(configured, reason=reason)
        # The configured key and endpoint belong to the configured model, and must not go to another.
        table = default.model_copy(update={"api_key_env": None, "base_url": None}) if configured else default
        base_url = base_url or table.base_url
        return ModelChoice(_routed(asked, base_url), reason, base_url, table)
    return configured


def _base_url_in(config: Config) -> str | None:
    return web_url(url) if (url := config.shell.environ.get("OPENFANG_BASE_URL")) else None


def _default_table(config: Config) -> ModelTable:
    agent, default = config.hand.manifest.agent, config.file.default_model
    if agent.model == "default":
        return default
    return default.model_copy(update=agent.model_dump(include={"provider", "model", "api_key_env", "base_url"}))


def choose_fallback(config: Config) -> ModelChoice | None:
    return _from_table(config.file.fallback_model, "fallback", None)


def _from_table(table: ModelTable, reason: str, base_url: str | None) -> ModelChoice | None:
    if not table.model:
        return None
    bare = table.model == BUILTIN or table.provider in (None, "default") or table.model.startswith(f"{table.provider}/")
    base_url = base_url or table.base_url
    return ModelChoice(
        _routed(table.model if bare else f"{table.provider}/{table.model}", base_url), reason, base_url, table
    )


def _routed(name: str, base_url: str | None) -> str:
    provider, slash, model = name.partition("/")
    if slash:
        return f"{_ROUTES.get(provider, provider)}/{model}"
    return f"openai/{name}" if base_url and name != BUILTIN else name


async def _detect(environ: Mapping[str, str], base_url: str | None, table: ModelTable) -> ModelChoice:
    if base_url:
        if model := await _served_model(base_url, environ.get(table.api_key_env or "OPENAI_API_KEY")):
            return ModelChoice(f"openai/{model}", f"served at {base_url}", base_url, table)
        raise UserError(f"{base_url} lists no model.", fix="Check that it is running, or set OPENFANG_MODEL.")
    for key, name in MODEL_FOR_KEY.items():
        if environ.get(key):
            return ModelChoice(name, f"{key} is set", None, table)
    models = await asyncio.gather(*(_served_model(f"{url}/v1") for url in LOCAL_SERVERS.values()))
    for (server, url), model in zip(LOCAL_SERVERS.items(), models, strict=True):
        if model:
            name, endpoint = (f"ollama_chat/{model}", url) if server == "Ollama" else (f"openai/{model}", f"{url}/v1")
            return ModelChoice(name, f"{server} is running", endpoint, table)
    return ModelChoice(BUILTIN, "no model is configured")


async def _served_model(base_url: str, key: str | None = None) -> str | None:
    return next((name for name in await served_models(base_url, key) if "embed" not in name), None)
