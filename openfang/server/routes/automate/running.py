"""Turns a batch's steps into actions, and what they give into its report."""

import asyncio
import re
import time
from typing import assert_never

from openfang.core import actions
from openfang.core.actions import Action, Target
from openfang.core.approvals import Approval
from openfang.core.data import Json
from openfang.core.errors import ActionError, NeedsHuman, OpenFangError, UserError
from openfang.host.approvals import Approvals
from openfang.host.config import Shell
from openfang.server.routes.automate import steps
from openfang.server.routes.automate.steps import Batch, BatchStep
from openfang.web.door.page import GuardedPage
from openfang.web.gate.domains import narrowed, refusal

_POLL_SECONDS = 0.1
_LONGEST_WAIT_SECONDS = 600
_CONTROL_LINE = re.compile(r'(?P<role>[\w-]+)(?: (?P<name>"[^"]*"))? \[ref=e(?P<ref>\d+)\](?P<state>.*)')


class BatchRun:
    def __init__(self, batch: Batch, page: GuardedPage, approvals: Approvals, shell: Shell) -> None:
        self._batch = batch
        self._page = page
        self._approvals = approvals
        self._shell = shell
        self._policy = narrowed(page.policy, batch.allow_domains or ())
        self._deadline = batch.timeout and time.monotonic() + batch.timeout / 1000
        self._results: list[Json] = []
        self._title = ""
        self._approval: Approval | None = None

    async def run(self) -> None:
        batch, page = self._batch, self._page
        if batch.url:
            self._allot_time()
            await self._act(actions.Navigate(url=batch.url))
        elif not (batch.steps and isinstance(batch.steps[0], steps.NavigateStep)):
            if not page.is_open:
                raise UserError("No page is open.", fix="Give --url.")
            if reason := refusal(page.url, self._policy, from_internet=False):
                raise ActionError(f"The open page is out of bounds: {reason}.", "refused")
            self._title = await page.title()
        for step in batch.steps:
            self._results.append(result := {"op": step.op, "ok": False})
            self._allot_time()
            result |= await self._perform(step) | {"ok": True}

    def report(self) -> Json:
        snapshots = [result["snapshot"] for result in self._results if "snapshot" in result]
        return {
            "url": self._page.url,
            "title": self._title,
            "steps": self._results,
            "snapshot": snapshots[-1] if snapshots else None,
            "extracted": {result["as"]: result["value"] for result in self._results if "as" in result},
        } | ({"approval": self._approval.model_dump(mode="json")} if self._approval else {})

    async def _perform(self, step: BatchStep) -> Json:
        match step:
            case steps.SnapshotStep():
                return {"snapshot": _as_snapshot(await self._page.observe(full=True))}
            case steps.NavigateStep():
                return await self._act(actions.Navigate(url=step.url))
            case steps.ClickStep():
                return await self._click(_target(step.ref))
            case steps.TypeStep():
                return await self._act(actions.Fill(target=_target(step.ref), text=step.text, submit=step.submit))
            case steps.SelectStep():
                return await self._act(actions.Select(target=_target(step.ref), option=step.value))
            case steps.ScrollStep():
                within = None if step.ref is None else _target(step.ref)
                return await self._act(actions.Scroll(target=within, to=None if step.to == "ref" else step.to))
            case steps.PressKeyStep():
                return await self._act(actions.Press(key=step.key))
            case steps.WaitStep():
                return await self._pause(step.ms / 1000)
            case steps.WaitForStep():
                return await self._wait_for(step)
            case steps.AssertStep():
                if await self._is_shown(step.ref) != step.exists:
                    raise ActionError(f"Assertion failed: ref {step.ref} is {'not ' * step.exists}on the page.")
                return {}
            case steps.ExtractStep() | steps.GetHtmlStep():
                element = await (await self._page.tab()).resolve(_target(step.ref))
                reader = "excerptOf" if isinstance(step, steps.ExtractStep) else "htmlOf"
                return {"as": step.name, "value": await self._page.call(reader, element=element)}
            case _:
                assert_never(step)

    async def _act(self, action: Action) -> Json:
        outcome = await self._page.act(action)
        self._title = outcome.title
        if outcome.dialog is not None:
            answer = f"openfang browse --page {self._page.key.partition(':')[2]} dialog accept|dismiss"
            raise NeedsHuman("question", f"The page asks: {outcome.dialog!r}. Answer with `{answer}`.")
        return {"url": outcome.url} if outcome.navigated else {}

    async def _click(self, target: Target) -> Json:
        """With no question open about this very control and order, --confirm-payment is a yes to nothing."""
        if not self._batch.confirm_payment or not (asked := await self._page.pending_for(target)):
            return await self._act(actions.Click(target=target))
        approval = self._approval = (await self._approvals.approve(asked.id, "cli", self._shell)).approval
        outcome = approval.outcome or f"The payment is {approval.state}."
        if approval.replaced_by:
            raise NeedsHuman("payment", outcome, approval=await self._approvals.get(approval.replaced_by))
        if approval.state == "dispatched":
            raise NeedsHuman("login", outcome)
        if approval.state != "confirmed":
            raise OpenFangError(outcome)
        self._title = await self._page.title()
        return {"outcome": outcome}

    async def _pause(self, seconds: float) -> Json:
        if self._deadline and time.monotonic() + seconds > self._deadline:
            raise self._timed_out()
        return await self._act(actions.Wait(until="time", seconds=seconds))

    async def _wait_for(self, step: steps.WaitForStep) -> Json:
        """An action returns only when the navigation that it began is over, so "navigation" is the page's load."""
        seconds = min(self._page.policy.timeout_seconds, _LONGEST_WAIT_SECONDS)
        if step.what != "ref" or step.ref is None:
            return await self._act(actions.Wait(until="network" if step.what == "idle" else "load", seconds=seconds))
        deadline = time.monotonic() + seconds
        while not await self._is_shown(step.ref):
            if time.monotonic() > deadline:
                raise ActionError(f"Ref {step.ref} did not show within {seconds:.0f} seconds.", "timeout")
            await asyncio.sleep(_POLL_SECONDS)
        return {}

    async def _is_shown(self, ref: int) -> bool:
        try:
            [element] = await (await self._page.tab()).locate(_target(ref))
            return bool(await self._page.call("isVisible", element=element))
        except ActionError as error:
            if error.kind in ("stale", "not_found"):
                return False
            raise

    def _allot_time(self) -> None:
        """The next step gets what is left. The engine's own timeout leaves the tab usable, as cancelling would not."""
        self._page.policy = self._policy
        if self._deadline:
            if (left := self._deadline - time.monotonic()) <= 0:
                raise self._timed_out()
            self._page.policy = self._policy.model_copy(
                update={"timeout_seconds": max(round(left, 1), 1), "retry_navigation": False}
            )

    def _timed_out(self) -> ActionError:
        return ActionError(f"The batch does not fit its timeout of {self._batch.timeout} ms.", "timeout")


def with_bare_refs(message: str) -> str:
    """The engine's e5 is 5 here."""
    for pattern, bare in ((r"^e(\d+) ", r"Ref \1 "), (r" e(\d+) ", r" ref \1 "), (r"\[ref=e(\d+)\]", r"[\1]")):
        message = re.sub(pattern, bare, message)
    return message


def _target(ref: int) -> Target:
    return Target(ref=f"e{ref}")


def _as_snapshot(outline: str) -> str:
    """A flat list: `[5] button "Buy"` for a control, between the page's own headings and text."""
    lines = []
    for row in outline.splitlines():
        line = row.strip().removeprefix("- ")
        if control := _CONTROL_LINE.fullmatch(line):
            name = control["name"] or '""'
            lines.append(f"[{control['ref']}] {control['role']} {name}{control['state'].removesuffix(':')}")
        elif not re.fullmatch(r"[\w-]+:", line):
            lines.append(line)
    return "\n".join(lines)
