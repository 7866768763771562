"""From a site's name to its address: [sites], then memory, then web search."""

import re
from urllib.parse import urlsplit

from openfang.core.errors import ActionError
from openfang.core.urls import is_address, web_url
from openfang.host.config import Config
from openfang.host.store import Store
from openfang.host.store.memory import USER
from openfang.web.search_engines import search_web

_FILLER = re.compile(r"\b(?:my|the|site|website|url|address)\b")
WEB_SEARCH = "web search"


async def site_url(name: str, config: Config, store: Store) -> str:
    name = name.strip()
    if "://" in name:
        return name
    sites = {_plain(key): url for key, url in config.file.sites.items()}
    if is_address(name):
        host, slash, path = name.partition("/")
        bare = host.lower().removeprefix("www.")
        known = sites.get(_plain(bare)) or sites.get(_plain(bare.removesuffix(".com")))
        if not known:
            return web_url(name)
        return known.rstrip("/") + slash + path if path else known
    known = sites.get(_plain(name)) or sites.get(_plain(name) + "com")
    return known or await _remembered(name, config, store) or await _searched(name, config, store)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


async def _remembered(name: str, config: Config, store: Store) -> str | None:
    """Look a site up in memory. A fact from a page does not count: a page must not decide where "my bank" is."""
    wanted = _plain(_FILLER.sub("", name.casefold()))
    for fact in await store.memory.search(config.hand.manifest.id, name, limit=50):
        key = _plain(_FILLER.sub("", fact.key.casefold().replace("_", " ")))
        if key == wanted and fact.source in (USER, WEB_SEARCH) and is_address(fact.value):
            return web_url(fact.value)
    return None


async def _searched(name: str, config: Config, store: Store) -> str:
    fix = f"Give its address, or run `openfang config set sites.{_plain(name)} https://…`."
    try:
        hits = await search_web(f"{name} official site", 8, config)
    except ActionError as error:
        raise ActionError(f"I do not know where {name!r} is. {error}", "network", fix=fix) from None
    places = [urlsplit(hit.url) for hit in hits]
    by_host = [place for place in places if _plain(name) in map(_plain, (place.hostname or "").split("."))]
    by_title = [place for place, hit in zip(places, hits, strict=True) if _plain(hit.title).startswith(_plain(name))]
    # An article about a shop has its name in the title too, but is no home page.
    likely = by_host or [place for place in by_title if len(place.path.strip("/")) <= len("en-us")]
    if not likely:
        raise ActionError(f"A web search found no site called {name!r}.", "not_found", fix=fix)
    url = f"{likely[0].scheme}://{likely[0].netloc}/"
    await store.memory.set(config.hand.manifest.id, f"site:{name.casefold()}", url, WEB_SEARCH)
    return url
