"""The names of model providers, and what each stands for."""

import difflib

from openfang.core.errors import UserError
from openfang.host.models.library import load_litellm

# In the order in which a key chooses one.
USUAL_MODELS = {
    "anthropic": "claude-sonnet-5",
    "openai": "gpt-5.4-mini",
    "gemini": "gemini-flash-latest",
    "groq": "openai/gpt-oss-120b",
    "deepseek": "deepseek-flash",
    "mistral": "mistral-large-latest",
    "xai": "grok-4.7",
    "openrouter": "openrouter/auto",
}
OLLAMA = "ollama_chat"  # litellm's plain "ollama" route sends no tools
CUSTOM = "custom"
# Where each listens unless it is told otherwise.
LOCAL_ADDRESSES = {
    OLLAMA: "http://127.0.0.1:11434",
    "lmstudio": "http://127.0.0.1:1234/v1",
    "llamacpp": "http://127.0.0.1:8080/v1",
    "vllm": "http://127.0.0.1:8000/v1",
}
SPEAK_AS_OPENAI = ("lmstudio", "llamacpp", "vllm", CUSTOM)
_OTHER_NAMES = {
    "ollama": OLLAMA,
    "google": "gemini",
    "lm_studio": "lmstudio",
    "lm-studio": "lmstudio",
    "lm studio": "lmstudio",
    "llama.cpp": "llamacpp",
    "llama_cpp": "llamacpp",
    "llama-cpp": "llamacpp",
}


def provider_named(name: str) -> str:
    plain = name.strip().lower()
    return _OTHER_NAMES.get(plain, plain)


def key_owner(name: str) -> str:
    """The provider whose key the user means. They may name it by its variable."""
    provider = provider_named(name.lower().removesuffix("_api_key"))
    common = [*USUAL_MODELS, *LOCAL_ADDRESSES, CUSTOM]
    if provider in common or provider in load_litellm().provider_list:
        return provider
    meant = difflib.get_close_matches(provider, common, 1)
    fix = f"Did you mean {meant[0]}?" if meant else f"The usual ones are {', '.join(USUAL_MODELS)}."
    raise UserError(f"No provider is called {name!r}.", fix=fix)
