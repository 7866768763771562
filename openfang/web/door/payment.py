"""Carrying out a yes: check again, commit to the ledger, click once, and look for what came of it."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

from openfang.core import actions
from openfang.core.actions import Outcome
from openfang.core.approvals import MAY_HAVE_BEEN_PLACED, Approval, ApprovalState, IdleClick
from openfang.core.errors import ActionError
from openfang.core.money import format_amount
from openfang.core.text import one_line
from openfang.host.store import Store
from openfang.web.door.door import Door
from openfang.web.door.intent import Intent, read_scene
from openfang.web.door.outcome import Observer, Receipt
from openfang.web.door.questions import Questions, WrongOrder
from openfang.web.door.rebuild import find_in_tab, may_be_outdated, rebuild
from openfang.web.door.request_filter import Allowance
from openfang.web.door.trail import Held
from openfang.web.door.undoing import leave
from openfang.web.gate.caps import over_cap
from openfang.web.gate.exemptions import EXEMPT
from openfang.web.scene import terms
from openfang.web.scene.fields import STREET_KINDS
from openfang.web.scene.scene import Scene
from openfang.web.scene.totals import prices_in

QUIET_SECONDS = 4.0  # with no request and no new text for this long, the page has said all that it will
PATIENCE_SECONDS = 45.0
BANK_CHECK_SECONDS = 600.0
_POLL_SECONDS = 0.1
_NEVER_REACHED_THE_PAGE = ("covered", "stale", "not_found", "refused")


class Payment:
    """Carries out one yes. That to a checkout or a submit has no receipt to look for."""

    def __init__(
        self,
        approval: Approval,
        door: Door,
        questions: Questions,
        store: Store,
        record: Callable[[Intent, Outcome], None],
        question_of_stop: Callable[[], Awaitable[Approval | None]],
    ) -> None:
        self._approval = approval
        self._door = door
        self._questions = questions
        self._ledger = store.approvals
        self._record = record
        self._question_of_stop = question_of_stop
        self._allowance: Allowance | None = None
        self._observer: Observer | None = None

    async def carry_out(self) -> Approval:
        """Return the ended approval. If the bank asks the person to confirm, it stays `dispatched` for `await_bank`."""
        approval, policy = self._approval, self._door.policy
        try:
            intent = await self._recheck(Held.model_validate(await self._ledger.held(approval.id)))
            if intent is None:
                return await self._end(
                    "failed", "The page could not be brought back to that step, so nothing was done. Ask for it again."
                )
            if changed := self._changes(intent):
                return await self._ask_again(intent, changed)
            at_stake = (await self._questions.review(approval.kind, intent)).at_stake
            if approval.kind == "payment":
                self._observer = Observer(self._door, approval, intent)
                await self._observer.look_before()
        except WrongOrder as error:
            state: ApprovalState = "stale" if approval.kind == "payment" else "failed"
            return await self._end(state, f"What you approved has changed. {error}")
        except ActionError as error:
            return await self._end("failed", f"{error} Nothing was done.")
        is_payment = approval.kind == "payment"
        committed = await self._ledger.dispatch(
            approval.id, lambda spent: over_cap(at_stake, spent, policy) if is_payment else None
        )
        if committed is None or committed.state != "dispatched":
            return self._questions.announce(committed or await self._ledger.get(approval.id))
        self._questions.announce(committed)
        intent = replace(intent, is_approved=True, decision=EXEMPT if approval.not_a_payment else intent.decision)
        return await (self._pay(intent) if is_payment else self._go_on(intent))

    async def await_bank(self) -> Approval:
        try:
            deadline = time.monotonic() + BANK_CHECK_SECONDS
            while time.monotonic() < deadline and self._door.open_tab:
                if (receipt := await self._receipt()) and receipt.sign in ("paid", "declined"):
                    return await self._conclude(receipt, None)
                await asyncio.sleep(5 * _POLL_SECONDS)
            return await self._end("unknown", f"The bank's check was not seen to end. {MAY_HAVE_BEEN_PLACED}")
        finally:
            self._close_allowance()

    async def _recheck(self, held: Held) -> Intent | None:
        door, approval = self._door, self._approval
        door.purchases = dict(held.purchases)
        if held.by_script and held.reloadable and await door.may_reload():
            # Otherwise the page would send what it remembers of the first try along with the second.
            await leave(await door.tab(), door.request_filter)
        shown = await find_in_tab(door, approval, held)
        if shown and (self._changes(shown) or not await may_be_outdated(door, approval, held)):
            return shown
        return await rebuild(door, approval, held)

    def _changes(self, intent: Intent) -> list[str]:
        approval = self._approval
        changed = self._questions.changes_since(approval, intent)
        if approval.not_a_payment and intent.exemption != approval.exemption:
            changed.append("page")
        return changed

    async def _ask_again(self, intent: Intent, changed: list[str]) -> Approval:
        approval = self._approval
        note = f"What you approved has changed ({', '.join(changed)})."
        if "total" in changed and approval.total is not None:
            note += f" The total was {format_amount(approval.total, approval.currency)}."
        kind = "payment" if approval.not_a_payment else approval.kind
        again = await self._questions.ask(kind, intent, warnings=[note])
        return await self._questions.move(
            approval.id, "stale", replaced_by=again.id, outcome=f"{note} Nothing was paid."
        )

    async def _go_on(self, intent: Intent) -> Approval:
        try:
            outcome = await self._door.perform(intent)
            if again := await self._question_of_stop():
                note = "Its request looks like a payment, so it was not sent."
                return await self._questions.move(self._approval.id, "stale", replaced_by=again.id, outcome=note)
            self._record(intent, outcome)
        except ActionError as error:
            if self._approval.kind == "submit" and error.kind not in _NEVER_REACHED_THE_PAGE:
                return await self._end("unknown", f"{error} It may have been sent.")
            return await self._end("failed", str(error))
        note = "The checkout is open." if self._approval.kind == "checkout" else "It was sent."
        return await self._end("confirmed", note)

    async def _pay(self, intent: Intent) -> Approval:
        allowance = self._allowance = self._door.request_filter.open_allowance(intent)
        status, receipt = None, None
        try:
            try:
                outcome = await self._click(intent)
                status = outcome.status
            except ActionError as error:
                if not allowance.changes and error.kind in _NEVER_REACHED_THE_PAGE:
                    return await self._end("failed", f"{error} Nothing was paid.")
            else:
                if outcome.dialog is not None:
                    return await self._ask_again(await self._door.assess(actions.AnswerDialog(accept=True)), ["total"])
                if step := await self._as_step_of_checkout(intent, outcome, allowance):
                    return step
            receipt = await self._await_receipt(allowance, has_failed=(status or 0) >= 500)
            return await self._conclude(receipt, status)
        finally:
            if not (receipt and receipt.sign == "bank_check"):
                self._close_allowance()

    async def _click(self, intent: Intent) -> Outcome:
        """Click once, and accept a `confirm()` that the click raises, unless that names another amount."""
        if isinstance(intent.action, actions.Click):
            intent = replace(intent, action=intent.action.model_copy(update={"count": 1}))
        outcome = await self._door.perform(intent)
        self._record(intent, outcome)
        if outcome.dialog is not None:
            amounts = {money.amount for money in prices_in(outcome.dialog)}
            if not amounts or self._approval.total in amounts:
                outcome = await self._door.perform(await self._door.assess(actions.AnswerDialog(accept=True)))
        return outcome

    async def _as_step_of_checkout(self, intent: Intent, outcome: Outcome, allowance: Allowance) -> Approval | None:
        """The ended approval, if the click only led to the page that takes the money."""
        if not outcome.navigated:
            return await self._as_opening_of_form(allowance)
        if (outcome.status or 0) >= 400:
            return None
        if (receipt := await self._receipt()) and receipt.sign not in ("claimed", "moved_on"):
            return None
        try:
            scene = await read_scene(await self._door.tab())
        except ActionError:
            return None
        if allowance.changes and any(earlier.total for earlier in intent.scenes):
            if not _was_a_step(intent, scene, self._approval):
                return None
            note = "That led to one more step of the checkout. Nothing was paid."
            return await self._questions.move(self._approval.id, "stale", kind="checkout", outcome=note)
        # A product's "Buy now", or a wallet's button.
        leads_on = scene.onward_labels and not receipt
        if scene.total is None or not (scene.pay_labels or leads_on):
            return None
        note = "That opened a checkout, which asks again before paying."
        return await self._questions.move(self._approval.id, "confirmed", kind="checkout", outcome=note)

    async def _as_opening_of_form(self, allowance: Allowance) -> Approval | None:
        """The ended approval, if the click changed nothing at the site, and brought up more to fill in or confirm."""
        if allowance.changes or await self._receipt():
            return None
        if not self._observer or not await self._observer.asks_for_more():
            return None
        self._door.note_only_opened()
        return await self._end_idle("opened_form", "That only opened a form, so nothing was paid.")

    async def _await_receipt(self, allowance: Allowance, *, has_failed: bool) -> Receipt | None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        since = time.monotonic()
        while not (receipt := await self._receipt()) or receipt.sign in ("claimed", "moved_on"):
            tab = self._door.open_tab
            if tab and tab.is_sending:
                since = time.monotonic()
            is_quiet = time.monotonic() - max(since, allowance.last_sent) > QUIET_SECONDS
            if has_failed or is_quiet or not tab or time.monotonic() > deadline:
                break
            await asyncio.sleep(_POLL_SECONDS)
        return receipt

    async def _receipt(self) -> Receipt | None:
        return await self._observer.receipt() if self._observer else None

    async def _conclude(self, receipt: Receipt | None, status: int | None) -> Approval:
        allowance = self._allowance
        assert allowance
        if receipt and receipt.sign == "bank_check":
            allowance.sent.clear()  # the shop confirms again once the bank agrees
            return await self._end(
                "dispatched",
                "Your bank asks you to confirm this payment, in its app or with a code. No new yes is needed.",
            )
        if receipt and receipt.sign == "paid":
            self._door.forget_order(self._approval.url)
            number = f" The order number is {receipt.order_number}." if receipt.order_number else ""
            shown = f'The page says "{one_line(receipt.words, 200)}".' if receipt.words else "The shop confirmed it."
            return await self._end("confirmed", f"{shown}{number}", receipt.order_number)
        if self._observer:
            status = self._observer.failed_status or status
        if status and status >= 500:
            return await self._end("unknown", f"The shop answered with error {status}. {MAY_HAVE_BEEN_PLACED}")
        if receipt and receipt.sign == "moved_on":
            self._door.forget_order(self._approval.url)
            return await self._end("confirmed", "The site accepted it, and the page has moved on.")
        if receipt and receipt.sign == "claimed" and self._has_sent:
            doubt = f'The page says "{one_line(receipt.words)}", but I found no order number or other proof.'
            return await self._end("unknown", f"{doubt} {MAY_HAVE_BEEN_PLACED}")
        if receipt and receipt.sign == "declined":
            return await self._end("failed", f'The shop did not take the payment: "{one_line(receipt.words)}"')
        if not self._has_sent:
            note = "The click sent no order, so nothing was paid. The page may want something filled in."
            return await self._end_idle("did_nothing", note)
        return await self._end("unknown", f"The shop showed no confirmation. {MAY_HAVE_BEEN_PLACED}")

    @property
    def _has_sent(self) -> bool:
        """Whether the click caused any request that could have been the order. Some shops take one by GET."""
        allowance = self._allowance
        return allowance is not None and bool(allowance.changes or allowance.loaded_page or allowance.fetched)

    def _close_allowance(self) -> None:
        if self._allowance:
            self._allowance.is_open = False

    async def _end_idle(self, idle_click: IdleClick, outcome: str) -> Approval:
        self._door.request_filter.forget_allowance()
        return await self._questions.move(self._approval.id, "failed", outcome=outcome, idle_click=idle_click)

    async def _end(self, state: ApprovalState, outcome: str, order_number: str | None = None) -> Approval:
        await self._door.bars.save()
        return await self._questions.move(self._approval.id, state, outcome=outcome, order_number=order_number)


def _was_a_step(intent: Intent, scene: Scene, approval: Approval) -> bool:
    """A button that does not say that it pays has brought up the same order, one step further on."""
    is_same_order = scene.total is not None and scene.total.amount == approval.total
    if not is_same_order or not (terms.CONTINUE | terms.CHECKOUT).found_in(intent.label):
        return False
    before = intent.scenes[0]
    has_taken_address = _asks_for_address(before) and not _asks_for_address(scene) and not before.card_ending
    has_reached_review = scene.is_last_step and not before.is_last_step
    if scene.pay_labels:
        return True
    return bool(scene.onward_labels) and (has_taken_address or has_reached_review)


def _asks_for_address(scene: Scene) -> bool:
    return any(field.kind in STREET_KINDS for field in scene.fields)
