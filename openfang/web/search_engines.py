"""Web search through SearXNG or Brave where configured, else through ddgs, which needs no key."""

import asyncio
import html
import re
from collections.abc import Iterable

from openfang.core.data import Data, Json
from openfang.core.errors import ActionError, UserError
from openfang.core.text import one_line
from openfang.host.config import Config

BRAVE_URL = "https://api.search.brave.com/res/v1/web/search"
TIMEOUT_SECONDS = 15


class Hit(Data, frozen=True):
    title: str
    url: str
    snippet: str


async def search_web(query: str, count: int, config: Config) -> list[Hit]:
    settings = config.file.search
    key = config.shell.environ.get(settings.api_key_env)
    provider = settings.provider
    if provider == "auto" and settings.url:
        provider = "searxng"
    elif provider == "auto":
        provider = "brave" if key else "ddgs"
    if provider == "searxng":
        if not settings.url:
            raise UserError("SearXNG has no address.", fix="Run `openfang config set search.url URL`.")
        url = settings.url.rstrip("/").removesuffix("/search") + "/search"
        reply = await _get(url, {"q": query, "format": "json"}, {}, "Check search.url, and that it allows format=json.")
        return _hits(reply.get("results", [])[:count], "url", "content")
    if provider == "brave":
        if not key:
            raise UserError("Brave Search has no key.", fix=f"Set {settings.api_key_env}.")
        headers = {"X-Subscription-Token": key}
        fix = f"Check {settings.api_key_env}."
        reply = await _get(settings.url or BRAVE_URL, {"q": query, "count": count}, headers, fix)
        return _hits(reply.get("web", {}).get("results", []), "url", "description")
    return _hits(await asyncio.to_thread(_ddgs, query, count, config.browser.proxy), "href", "body")


async def _get(url: str, params: Json, headers: dict[str, str], fix: str) -> Json:
    import httpx  # slow to import

    try:
        async with httpx.AsyncClient(timeout=TIMEOUT_SECONDS) as client:
            return dict((await client.get(url, params=params, headers=headers)).raise_for_status().json())
    except httpx.HTTPStatusError as error:
        raise ActionError(f"Web search answered {error.response.status_code}.", "network", fix=fix) from None
    except (httpx.HTTPError, ValueError, TypeError) as error:
        raise ActionError(f"Web search at {url} failed: {one_line(str(error))}.", "network", fix=fix) from None


def _ddgs(query: str, count: int, proxy: str | None) -> list[Json]:
    from ddgs import DDGS
    from ddgs.exceptions import DDGSException

    try:
        return DDGS(proxy=proxy, timeout=TIMEOUT_SECONDS).text(query, max_results=count)
    except DDGSException as error:
        fix = "Check the connection, or configure [search]."
        raise ActionError(f"Web search failed: {one_line(str(error), 120)}.", "network", fix=fix) from None


def _hits(rows: Iterable[Json], url: str, snippet: str) -> list[Hit]:
    def text(markup: object) -> str:
        return one_line(html.unescape(re.sub(r"</?(?:b|strong|em)>", "", str(markup or ""))), 300)

    return [
        Hit(title=text(row.get("title")), url=row[url], snippet=text(row.get(snippet)))
        for row in rows
        if str(row.get(url)).startswith(("http://", "https://"))
    ]
