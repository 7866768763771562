"""Research without the browser."""

import asyncio

from openfang.core.conversation import ToolResult
from openfang.core.urls import web_url
from openfang.host.tools.paging import one_part
from openfang.host.tools.tool import tool
from openfang.web.search_engines import search_web
from openfang.web.skills.content import html_to_markdown
from openfang.web.task import BrowserTask

MAX_RESULTS = 20


@tool(phase="navigate", effect="reads", topic="web", only_fetches=True)
async def web_search(task: BrowserTask, query: str, max_results: int = 5) -> ToolResult:
    """Search the web."""
    task.vet_disclosure(query, "a search engine")
    task.page.note_internet()
    task.page.progress(f'Searching the web for "{query}"...')
    hits = await search_web(query, min(max(max_results, 1), MAX_RESULTS), task.config)
    text = "\n".join(f"{hit.title} | {hit.url} | {hit.snippet}" for hit in hits) or "No results."
    return ToolResult(text=text, data={"results": [hit.model_dump() for hit in hits]}, from_page=True)


@tool(phase="navigate", effect="reads", topic="web", only_fetches=True)
async def web_fetch(task: BrowserTask, url: str, part: int = 1) -> ToolResult:
    """Read a URL without the browser."""
    task.page.progress(f"Fetching {url}...")
    fetched = await task.page.fetch(web_url(url))
    text = fetched.text
    if "html" in fetched.content_type:
        text = await asyncio.to_thread(html_to_markdown, text, fetched.url)
    content = task.page.mask(one_part(text, part))
    if fetched.cut_at:
        content += f"\n[Only its first {fetched.cut_at:,} bytes were fetched.]"
    return ToolResult(
        ok=fetched.status < 400,
        text=f"HTTP {fetched.status} {fetched.url}\n{content}",
        data={"url": fetched.url, "status": fetched.status, "content": content},
        from_page=True,
    )
