"""Which model a task gets, and why."""

import asyncio
from dataclasses import dataclass, field, replace

from openfang.core.errors import UserError
from openfang.core.urls import web_url
from openfang.host.config import Config
from openfang.host.config.main_file import ModelTable
from openfang.host.models.keys import find_key, stored_keys
from openfang.host.models.providers import (
    CUSTOM,
    LOCAL_ADDRESSES,
    OLLAMA,
    SPEAK_AS_OPENAI,
    USUAL_MODELS,
    provider_named,
)

BUILTIN = "builtin"
LOOKED_FOR = {OLLAMA: "Ollama", "lmstudio": "LM Studio", "llamacpp": "llama.cpp"}  # vLLM's port is anybody's


@dataclass(frozen=True)
class ModelChoice:
    name: str
    reason: str
    base_url: str | None = None
    table: ModelTable = field(default_factory=ModelTable)

    @property
    def provider(self) -> str | None:
        return self.name.partition("/")[0] if "/" in self.name else None

    @property
    def route(self) -> str:
        """The name that litellm knows it by."""
        return f"openai/{self.name.partition('/')[2]}" if self.provider in SPEAK_AS_OPENAI else self.name


async def choose_model(config: Config, name: str | None = None, base_url: str | None = None) -> ModelChoice:
    if named := named_model(config, name, base_url):
        return named
    table = _default_table(config)
    provider, base_url = _provider_in(table), base_url or _base_url_in(config) or table.base_url
    if provider in USUAL_MODELS and not base_url:
        return ModelChoice(f"{provider}/{USUAL_MODELS[provider]}", "config.toml", None, table)
    if provider or base_url:
        return await _first_served(config, provider or "openai", base_url, table)
    return await _detect(config, table)


def named_model(config: Config, name: str | None = None, base_url: str | None = None) -> ModelChoice | None:
    """The one that the user has chosen, as against one that a key or a running server suggests."""
    default, base_url = _default_table(config), base_url or _base_url_in(config)
    configured = _from_table(config, default, "config.toml", base_url)
    if not (asked := name or config.shell.environ.get("OPENFANG_MODEL")):
        return configured
    reason, provider = "asked for" if name else "OPENFANG_MODEL", _provider_in(default)
    is_local = provider in (*LOCAL_ADDRESSES, CUSTOM)
    if is_local and "/" not in asked and asked != BUILTIN:
        asked = f"{provider}/{asked}"  # or litellm would guess a hosted provider from the name
    if configured and configured.name == _in_full(asked, configured.base_url):
        return replace(configured, reason=reason)
    # The configured key and endpoint belong to the configured model or local server, and must not go to another.
    is_own = provider_named(asked.partition("/")[0]) == provider if is_local else not configured
    table = default if is_own else default.model_copy(update={"api_key_env": None, "base_url": None})
    return _addressed(config, asked, reason, base_url or table.base_url, table)


def choose_fallback(config: Config) -> ModelChoice | None:
    return _from_table(config, config.file.fallback_model, "fallback", None)


def _base_url_in(config: Config) -> str | None:
    return web_url(url) if (url := config.shell.environ.get("OPENFANG_BASE_URL")) else None


def _default_table(config: Config) -> ModelTable:
    agent, default = config.hand.manifest.agent, config.file.default_model
    if agent.model == "default":
        return default
    return default.model_copy(update=agent.model_dump(include={"provider", "model", "api_key_env", "base_url"}))


def _provider_in(table: ModelTable) -> str | None:
    return None if table.provider in (None, "", "default") else provider_named(table.provider or "")


def _from_table(config: Config, table: ModelTable, reason: str, base_url: str | None) -> ModelChoice | None:
    if not table.model:
        return None
    provider, (first, slash, _) = _provider_in(table), table.model.partition("/")
    is_whole = table.model == BUILTIN or not provider or (slash and provider_named(first) == provider)
    name = table.model if is_whole else f"{provider}/{table.model}"
    return _addressed(config, name, reason, base_url or table.base_url, table)


def _in_full(name: str, base_url: str | None) -> str:
    provider, slash, model = name.partition("/")
    if slash:
        return f"{provider_named(provider)}/{model}"
    return f"openai/{name}" if base_url and name != BUILTIN else name


def _addressed(config: Config, name: str, reason: str, base_url: str | None, table: ModelTable) -> ModelChoice:
    choice = ModelChoice(_in_full(name, base_url), reason, base_url, table)
    return choice if base_url else replace(choice, base_url=_usual_address(config, choice.provider))


def _usual_address(config: Config, provider: str | None) -> str | None:
    """None for a hosted provider. Any other must have one, since litellm's default is OpenAI."""
    if provider == CUSTOM:
        raise UserError('The provider "custom" has no address.', fix="Set its base_url, or OPENFANG_BASE_URL.")
    variable = {OLLAMA: "OLLAMA_API_BASE", "lmstudio": "LM_STUDIO_API_BASE"}.get(provider or "", "")
    return config.shell.environ.get(variable) or LOCAL_ADDRESSES.get(provider or "")


async def _first_served(config: Config, provider: str, base_url: str | None, table: ModelTable) -> ModelChoice:
    if not (base_url := base_url or _usual_address(config, provider)):
        raise UserError(f"config.toml names the provider {provider}, and no model.", fix="Set default_model.model.")
    key = await find_key(config, provider, table.api_key_env)
    if model := await _served_model(provider, base_url, key.value):
        return ModelChoice(f"{provider}/{model}", f"served at {base_url}", base_url, table)
    raise UserError(f"{base_url} lists no model.", fix="Check that it is running, or set OPENFANG_MODEL.")


async def _detect(config: Config, table: ModelTable) -> ModelChoice:
    for provider, model in USUAL_MODELS.items():
        if config.shell.environ.get(variable := f"{provider.upper()}_API_KEY"):
            return ModelChoice(f"{provider}/{model}", f"{variable} is set", None, table)
    stored, trouble = await stored_keys(config)
    for provider, model in USUAL_MODELS.items():
        if provider in stored:
            return ModelChoice(f"{provider}/{model}", "its key is stored", None, table)
    served = await asyncio.gather(*(_served_model(provider, LOCAL_ADDRESSES[provider]) for provider in LOOKED_FOR))
    for (provider, server), found in zip(LOOKED_FOR.items(), served, strict=True):
        if found:
            return ModelChoice(f"{provider}/{found}", f"{server} is running", LOCAL_ADDRESSES[provider], table)
    reason = "no model is configured, and the vault is locked" if trouble else "no model is configured"
    return ModelChoice(BUILTIN, reason)


async def _served_model(provider: str, base_url: str, key: str | None = None) -> str | None:
    """Ollama also lists models that it passes on to its maker's servers. Their tags end in "cloud"."""
    from openfang.host.models.model_server import served_models  # httpx is slow to import

    names = await served_models(f"{base_url.rstrip('/')}/v1" if provider == OLLAMA else base_url, key)
    return next((name for name in names if "embed" not in name and not name.endswith((":cloud", "-cloud"))), None)
