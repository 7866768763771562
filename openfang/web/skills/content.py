"""A page's main content as Markdown, and its tables as rows of text."""

import asyncio
import re
from urllib.parse import urljoin

from openfang.core.data import Data
from openfang.core.text import markdown_text
from openfang.web.door.page import GuardedPage

_NOT_CONTENT = "head, script, style, noscript, template, svg, nav, aside, body > header, body > footer, [hidden]"


async def read_markdown(page: GuardedPage) -> str:
    """The visible content as Markdown, without the site's menus and suggestions."""
    return await asyncio.to_thread(html_to_markdown, await page.call("readMainHtml"))


def html_to_markdown(html: str, base_url: str = "") -> str:
    """Converts HTML that no browser has laid out. A large page takes a while, so call it off the event loop."""
    from bs4 import BeautifulSoup  # slow to import, and most tasks read outlines alone
    from markdownify import MarkdownConverter

    page = BeautifulSoup(html, "html.parser")
    for element in page.select(_NOT_CONTENT):
        element.extract()
    for link in page.select("a[href]"):
        try:
            link["href"] = urljoin(base_url, str(link["href"]))
        except ValueError:
            link.unwrap()
    converter = MarkdownConverter(heading_style="ATX", bullets="-", strip=["img"], table_infer_header=True)
    try:
        markdown: str = converter.convert_soup(page.select_one("main, [role=main]") or page)
    except RecursionError:  # thousands of unclosed tags
        markdown = page.get_text("\n")
    return re.sub(r"\n\s*\n", "\n\n", markdown).strip()


class Table(Data, frozen=True):
    caption: str = ""
    headers: list[str]  # empty if the table has none
    rows: list[list[str]]

    def as_markdown(self) -> str:
        width = len(self.headers or self.rows[0])
        lines = [self.headers or [""] * width, ["---"] * width, *self.rows]
        body = "\n".join(f"| {' | '.join(markdown_text(cell, 500) for cell in line)} |" for line in lines)
        return f"{markdown_text(self.caption)}\n\n{body}".lstrip()


async def read_tables(page: GuardedPage) -> list[Table]:
    return [
        Table(caption=table["caption"], headers=table["rows"].pop(0) if table["headed"] else [], rows=table["rows"])
        for frame in await page.call_frames("readTables")
        for table in frame or []
    ]
