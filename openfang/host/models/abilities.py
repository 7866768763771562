"""What a model can take in, from litellm's table or from the server that runs it."""

import contextlib
from dataclasses import dataclass, replace
from typing import Any

from openfang.core.data import Json
from openfang.host.models.choice import ModelChoice
from openfang.host.models.model_server import ask, served_models
from openfang.host.models.providers import OLLAMA, SPEAK_AS_OPENAI

LOCAL_WINDOW = 16_384  # assumed where a server does not say, and what Ollama is asked for


@dataclass(frozen=True)
class Abilities:
    window: int = LOCAL_WINDOW
    max_output: int | None = None
    sees: bool = True
    calls_tools: bool = True
    thinks: bool | None = None  # None: it may


# A hosted model that litellm does not know is newer than its table. If this is too much, the provider says so.
UNKNOWN_HOSTED = Abilities(window=65_536, max_output=8192, thinks=True)


async def abilities_of(litellm: Any, choice: ModelChoice, provider: str, key: str | None) -> Abilities:
    found = None if provider in (OLLAMA, *SPEAK_AS_OPENAI) else _from_table(litellm, choice.name)
    if not found and choice.base_url and provider in (OLLAMA, "openai", "hosted_vllm", *SPEAK_AS_OPENAI):
        found, model = Abilities(), choice.name.partition("/")[2]
        with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):
            read = {OLLAMA: _from_ollama, "lmstudio": _from_lm_studio}.get(provider, _as_served)
            found = await read(choice.base_url.rstrip("/"), model, key)
    found = found or UNKNOWN_HOSTED
    return replace(found, window=choice.table.context_window or found.window)


def _from_table(litellm: Any, name: str) -> Abilities | None:
    """A router's name for a model ends in its maker's name for it."""
    spellings = (name.split("/", skipped)[-1] for skipped in range(name.count("/") + 1))
    known: Json = next(filter(None, map(litellm.model_cost.get, spellings)), {})
    if not known.get("max_input_tokens"):
        return None
    return Abilities(
        window=known["max_input_tokens"],
        max_output=known.get("max_output_tokens"),
        sees=bool(known.get("supports_vision")),
        thinks=bool(known.get("supports_reasoning")),
    )


async def _from_ollama(base_url: str, model: str, key: str | None) -> Abilities:
    able = (await ask(f"{base_url}/api/show", key, {"model": model}))["capabilities"]
    return Abilities(sees="vision" in able, calls_tools="tools" in able, thinks="thinking" in able)


async def _from_lm_studio(base_url: str, model: str, key: str | None) -> Abilities:
    entry = (await served_models(f"{base_url.removesuffix('/v1')}/api/v0", key))[model]
    return Abilities(window=int(entry.get("loaded_context_length") or LOCAL_WINDOW), sees=entry["type"] == "vlm")


async def _as_served(base_url: str, model: str, key: str | None) -> Abilities:
    listed = await served_models(base_url, key)
    entry = listed.get(model) or next(iter(listed.values()), {})
    if entry.get("owned_by") != "llamacpp":  # vLLM and OpenRouter each have their name for it
        return Abilities(int(entry.get("max_model_len") or entry.get("context_length") or LOCAL_WINDOW))
    # Where a model's template has no place for tools, llama.cpp drops them without a word.
    facts = await ask(f"{base_url.removesuffix('/v1')}/props", key)
    return Abilities(
        window=int(facts["default_generation_settings"]["n_ctx"]) or LOCAL_WINDOW,
        sees=facts.get("modalities", {}).get("vision", True),
        calls_tools=facts.get("chat_template_caps", {}).get("supports_tools", True),
    )
