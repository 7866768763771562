"""What an OpenAI-compatible server says about itself."""

import asyncio
import functools

import httpx

from openfang.core.data import Json

_TIMEOUT = httpx.Timeout(2, connect=1)
_certificates = functools.cache(lambda: httpx.create_ssl_context(trust_env=False))  # slow to load


async def ask(url: str, key: str | None, body: Json | None = None) -> Json:
    """Empty if no JSON object comes back."""
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    certificates = await asyncio.to_thread(_certificates)
    try:
        async with httpx.AsyncClient(timeout=_TIMEOUT, trust_env=False, verify=certificates) as client:
            return dict((await client.request("POST" if body else "GET", url, headers=headers, json=body)).json())
    except (httpx.HTTPError, ValueError, TypeError):
        return {}


async def served_models(base_url: str, key: str | None = None) -> dict[str, Json]:
    """By name, in the server's order."""
    try:
        return {str(model["id"]): model for model in (await ask(f"{base_url.rstrip('/')}/models", key))["data"]}
    except (LookupError, TypeError):
        return {}
