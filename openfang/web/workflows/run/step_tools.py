"""The tools with which a replay does one step and checks it, probes the page, and keeps a repair."""

import asyncio
import contextlib
import json
from typing import Any
from urllib.parse import urlsplit

from pydantic import TypeAdapter

from openfang.core import actions
from openfang.core.actions import Action, Fingerprint, Outcome, Target
from openfang.core.conversation import ToolResult
from openfang.core.errors import ActionError
from openfang.core.requests import refusal_among
from openfang.host.tools.files import allowed_path
from openfang.host.tools.tool import Tool, tool
from openfang.web.door.page import GuardedPage
from openfang.web.skills.forms import read_errors
from openfang.web.skills.records import MAX_PAGES, turn_page
from openfang.web.task import BrowserTask
from openfang.web.tools.downloads import not_fetched, note_fetched, saving_in
from openfang.web.tools.readings import read_rows, read_value
from openfang.web.workflows.format import Do, Expect, Matching, fits, walk
from openfang.web.workflows.library import Library
from openfang.web.workflows.run.preconditions import set_cart_quantity, sign_in_if_asked
from openfang.web.workflows.run.read_step import read

ACTIONS: TypeAdapter[Action] = TypeAdapter(Action)
OPERATIONS = tuple(ACTIONS.json_schema()["discriminator"]["mapping"])
MEND = "replay_mend"
LATE_SECONDS = 15  # for a write or a download that is due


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


@tool(phase="interact", effect="page", is_offered=False)
async def replay_step(task: BrowserTask, step: Do) -> ToolResult:
    """Do a step, and check it."""
    action, page = as_action(step), task.page
    if isinstance(action, actions.Upload):
        action = action.model_copy(update={"paths": [str(allowed_path(task, path)) for path in action.paths]})
    async with saving_in(task, step.save_in):
        outcome = await _with_what_is_due(page, step, await _act_on_its_page(page, step, action))
    await note_fetched(task, outcome)
    if refusal := refusal_among(outcome.writes):
        raise ActionError(refusal, "network")
    if outcome.status and outcome.status >= 400:
        raise ActionError(f"{outcome.url} answered with HTTP {outcome.status}.", "network")
    if step.expect.change and outcome.changes == actions.NO_CHANGE and not outcome.writes:
        raise ActionError(actions.NO_CHANGE)
    if step.expect.download and not outcome.downloads:
        raise ActionError("No file was downloaded.")
    if _must_write(step, outcome) and not outcome.writes:
        errors = " ".join((await read_errors(page))[:2])
        raise ActionError(f"Nothing was sent to the site. {errors}".strip(), "network")
    await _check(task, step.expect)
    if step.cart:
        await set_cart_quantity(task, step.cart)
    data = outcome.model_dump(include={"url", "title", "downloads"})
    return ToolResult(
        text="Done.", data=data | {"wrote": bool(outcome.writes) and (step.expect.write or not _is_link(step))}
    )


async def _act_on_its_page(page: GuardedPage, step: Do, action: Action) -> Outcome:
    """A record that has moved to a later page of its list is looked for there."""
    is_of_a_record = isinstance(step.target, Fingerprint) and ("twins" in step.target.attributes or _is_link(step))
    try:
        return await page.act(action)
    except ActionError as error:
        if error.kind != "not_found" or not is_of_a_record or not step.target:
            raise
        first_page, shown = page.url, [await page.text()]
        while len(shown) < MAX_PAGES and await turn_page(page, len(shown)):
            await page.until_drawn(0)
            if await _is_present(page, step.target):
                return await page.act(action)
            if (text := await page.text()) in shown:
                break
            shown.append(text)
        if page.url != first_page:
            await page.act(actions.Navigate(url=first_page))
        raise


async def _with_what_is_due(page: GuardedPage, step: Do, outcome: Outcome) -> Outcome:
    """A write or a download that the step is known to cause is waited for."""
    lacks_write = _must_write(step, outcome) and not outcome.writes
    lacks_file = step.expect.download and not outcome.downloads
    if not (lacks_write or lacks_file):
        return outcome
    patience = min(LATE_SECONDS, page.policy.timeout_seconds)
    late = await page.finish_work(
        write_within=patience if lacks_write else 0, download_within=patience if lacks_file else 0
    )
    return outcome.model_copy(
        update={"writes": [*outcome.writes, *late.writes], "downloads": [*outcome.downloads, *late.downloads]}
    )


