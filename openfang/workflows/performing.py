"""The tools that only a replay calls: do one step and check it, probe the page, read the result."""

import contextlib
import fnmatch
import re
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import TypeAdapter

from openfang.core import actions
from openfang.core.actions import Action, Fingerprint, Outcome, Target
from openfang.core.conversation import ToolResult
from openfang.core.errors import ActionError
from openfang.core.text import markdown_text, printable
from openfang.skills import reports
from openfang.skills.content import read_markdown
from openfang.skills.forms import read_errors
from openfang.skills.listing import read_items
from openfang.skills.product import read_product
from openfang.skills.search import Sort, completed, search_site
from openfang.tools.context import ToolContext
from openfang.tools.downloads import not_fetched, note_fetched, saving_in
from openfang.tools.files import allowed_path
from openfang.tools.glances import glance_at, page_lines
from openfang.tools.registry import tool
from openfang.tools.skills import wanted_from
from openfang.workflows.model import Do, Expect, Matching
from openfang.workflows.readings import EVERY_ITEM, FIGURE
from openfang.workflows.upkeep import set_cart_quantity, sign_in_if_asked

ACTIONS: TypeAdapter[Action] = TypeAdapter(Action)
OPERATIONS = tuple(ACTIONS.json_schema()["discriminator"]["mapping"])
MAX_PAGE_CHARS = 12_000


def is_replay_tool(name: str) -> bool:
    return name.startswith("replay_") or name == read.name


def as_action(step: Do) -> Action:
    fields: dict[str, Any] = step.arguments | {"op": step.do}
    fields |= {name: str(fields[name]) for name in ("text", "option") if name in fields}
    if step.target:
        fields["target"] = _target(step.target)
    if "onto" in fields:
        fields["onto"] = _target(fields["onto"])
    return ACTIONS.validate_python(fields)


def _target(target: Fingerprint | str) -> Target:
    return Target(query=target) if isinstance(target, str) else Target(fingerprint=target)


@tool(phase="interact")
async def replay_step(task: ToolContext, step: Do) -> ToolResult:
    """Do a step, and check it."""
    action, session = as_action(step), task.session
    if isinstance(action, actions.Upload):
        action = action.model_copy(update={"paths": [str(allowed_path(task, path)) for path in action.paths]})
    already = len(session.performed)
    try:
        outcome = await _checked(task, step, action)
    except ActionError:
        was_sent = any(done.submitted for done in session.performed[already:])
        if was_sent or not await sign_in_if_asked(task):
            raise
        outcome = await _checked(task, step, action)
    if step.cart:
        await set_cart_quantity(task, step.cart)
    return ToolResult(text="Done.", data=outcome.model_dump(include={"url", "title", "downloads"}))


async def _checked(task: ToolContext, step: Do, action: Action) -> Outcome:
    async with saving_in(task, step.save_in):
        outcome = await task.session.act(action)
    await note_fetched(task, outcome)
    if outcome.status and outcome.status >= 400:
        raise ActionError(f"{outcome.url} answered with HTTP {outcome.status}.", "network")
    if step.expect.change and outcome.changes == actions.NO_CHANGE and not outcome.submitted:
        raise ActionError(actions.NO_CHANGE)
    if step.expect.download and not outcome.downloads:
        raise ActionError("No file was downloaded.")
    is_still_on_form = outcome.submitted and not step.cart and step.target and await _is_present(task, step.target)
    if is_still_on_form and (errors := await read_errors(task.session)):
        raise ActionError(f"The site refused it: {' '.join(errors[:2])}")
    await _check(task, step.expect)
    return outcome


async def _check(task: ToolContext, expect: Expect) -> None:
    session = task.session
    path = urlsplit(session.url).path
    if expect.path and not _fits(path.rstrip("/"), expect.path.rstrip("/")):
        raise ActionError(f"It led to {path}, and not to {expect.path}.")
    if expect.text and not _fits(await session.text(), f"*{expect.text}*"):
        raise ActionError(f'The page does not say "{expect.text}".')


