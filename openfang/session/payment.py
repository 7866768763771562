"""Carrying out a yes: check again, commit to the ledger, click once, and look for what came of it."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from dataclasses import replace

from openfang.core import actions
from openfang.core.actions import Outcome
from openfang.core.approvals import Approval, ApprovalState
from openfang.core.errors import ActionError
from openfang.core.money import format_amount
from openfang.core.text import one_line
from openfang.session.door import Door
from openfang.session.intent import Intent, read_page
from openfang.session.questions import Questions
from openfang.session.rebuild import find_in_tab, may_be_outdated, rebuild
from openfang.session.trail import Held
from openfang.session.watch import Window
from openfang.store import Store
from openfang.web.gate.caps import over_cap
from openfang.web.scene.receipts import Receipt, read_receipt
from openfang.web.scene.totals import prices_in

QUIET_SECONDS = 4.0  # with no request and no new text for this long, the page has said all that it will
PATIENCE_SECONDS = 45.0
BANK_CHECK_SECONDS = 600.0
_POLL_SECONDS = 0.1
_NEVER_REACHED_THE_PAGE = ("covered", "stale", "not_found", "refused")
MAY_HAVE_BEEN_PLACED = "The order may have been placed. Check your orders at the shop before trying again."


class Payment:
    """Also carries out the yes to a checkout or a submit, which has no outcome to look for."""

    def __init__(
        self,
        approval: Approval,
        door: Door,
        questions: Questions,
        store: Store,
        record: Callable[[Intent, Outcome], None],
    ) -> None:
        self._approval = approval
        self._door = door
        self._questions = questions
        self._ledger = store.approvals
        self._record = record
        self._window: Window | None = None
        self._before = ""
        self._frames_before: list[str] = []

    async def carry_out(self) -> Approval:
        """Still `dispatched` if the bank wants a word with the person; `await_bank` then finishes it."""
        approval, policy = self._approval, self._door.policy
        try:
            intent = await self._recheck(Held.model_validate(await self._ledger.held(approval.id)))
            if intent is None:
                return await self._end(
                    "failed", "The page could not be brought back to that step, so nothing was done. Ask for it again."
                )
            if changed := self._changes(intent):
                return await self._ask_again(intent, changed)
            if not (await self._door.tab()).dialog:
                self._before, self._frames_before = await self._look()
        except ActionError as error:
            return await self._end("failed", f"{error} Nothing was done.")
        is_payment = approval.kind == "payment"
        committed = await self._ledger.dispatch(
            approval.id, lambda spent: over_cap(approval.total, spent, policy) if is_payment else None
        )
        if committed is None or committed.state != "dispatched":
            return self._questions.announce(committed or await self._ledger.get(approval.id))
        self._questions.announce(committed)
        return await (self._pay(intent) if is_payment else self._go_on(intent))

    async def await_bank(self) -> Approval:
        try:
            deadline = time.monotonic() + BANK_CHECK_SECONDS
            while time.monotonic() < deadline and self._door.open_tab:
                if (receipt := await self._receipt()) and receipt.sign != "bank_check":
                    return await self._conclude(receipt, None)
                await asyncio.sleep(5 * _POLL_SECONDS)
            return await self._end("unknown", f"The bank's check was not seen to end. {MAY_HAVE_BEEN_PLACED}")
        finally:
            self._close_window()

    async def _recheck(self, held: Held) -> Intent | None:
        door, approval = self._door, self._approval
        shown = await find_in_tab(door, approval, held)
        if shown and (self._changes(shown) or not await may_be_outdated(door, approval, held)):
            return shown
        return await rebuild(door, approval, held)

    def _changes(self, intent: Intent) -> list[str]:
        return self._questions.changes_since(self._approval, intent)

    async def _ask_again(self, intent: Intent, changed: list[str]) -> Approval:
        approval = self._approval
        note = f"What you approved has changed ({', '.join(changed)})."
        if "total" in changed and approval.total is not None:
            note += f" The total was {format_amount(approval.total, approval.currency)}."
        again = await self._questions.ask(approval.kind, intent, warnings=[note])
        return await self._questions.move(
            approval.id, "stale", replaced_by=again.id, outcome=f"{note} Nothing was paid."
        )

    async def _go_on(self, intent: Intent) -> Approval:
        try:
            self._record(intent, await self._door.perform(intent))
        except ActionError as error:
            is_unsure = self._approval.kind == "submit" and error.kind not in _NEVER_REACHED_THE_PAGE
            return (
                await self._end("unknown", f"{error} It may have been sent.")
                if is_unsure
                else await self._end("failed", str(error))
            )
        return await self._end(
            "confirmed", "The checkout is open." if self._approval.kind == "checkout" else "It was sent."
        )

    async def _pay(self, intent: Intent) -> Approval:
        window = self._window = self._door.watch.open_window(intent)
        status, receipt = None, None
        try:
            try:
                outcome = await self._click(intent)
                status = outcome.status
            except ActionError as error:
                if not window.changes and error.kind in _NEVER_REACHED_THE_PAGE:
                    return await self._end("failed", f"{error} Nothing was paid.")
            else:
                if outcome.dialog is not None:
                    return await self._ask_again(await self._door.assess(actions.AnswerDialog(accept=True)), ["total"])
                if await self._opened_checkout(intent, outcome, window):
                    note = "That opened a checkout, which asks again before paying."
                    return await self._questions.move(self._approval.id, "confirmed", kind="checkout", outcome=note)
            receipt = await self._await_receipt(window, has_failed=(status or 0) >= 500)
            return await self._conclude(receipt, status)
        finally:
            if not (receipt and receipt.sign == "bank_check"):
                self._close_window()

    async def _click(self, intent: Intent) -> Outcome:
        """The yes covers a `confirm()` that the click raises, unless that names another amount."""
        if isinstance(intent.action, actions.Click):
            intent = replace(intent, action=intent.action.model_copy(update={"count": 1}))
        outcome = await self._door.perform(intent)
        self._record(intent, outcome)
        if outcome.dialog is not None:
            amounts = {money.amount for money in prices_in(outcome.dialog)}
            if not amounts or self._approval.total in amounts:
                outcome = await self._door.perform(await self._door.assess(actions.AnswerDialog(accept=True)))
        return outcome

    async def _opened_checkout(self, intent: Intent, outcome: Outcome, window: Window) -> bool:
        """A product's "Buy now", or a wallet's button, often only leads to the page that takes the money."""
        left_an_order = window.changes and any(page.total for page in intent.pages)
        if not outcome.navigated or (outcome.status or 0) >= 400 or left_an_order or await self._receipt():
            return False
        with contextlib.suppress(ActionError):
            page = await read_page(await self._door.tab())
            return page.total is not None and bool(page.onward_labels) and "thanks" not in page.says
        return False

    async def _await_receipt(self, window: Window, *, has_failed: bool) -> Receipt | None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        since = time.monotonic()
        while not (receipt := await self._receipt()) or (
            receipt.sign == "paid" and not window.changes and not receipt.order_number
        ):
            tab = self._door.open_tab
            if tab and tab.is_sending:
                since = time.monotonic()
            is_quiet = time.monotonic() - max(since, window.last_sent) > QUIET_SECONDS
            if has_failed or is_quiet or not tab or time.monotonic() > deadline:
                break
            await asyncio.sleep(_POLL_SECONDS)
        return receipt

    async def _receipt(self) -> Receipt | None:
        with contextlib.suppress(ActionError):
            if tab := self._door.open_tab:
                text, frames = await self._look()
                return read_receipt(
                    self._before, text, [frame for frame in frames if frame not in self._frames_before], tab.url
                )
        return None

    async def _look(self) -> tuple[str, list[str]]:
        tab = await self._door.tab()
        text = "\n".join(await tab.call_frames("pageText"))
        return self._door.credentials.mask(text), (await read_page(tab)).facts.frames

    async def _conclude(self, receipt: Receipt | None, status: int | None) -> Approval:
        window = self._window
        assert window
        if receipt and receipt.sign == "bank_check":
            window.sent.clear()  # the shop confirms again once the bank agrees
            return await self._end(
                "dispatched",
                "Your bank asks you to confirm this payment, in its app or with a code. No new yes is needed.",
            )
        if receipt and receipt.sign == "paid":
            self._door.forget_order()
            number = f" The order number is {receipt.order_number}." if receipt.order_number else ""
            return await self._end("confirmed", f"The shop confirmed it.{number}", receipt.order_number)
        if status and status >= 500:
            return await self._end("unknown", f"The shop answered with error {status}. {MAY_HAVE_BEEN_PLACED}")
        if receipt:
            return await self._end("failed", f'The shop did not take the payment: "{one_line(receipt.words)}"')
        if not window.changes and not window.loaded_page:
            return await self._end(
                "failed", "The click sent no order, so nothing was paid. The page may want something filled in."
            )
        return await self._end("unknown", f"The shop showed no confirmation. {MAY_HAVE_BEEN_PLACED}")

    def _close_window(self) -> None:
        if self._window:
            self._window.is_open = False

    async def _end(self, state: ApprovalState, outcome: str, order_number: str | None = None) -> Approval:
        return await self._questions.move(self._approval.id, state, outcome=outcome, order_number=order_number)
