"""What a model can take in, from litellm's table or from the server that runs it."""

import contextlib
from dataclasses import dataclass, replace
from typing import Any

from openfang.agent.choice import ModelChoice
from openfang.agent.model_server import ask, served_models

ASSUMED_WINDOW = 16_384  # also what Ollama is asked for


@dataclass(frozen=True)
class Abilities:
    window: int = ASSUMED_WINDOW
    max_output: int | None = None
    sees: bool = True
    calls_tools: bool = True


async def abilities_of(litellm: Any, choice: ModelChoice, provider: str, key: str | None) -> Abilities:
    found = Abilities()
    if known := litellm.model_cost.get(choice.name) or litellm.model_cost.get(choice.name.partition("/")[2]):
        window = provider != "ollama_chat" and known.get("max_input_tokens")
        found = Abilities(window or ASSUMED_WINDOW, known.get("max_output_tokens"), bool(known.get("supports_vision")))
    elif provider == "openai" and choice.base_url:
        with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):
            found = await _as_served(choice.base_url.rstrip("/"), choice.name.partition("/")[2], key)
    return replace(found, window=choice.table.context_window or found.window)


async def _as_served(base_url: str, model: str, key: str | None) -> Abilities:
    listed = await served_models(base_url, key)
    entry = listed.get(model) or next(iter(listed.values()), {})
    if entry.get("owned_by") != "llamacpp":
        return Abilities(int(entry.get("max_model_len") or ASSUMED_WINDOW))  # vLLM's name for it
    # Where a model's template has no place for tools, llama.cpp drops them without a word.
    facts = await ask(f"{base_url.removesuffix('/v1')}/props", key)
    return Abilities(
        window=int(facts["default_generation_settings"]["n_ctx"]) or ASSUMED_WINDOW,
        sees=facts.get("modalities", {}).get("vision", True),
        calls_tools=facts.get("chat_template_caps", {}).get("supports_tools", True),
    )
