"""A page's main content as Markdown."""

import asyncio
import re
from urllib.parse import urljoin

from openfang.session.session import Session

_NOT_CONTENT = "head, script, style, noscript, template, svg, nav, aside, body > header, body > footer, [hidden]"


async def read_markdown(session: Session) -> str:
    """Only what is visible, without the site's menus and suggestions."""
    return await asyncio.to_thread(html_to_markdown, await session.call("readMainHtml"))


def html_to_markdown(html: str, base_url: str = "") -> str:
    """For HTML that no browser has laid out. A large page takes a while, so call it off the event loop."""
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
