"""The tools with which a replay does one step and checks it, and probes the page."""

import contextlib
from typing import Any
from urllib.parse import urlsplit

from pydantic import TypeAdapter

from openfang.core import actions
from openfang.core.actions import Action, Fingerprint, Outcome, Target
from openfang.core.conversation import ToolResult
from openfang.core.errors import ActionError
from openfang.tools.context import ToolContext
from openfang.tools.downloads import not_fetched, note_fetched, saving_in
from openfang.tools.files import allowed_path
from openfang.tools.registry import tool
from openfang.web.skills.forms import read_errors
from openfang.workflows.model import Do, Expect, Matching, fits
from openfang.workflows.upkeep import set_cart_quantity, sign_in_if_asked

ACTIONS: TypeAdapter[Action] = TypeAdapter(Action)
OPERATIONS = tuple(ACTIONS.json_schema()["discriminator"]["mapping"])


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
    if expect.path and not fits(path.rstrip("/"), expect.path.rstrip("/")):
        raise ActionError(f"It led to {path}, and not to {expect.path}.")
    if expect.text and not fits(await session.text(), f"*{expect.text}*"):
        raise ActionError(f'The page does not say "{expect.text}".')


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
            return fits(await task.session.text(), f"*{wanted}*")
        return bool(await (await task.session.tab()).locate(Target(fingerprint=wanted)))
    return False
