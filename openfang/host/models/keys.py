"""Where a provider's key comes from: the caller's environment, or else the vault."""

import asyncio
from dataclasses import dataclass, field

from openfang.core.errors import UserError
from openfang.host.config import Config
from openfang.host.models.providers import SPEAK_AS_OPENAI
from openfang.host.vault.vault import Vault


@dataclass(frozen=True)
class ApiKey:
    value: str | None = field(repr=False)
    source: str  # as the user knows it
    how_to_set: str


async def stored_keys(config: Config) -> tuple[dict[str, str], str]:
    """By provider, and why they could not be read. A task that needs none must not fail for a locked keyring."""
    try:
        return await asyncio.to_thread(Vault(config.home).service_keys), ""
    except UserError as error:
        return {}, str(error)


async def find_key(config: Config, provider: str, variable: str | None = None) -> ApiKey:
    """`variable` is the one that the config names in place of the provider's own."""
    environ, variable = config.shell.environ, variable or f"{provider.upper()}_API_KEY"
    if value := environ.get(variable):
        return ApiKey(value, variable, f"Set {variable} to a valid key.")
    stored, trouble = await stored_keys(config)
    if value := stored.get(provider):
        return ApiKey(value, f"the stored {provider} key", f"Store a valid one with `openfang keys set {provider}`.")
    borrowed = environ.get("OPENAI_API_KEY") if provider in SPEAK_AS_OPENAI else None
    return ApiKey(borrowed, variable, trouble or f"Set {variable}, or run `openfang keys set {provider}`.")
