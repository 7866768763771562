"""The browser's primitives."""

import asyncio
import contextlib
from typing import Literal, assert_never

from openfang.core import actions
from openfang.core.actions import Action, Outcome, Target
from openfang.core.conversation import ToolResult
from openfang.core.data import now
from openfang.core.errors import ActionError, UserError
from openfang.core.requests import refusal_among
from openfang.core.text import one_line
from openfang.host.tools.files import allowed_path
from openfang.host.tools.paging import one_part
from openfang.host.tools.tool import tool
from openfang.system.files import write_atomically
from openfang.web.skills.content import read_markdown
from openfang.web.task import BrowserTask
from openfang.web.tools.downloads import note_fetched, saving_in
from openfang.web.tools.row_clicks import click_in_rows

LONGEST_SIDE_FOR_MODEL = 2000  # Anthropic refuses more in a request with many pictures, and any model would blur it
GestureName = Literal[
    "press", "scroll", "hover", "dblclick", "rightclick", "drag", "upload", "back", "reload", "tab", "accept",
    "dismiss", "wait",
]  # fmt: skip


def outcome_result(outcome: Outcome) -> ToolResult:
    notes = [f"Saved {path}" for path in outcome.downloads if path not in outcome.changes] + outcome.warnings
    status = f" (HTTP {outcome.status})" if (outcome.status or 0) >= 400 else ""
    heading = [f"{one_line(outcome.title, 80)} | {one_line(outcome.url, 160)}{status}"] if outcome.navigated else []
    data = outcome.model_dump(mode="json", include={"url", "title", "status", "downloads", "dialog"})
    return ToolResult(
        ok=not refusal_among(outcome.writes),
        text="\n".join([*heading, outcome.changes, *notes]),
        data=data | {"changed": outcome.changes != actions.NO_CHANGE},
        from_page=True,
        opened_page=outcome.new_view,
    )


async def _act(task: BrowserTask, action: Action) -> ToolResult:
    return outcome_result(await task.page.act(action))


@tool(phase="navigate", effect="page", shows_page=True, is_primitive=True)
async def browser_navigate(task: BrowserTask, url: str) -> ToolResult:
    """Open a URL or a site by name. Returns its outline."""
    address = await task.site_url(url)
    task.page.progress(f"Navigating to {url}...")
    return await _act(task, actions.Navigate(url=address))


@tool(phase="interact", effect="page", shows_page=True, is_primitive=True)
async def browser_click(
    task: BrowserTask, selector: str, row: str = "", each: bool = False, save_in: str = ""
) -> ToolResult:
    """Click a ref (e5), visible text, CSS selector or screenshot point (@x,y). row: words of its row ("Ana | Draft");
    selector may then be a role. each: in every such row. save_in: a download's folder."""
    async with saving_in(task, save_in):
        if row or each:
            outcome, rows = await click_in_rows(task.page, selector, row, in_each=each)
        else:
            outcome, rows = await task.page.act(actions.Click(target=Target(query=selector))), ""
    await note_fetched(task, outcome)
    task.page.progress(f'Clicked "{(outcome.element and outcome.element.name) or selector}".')
    result = outcome_result(outcome)
    return result.model_copy(update={"text": f"{rows}\nAfter the last:\n{result.text}"}) if rows else result


@tool(phase="interact", effect="page", shows_page=True, is_primitive=True)
async def browser_type(
    task: BrowserTask, text: str, selector: str = "", old: str = "", submit: bool = False
) -> ToolResult:
    """Set a field, select or slider, or just its part old. No selector: at the cursor. submit presses Enter."""
    if old and not selector:
        raise UserError("old needs a selector.")
    if not selector:
        return await _act(task, actions.Type(text=text, submit=submit))
    target = Target(query=selector)
    try:
        return await _act(task, actions.Fill(target=target, text=text, old=old, submit=submit))
    except ActionError as error:
        if error.kind != "failed" or old or not (drop_down := await _drawn_drop_down(task, target)):
            raise
    await task.page.act(actions.Click(target=drop_down))  # two clicks, since the gate must judge each
    return await _act(task, actions.Click(target=Target(ref=await task.page.call("optionInPopUp", text))))


