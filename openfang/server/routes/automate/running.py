"""Runs a batch's steps within its timeout, and collects what they give into its report."""

import time
from typing import assert_never

from openfang.core import actions
from openfang.core.actions import Action, Target
from openfang.core.approvals import Approval
from openfang.core.data import Json
from openfang.core.errors import ActionError, NeedsHuman, OpenFangError, UserError
from openfang.host.approvals import Approvals
from openfang.host.config import Shell
from openfang.host.payments import result_of
from openfang.server.routes.automate import steps
from openfang.server.routes.automate.steps import Batch, BatchStep
from openfang.web.door.page import GuardedPage
from openfang.web.gate.domains import narrowed, refusal
from openfang.web.skills.numbered_outline import read_numbered_outline, target_numbered

_LONGEST_WAIT_SECONDS = 600


class BatchRun:
    def __init__(self, batch: Batch, page: GuardedPage, approvals: Approvals, shell: Shell) -> None:
        self._batch = batch
        self._page = page
        self._approvals = approvals
        self._shell = shell
        self._policy = narrowed(page.policy, batch.allow_domains or ())
        self._deadline = time.monotonic() + batch.timeout / 1000 if batch.timeout else None
        self._results: list[Json] = []
        self._title = ""
        self._approval: Approval | None = None

    async def run(self) -> None:
        batch = self._batch
        begins_by_navigating = bool(batch.steps) and isinstance(batch.steps[0], steps.NavigateStep)
        if batch.url:
            self._allot_time()
            await self._act(actions.Navigate(url=batch.url))
        elif not begins_by_navigating:
            await self._use_open_page()
        for step in batch.steps:
            result: Json = {"op": step.op, "ok": False}
            self._results.append(result)
            self._allot_time()
            result.update(await self._perform(step), ok=True)

    def report(self) -> Json:
        snapshots = [result["snapshot"] for result in self._results if "snapshot" in result]
        report: Json = {
            "url": self._page.url,
            "title": self._title,
            "steps": self._results,
            "snapshot": snapshots[-1] if snapshots else None,
            "extracted": {result["as"]: result["value"] for result in self._results if "as" in result},
        }
        if self._approval:
            report["approval"] = self._approval.model_dump(mode="json")
        return report

    async def _use_open_page(self) -> None:
        if not self._page.is_open:
            raise UserError("No page is open.", fix="Give --url.")
        if reason := refusal(self._page.url, self._policy, from_internet=False):
            raise ActionError(f"The open page is out of bounds: {reason}.", "refused")
        self._title = await self._page.title()

    async def _perform(self, step: BatchStep) -> Json:
        """Do one step, and return what it adds to its entry in the report."""
        match step:
            case (
                steps.NavigateStep() | steps.TypeStep() | steps.SelectStep() | steps.ScrollStep() | steps.PressKeyStep()
            ):
                return await self._act(step.action)
            case steps.ClickStep():
                return await self._click(step.target)
            case steps.WaitStep():
                return await self._pause(step.action)
            case steps.WaitForStep():
                return await self._wait_for(step)
            case steps.AssertStep():
                return await self._assert(step)
            case steps.SnapshotStep():
                return {"snapshot": await read_numbered_outline(self._page)}
            case steps.ExtractStep():
                return {"as": step.name, "value": await self._page.text_of(step.target)}
            case steps.GetHtmlStep():
                return {"as": step.name, "value": await self._page.html_of(step.target)}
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
        """Click, or with --confirm-payment say yes to the open question about this very control and order."""
        if not self._batch.confirm_payment or not (asked := await self._page.pending_for(target)):
            return await self._act(actions.Click(target=target))
        approval = self._approval = (await self._approvals.approve(asked.id, "cli", self._shell)).approval
        result = result_of(approval)
        if result.need:
            new_question = await self._approvals.get(approval.replaced_by) if approval.replaced_by else None
            raise NeedsHuman(result.need, result.answer, approval=new_question)
        if not result.ok:
            raise OpenFangError(result.answer)
        self._title = await self._page.title()
        return {"outcome": result.answer}

    async def _pause(self, wait: actions.Wait) -> Json:
        if self._deadline and time.monotonic() + wait.seconds > self._deadline:
            raise self._timed_out()
        return await self._act(wait)

    async def _wait_for(self, step: steps.WaitForStep) -> Json:
        seconds = min(self._page.policy.timeout_seconds, _LONGEST_WAIT_SECONDS)
        if step.what == "idle":
            return await self._act(actions.Wait(until="network", seconds=seconds))
        if step.what == "navigation":  # the action that began it has waited for it, so only the load is left
            return await self._act(actions.Wait(until="load", seconds=seconds))
        assert step.ref is not None
        if not await self._page.wait_until_shown(target_numbered(step.ref), seconds):
            raise ActionError(f"Ref {step.ref} did not show within {seconds:.0f} seconds.", "timeout")
        return {}

    async def _assert(self, step: steps.AssertStep) -> Json:
        is_shown = await self._page.is_shown(step.target)
        if is_shown != step.exists:
            where = "on the page" if is_shown else "not on the page"
            raise ActionError(f"Assertion failed: ref {step.ref} is {where}.")
        return {}

    def _allot_time(self) -> None:
        """Give the next step the time that is left.

        The engine's own timeout leaves the tab usable, as cancelling would not.
        """
        self._page.policy = self._policy
        if self._deadline:
            if (left := self._deadline - time.monotonic()) <= 0:
                raise self._timed_out()
            self._page.policy = self._policy.model_copy(
                update={"timeout_seconds": max(round(left, 1), 1), "retry_navigation": False}
            )

    def _timed_out(self) -> ActionError:
        return ActionError(f"The batch does not fit its timeout of {self._batch.timeout} ms.", "timeout")
