"""The `read` step: today's result, from the open page."""

from typing import Literal, assert_never

from openfang.core.actions import Navigate
from openfang.core.conversation import ToolResult
from openfang.core.errors import ActionError
from openfang.core.text import markdown_text, printable
from openfang.host.tools.tool import tool
from openfang.web.door.page import GuardedPage
from openfang.web.skills import reports
from openfang.web.skills.content import read_markdown
from openfang.web.skills.controls import read_controls
from openfang.web.skills.listing import read_items
from openfang.web.skills.product import read_product
from openfang.web.skills.records import is_page_turn, page_lines
from openfang.web.skills.search import Wanted, completed, search_site
from openfang.web.skills.search_controls import Sort
from openfang.web.skills.snapshots import take_snapshot
from openfang.web.skills.variant_prices import VariantOption, read_variant
from openfang.web.task import BrowserTask
from openfang.web.tools.skills import wanted_from
from openfang.web.workflows.compile.answer_sources import EVERY_ITEM, FIGURE
from openfang.web.workflows.format import fits

MAX_PAGE_CHARS = 12_000


@tool(phase="navigate", effect="reads", is_offered=False, is_repairable=False)
async def read(
    task: BrowserTask,
    what: Literal["listing", "product", "lines", "page", "choices"],
    site: str = "",
    query: str = "",
    max_price: str = "",
    min_price: str = "",
    sort: Sort = "site",
    limit: int = EVERY_ITEM,
    lines: list[str] | None = None,
    variant: list[VariantOption] | None = None,
    when_drawn: bool = False,
) -> ToolResult:
    """Read today's result from the open page. What is missing is an error, never an empty answer."""
    page = task.page
    if site:
        await page.act(Navigate(url=await task.site_url(site)))
    if when_drawn:
        await page.until_drawn()
    match what:
        case "listing":
            return await _listing(page, wanted_from(query, max_price, min_price, sort, limit))
        case "product":
            product = await (read_variant(page, variant) if variant else read_product(page))
            if product.price is None and product.in_stock is None:
                raise ActionError(f"{page.url} shows no product.", "not_found")
            return _result(reports.product_report(product), items=[product.model_dump(mode="json")])
        case "lines":
            shown = page_lines(await page.text())
            found = [_line_like(pattern, shown) for pattern in lines or []]
            return _result("\n".join(f"- {markdown_text(line, 500)}" for line in found), lines=found)
        case "choices":
            if not (snapshot := await take_snapshot(page)):
                raise ActionError(f"{page.url} cannot be read.")
            return _result(f"Looked at {page.url}", lines=snapshot.choices)
        case "page":
            content = printable(await read_markdown(page))
            start = content if len(content) <= MAX_PAGE_CHARS else f"{content[:MAX_PAGE_CHARS]}\n\n[The page goes on.]"
            has_more_pages = any(is_page_turn(each.name) for each in await read_controls(page) if not each.disabled)
            return _result(start, content=content, has_more_pages=has_more_pages or start != content)
        case _:
            assert_never(what)


async def _listing(page: GuardedPage, wanted: Wanted) -> ToolResult:
    if not await read_items(page):
        raise ActionError(f"{page.url} shows no list.", "not_found")
    found = await search_site(page, wanted, here=True)
    items = [await completed(page, item) for item in found.items]
    report = reports.top_list(found.model_copy(update={"items": items}))
    return _result(report, items=[item.model_dump(mode="json") for item in items], passed_over=len(found.passed_over))


def _line_like(pattern: str, shown: list[str]) -> str:
    size = pattern.count("\n") + 1
    runs = ["\n".join(shown[start : start + size]) for start in range(len(shown))]
    found = [run for run in runs if FIGURE.sub("*", run) == pattern] or [run for run in runs if fits(run, pattern)]
    if len(set(found)) != 1:
        raise ActionError(f'{len(found)} lines of the page read like "{pattern}".', "not_found")
    return " ".join(found[0].split())


def _result(report: str, **data: object) -> ToolResult:
    return ToolResult(text=report, data={**data, "report": report}, from_page=True)