def _is_link(step: Do) -> bool:
    """What a page sends as a link is followed is seldom the point of the step."""
    return isinstance(step.target, Fingerprint) and step.target.role == "link"


def _must_write(step: Do, outcome: Outcome) -> bool:
    """A box that is already as it should be sends nothing."""
    is_set_already = step.do == "check" and outcome.changes == actions.NO_CHANGE
    return step.expect.write and not is_set_already and outcome.dialog is None


async def _check(task: BrowserTask, expect: Expect) -> None:
    page = task.page
    path = urlsplit(page.url).path
    if expect.path and not fits(path.rstrip("/"), expect.path.rstrip("/")):
        raise ActionError(f"It led to {path}, and not to {expect.path}.")
    if expect.text and not await _is_present(page, expect.text):
        await page.until_drawn()
        if not await _is_present(page, expect.text):
            raise ActionError(f'The page does not say "{expect.text}".')


@tool(phase="interact", effect="reads", is_offered=False)
async def replay_check(task: BrowserTask, expect: Expect) -> str:
    """Check a step that a model repaired."""
    await _check(task, expect)
    return "It holds."


@tool(phase="navigate", effect="reads", is_offered=False)
async def replay_elements(task: BrowserTask, wanted: Matching, only_new: bool) -> ToolResult:
    """All elements of that role and name; with `only_new`, less the links whose files were fetched before."""
    tab = await task.page.tab()
    by_group = Target(css=f"input[name={json.dumps(wanted.group, ensure_ascii=False)}]:enabled")
    by_name = Target(role=wanted.role, name=wanted.name or None, exact=wanted.exact)
    found = await tab.locate(by_group if wanted.group else by_name)
    elements = [(await tab.resolve(Target(ref=element.ref))).fingerprint for element in found]
    if not elements:
        raise ActionError(f'The page has no {wanted.role} named like "{wanted.name or wanted.group}".', "not_found")
    elements = await not_fetched(task, elements) if only_new else elements
    return ToolResult(text=f"{len(elements)} to do.", data={"elements": [each.model_dump() for each in elements]})


@tool(phase="navigate", effect="reads", is_offered=False)
async def replay_probe(task: BrowserTask, wanted: Fingerprint | str) -> ToolResult:
    """Whether an element or a text is on the page."""
    if not (present := await _is_present(task.page, wanted)) and task.page.is_open:
        await task.page.until_drawn(0)
        present = await _is_present(task.page, wanted)
    return ToolResult(text=f"{wanted}: {present}", data={"present": present})


@tool(phase="interact", effect="skill", is_offered=False)
async def replay_sign_in(task: BrowserTask) -> ToolResult:
    """Sign in, if the page wants a password and the vault has this site's."""
    signed_in = await sign_in_if_asked(task)
    return ToolResult(text="Signed in." if signed_in else "No sign-in is due.", data={"signed_in": signed_in})


async def _is_present(page: GuardedPage, wanted: Fingerprint | str) -> bool:
    with contextlib.suppress(ActionError):
        if isinstance(wanted, str):
            return fits(" ".join((await page.text()).split()), f"*{' '.join(wanted.split())}*")
        return bool(await (await page.tab()).locate(Target(fingerprint=wanted)))
    return False


INNER_TOOLS = (replay_step, replay_check, replay_elements, replay_probe, replay_sign_in)


def replay_tools(name: str) -> list[Tool]:
    """What a run of that workflow has besides the hand's tools."""

    @tool(phase="report", effect="reads", is_offered=False)
    async def replay_mend(task: BrowserTask, old: Do, new: list[Do]) -> str:
        """Replace a step in the file, which the user may have edited since the run began."""
        library = Library(task.config.home)
        workflow = await asyncio.to_thread(library.load, name)
        place = next((place for place, step in walk(workflow.steps) if step == old), None)
        if place is None:
            return "The file has changed, so it was left alone."
        path = await asyncio.to_thread(library.replace_step, name, place, list(new))
        task.page.progress(f"Repaired {path}; the old version is in old/.")
        return "Repaired."

    return [*INNER_TOOLS, replay_mend, read, read_rows, read_value]
