"""Where a click's files go, and which links were fetched before."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from urllib.parse import parse_qsl, urlsplit

from openfang.core.actions import Fingerprint, Outcome
from openfang.host.store.knowledge import Entity, Graph
from openfang.host.tools.files import allowed_path
from openfang.web.task import BrowserTask

_PER_VISIT = re.compile(r"(?i)sig|token|expir|nonce|hash|hmac|sess|csrf|auth|^x-(?:amz|goog)|^(?:_|t|ts|timestamp)$")
_DIGIT = re.compile(r"\d")


@asynccontextmanager
async def saving_in(task: BrowserTask, folder: str) -> AsyncIterator[None]:
    if not folder:
        yield
        return
    downloads = (await task.page.tab()).downloads
    usual, downloads.folder = downloads.folder, allowed_path(task, folder)
    try:
        yield
    finally:
        downloads.folder = usual


async def note_fetched(task: BrowserTask, outcome: Outcome) -> None:
    if outcome.downloads and outcome.element:
        entity = Entity(
            name=document_name(outcome.url, outcome.element),
            entity_type="download",
            properties={"paths": outcome.downloads},
            origin=f"task:{task.id}",
        )
        await task.store.knowledge.add(Graph(entities=[entity]))


async def not_fetched(task: BrowserTask, links: Sequence[Fingerprint]) -> list[Fingerprint]:
    """A link that could stand for another file each time, such as "Latest statement", is always new."""
    new = []
    for link in links:
        name = document_name(task.page.url, link)
        is_numbered = _DIGIT.search(name.partition(" ")[2] if len(links) > 1 else link.name + _row_of(link))
        if not is_numbered or not await task.store.knowledge.entity(name):
            new.append(link)
    return new


def document_name(page_url: str, link: Fingerprint) -> str:
    """The same on every visit, though the link's address may be signed anew each time."""
    address = urlsplit(link.attributes.get("href", ""))
    query = [value for key, value in parse_qsl(address.query) if not _PER_VISIT.search(key)]
    parts = [urlsplit(page_url).netloc, link.name, _row_of(link), address.path, *query, link.attributes.get("value")]
    return " ".join(filter(None, parts))


def _row_of(link: Fingerprint) -> str:
    """Next month's statement has the same name as this one, so a row that begins with a date is known by that."""
    return link.attributes.get("dated", link.near)