def _fits(text: str, pattern: str) -> bool:
    return fnmatch.fnmatchcase(text.lower(), re.sub(r"[\[?]", r"[\g<0>]", pattern.lower()))


@tool(phase="interact")
async def replay_check(task: ToolContext, expect: Expect) -> str:
    """Check a step that a model repaired."""
    await _check(task, expect)
    return "It holds."


@tool(phase="navigate")
async def replay_elements(task: ToolContext, wanted: Matching, only_new: bool) -> ToolResult:
    """All elements of that role and name; with `only_new`, less the links whose files were fetched before."""
    tab = await task.session.tab()
    found = await tab.locate(Target(role=wanted.role, name=wanted.name or None, exact=wanted.exact))
    elements = [(await tab.resolve(Target(ref=element.ref))).fingerprint for element in found]
    if not elements:
        raise ActionError(f'The page has no {wanted.role} named like "{wanted.name}".', "not_found")
    elements = await not_fetched(task, elements) if only_new else elements
    return ToolResult(text=f"{len(elements)} to do.", data={"elements": [each.model_dump() for each in elements]})


@tool(phase="navigate")
async def replay_probe(task: ToolContext, wanted: Fingerprint | str) -> ToolResult:
    """Whether an element or a text is on the page."""
    present = await _is_present(task, wanted)
    return ToolResult(text=f"{wanted}: {present}", data={"present": present})


async def _is_present(task: ToolContext, wanted: Fingerprint | str) -> bool:
    with contextlib.suppress(ActionError):
        if isinstance(wanted, str):
            return _fits(await task.session.text(), f"*{wanted}*")
        return bool(await (await task.session.tab()).locate(Target(fingerprint=wanted)))
    return False


@tool(phase="navigate")
async def read(
    task: ToolContext,
    what: Literal["listing", "product", "lines", "page", "choices"],
    site: str = "",
    query: str = "",
    max_price: str = "",
    min_price: str = "",
    sort: Sort = "site",
    limit: int = EVERY_ITEM,
    lines: list[str] | None = None,
) -> ToolResult:
    """Read today's result from the open page. What is missing is an error, never an empty answer."""
    session = task.session
    if site:
        await session.act(actions.Navigate(url=await task.site_url(site)))
    data: dict[str, Any]
    if what == "listing":
        if not await read_items(session):
            raise ActionError(f"{session.url} shows no list.", "not_found")
        found = await search_site(session, wanted_from(query, max_price, min_price, sort, limit), here=True)
        found = found.model_copy(update={"items": [await completed(session, item) for item in found.items]})
        report = reports.top_list(found)
        data = {"items": [item.model_dump(mode="json") for item in found.items], "passed_over": len(found.passed_over)}
    elif what == "product":
        product = await read_product(session)
        if product.price is None and product.in_stock is None:
            raise ActionError(f"{session.url} shows no product.", "not_found")
        report, data = reports.product_report(product), {"items": [product.model_dump(mode="json")]}
    elif what == "lines":
        shown = page_lines(await session.text())
        data = {"lines": [_line_like(pattern, shown) for pattern in lines or []]}
        report = "\n".join(f"- {markdown_text(line, 500)}" for line in data["lines"])
    elif what == "choices":
        if not (glance := await glance_at(session)):
            raise ActionError(f"{session.url} cannot be read.")
        report, data = f"Looked at {session.url}", {"lines": glance.choices}
    else:
        report = printable(await read_markdown(session))[:MAX_PAGE_CHARS]
        data = {"content": report}
    return ToolResult(text=report, data=data | {"report": report}, from_page=True)


def _line_like(pattern: str, shown: list[str]) -> str:
    size = pattern.count("\n") + 1
    runs = ["\n".join(shown[start : start + size]) for start in range(len(shown))]
    found = [run for run in runs if FIGURE.sub("*", run) == pattern] or [run for run in runs if _fits(run, pattern)]
    if len(set(found)) != 1:
        raise ActionError(f'{len(found)} lines of the page read like "{pattern}".', "not_found")
    return " ".join(found[0].split())