async def _drawn_drop_down(task: BrowserTask, target: Target) -> Target | None:
    with contextlib.suppress(ActionError):
        element = await (await task.page.tab()).resolve(target, for_field=True)
        if await task.page.call("looksLikeDropDown", element=element):
            return Target(ref=element.ref)
    return None


@tool(phase="interact", effect="page", shows_page=True, is_primitive=True)
async def browser_act(task: BrowserTask, action: GestureName, selector: str = "", value: str = "") -> ToolResult:
    """value is: press, key; scroll, up|down|top|bottom; drag, target or points; upload, path; tab, index; wait,
    text or seconds. accept and dismiss answer a dialog."""
    return await _act(task, _gesture(task, action, Target(query=selector) if selector else None, value))


def _gesture(task: BrowserTask, gesture: GestureName, target: Target | None, value: str) -> Action:
    def needed() -> Target:
        if target is None:
            raise UserError(f"{gesture} needs a selector.")
        return target

    match gesture:
        case "press":
            return actions.Press(target=target, key=value or "Enter")
        case "scroll" if value.removeprefix("-").isdecimal():
            return actions.Scroll(target=target, by=int(value))
        case "scroll":
            return actions.Scroll.model_validate({"target": target, "to": value or (None if target else "down")})
        case "hover":
            return actions.Hover(target=needed())
        case "dblclick":
            return actions.Click(target=needed(), count=2)
        case "rightclick":
            return actions.Click(target=needed(), button="right")
        case "drag":
            return actions.Drag(target=needed(), onto=Target(query=value))
        case "upload":
            return actions.Upload(target=needed(), paths=[str(allowed_path(task, value))])
        case "back" | "reload":
            return actions.History(move=gesture)
        case "tab":
            return actions.SwitchTab.model_validate({"index": value})
        case "accept" | "dismiss":
            return actions.AnswerDialog(accept=gesture == "accept", text=value or None)
        case "wait" if not value or value.replace(".", "", 1).isdecimal():
            return actions.Wait(until="time", seconds=min(float(value or 1), 60))
        case "wait":
            return actions.Wait(until="text", value=value, seconds=30)
        case _:
            assert_never(gesture)


@tool(phase="navigate", effect="reads", shows_page=True, is_primitive=True)
async def browser_read_page(
    task: BrowserTask, ref: str = "", find: str = "", text: bool = False, part: int = 1
) -> ToolResult:
    """The outline again. ref unfolds a region; find searches the whole page; text gives the main content."""
    page = task.page
    if text:
        whole = await read_markdown(page)
        content = one_part(whole, part)
    else:
        region = None if ref in ("", page.url) else ref  # small models name the page by its address
        content = await (page.find(find) if find else page.observe(ref=region))
        content = content or "Nothing is there. The page may still be loading."
    where = {"url": page.url, "title": await page.title()}
    return ToolResult(text=content, data=where | ({"content": whole} if text else {}), from_page=True)


@tool(phase="navigate", effect="local", is_primitive=True)
async def browser_screenshot(task: BrowserTask, full: bool = False, look: bool = False) -> ToolResult:
    """Save a screenshot. look shows it to you, with refs drawn."""
    path = str(await task.page.screenshot(full=full, refs=look))
    if not look:
        return ToolResult(text=f"Saved {path}", data={"path": path})
    tab = await task.page.tab()
    image = await tab.screenshot(full=full, refs=True, jpeg=True, longest_side=LONGEST_SIDE_FOR_MODEL)
    picture = task.config.home.pictures / f"{now():%Y%m%d-%H%M%S-%f}-{task.id}-seen.jpg"
    await asyncio.to_thread(write_atomically, picture, image)
    part = f" You see at most {LONGEST_SIDE_FOR_MODEL} pixels down from where it is scrolled to." if full else ""
    return ToolResult(text=f"Saved {path}{part}", data={"path": path}, image=str(picture))


@tool(phase="report", effect="reads", replayable=False, topic="rare", is_primitive=True)
async def browser_close(task: BrowserTask) -> str:
    """Close the page."""
    await task.page.close()
    return "Closed."
