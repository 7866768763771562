"""`web_fetch`: a GET with no cookies, judged at every redirect."""

import asyncio
import contextlib
import re
from dataclasses import dataclass
from html import unescape
from urllib.parse import urljoin

import httpx

from openfang.core.errors import ActionError
from openfang.core.hosts import host_of, is_private
from openfang.system.documents import response_text
from openfang.web.door.door import Door
from openfang.web.engine.resolver import look_up
from openfang.web.engine.user_agent import PRODUCT
from openfang.web.gate import domains
from openfang.web.gate.payments import judge_address
from openfang.web.scene.facts import Cell, PageFacts
from openfang.web.scene.scene import Scene

MAX_BYTES = 10_000_000
MAX_REDIRECTS = 10
_LINK = re.compile(r"""<a\s[^>]*?href=["']?([^"'\s>]+)[^>]*>(.{0,300}?)</a>""", re.I | re.S)
_TAG = re.compile(r"<[^>]*>")
_READ_FOR_LINKS = 300_000


@dataclass(frozen=True)
class Fetched:
    url: str
    status: int
    content_type: str
    text: str
    cut_at: int | None  # bytes, if it had more


async def fetch(door: Door, url: str) -> Fetched:
    policy = door.policy
    headers = {"User-Agent": policy.browser.user_agent or PRODUCT}
    try:
        async with asyncio.timeout(policy.timeout_seconds):
            async with await asyncio.to_thread(
                httpx.AsyncClient, proxy=policy.browser.proxy, headers=headers, timeout=None
            ) as client:
                for _ in range(MAX_REDIRECTS):
                    await _check(door, url)
                    async with client.stream("GET", url) as response:
                        door.request_filter.saw_internet |= not is_private(host_of(url))
                        if not response.next_request:
                            return await _read(door, url, response)
                        url = str(response.next_request.url)
    except (TimeoutError, httpx.TimeoutException):
        raise ActionError(f"{url} did not answer within {policy.timeout_seconds:g} seconds.", "timeout") from None
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise ActionError(f"{url} could not be fetched: {error or type(error).__name__}.", "network") from None
    raise ActionError(f"{url} redirects in a circle.", "network")


async def _check(door: Door, url: str) -> None:
    door.check_address(url)
    if (decision := judge_address(url, await door.known_pages(url))).verdict == "spends":
        raise ActionError(
            f"{url} was not fetched: {decision.reasons[0]}.",
            "refused",
            fix="Open it in the browser, which asks the user.",
        )
    resolved = () if door.policy.browser.proxy else await look_up(host_of(url))  # a proxy has its own
    if reason := domains.refusal(url, door.policy, from_internet=door.request_filter.saw_internet, resolved=resolved):
        raise ActionError(f"{url} was not fetched: {reason}.", "refused")


async def _read(door: Door, url: str, response: httpx.Response) -> Fetched:
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > MAX_BYTES:
            break
    content_type = response.headers.get("content-type", "")
    if (is_cut := len(body) > MAX_BYTES) and "pdf" in content_type:
        raise ActionError(f"{url} is larger than {MAX_BYTES:,} bytes.", fix="Download it, and read the file.")
    text = await asyncio.to_thread(response_text, bytes(body[:MAX_BYTES]), content_type, url)
    if "html" in content_type:
        door.seen.appendleft(await asyncio.to_thread(_as_page, url, text[:_READ_FOR_LINKS]))
    return Fetched(url, response.status_code, content_type, text, MAX_BYTES if is_cut else None)


def _as_page(url: str, html: str) -> Scene:
    """Read enough of the HTML to know a link that buys, should the next request be for one."""
    links = []
    for href, label in _LINK.findall(html):
        with contextlib.suppress(ValueError):
            links.append((urljoin(url, unescape(href)), unescape(_TAG.sub(" ", label)).strip()))
    texts = [unescape(text).strip() for text in _TAG.split(html) if text.strip() and len(text) < 300]
    return Scene(PageFacts(url=url, links=links, cells=[Cell(text=text) for text in texts[:1500]]))
