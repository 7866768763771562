"""Turns an action that needs a yes into a row of the ledger."""

import asyncio
import contextlib
import hashlib
from collections.abc import Sequence
from datetime import timedelta

from openfang.core.approval_text import describe_approval
from openfang.core.approvals import MAY_HAVE_PAID, Approval, ApprovalKind, ApprovalState, OrderSummary
from openfang.core.data import new_id, now
from openfang.core.errors import ActionError, NeedsHuman
from openfang.core.events import ApprovalChanged, Emit
from openfang.host.store import Store
from openfang.system.files import write_atomically
from openfang.system.home import Home
from openfang.web.door.door import Door
from openfang.web.door.intent import Intent
from openfang.web.door.order_review import Review, review_order
from openfang.web.door.request_filter import Stop
from openfang.web.door.trail import Held
from openfang.web.gate import domains
from openfang.web.gate.caps import over_cap
from openfang.web.scene.cart_lines import with_unit_prices
from openfang.web.scene.summary import differences, page_of_order

_RECENT = timedelta(minutes=30)


def stop_for(approval: Approval) -> NeedsHuman:
    return NeedsHuman("payment", describe_approval(approval), approval=approval)


class WrongOrder(ActionError):
    """The cart or the order is not what was asked for, so nobody is asked to pay for it."""


class Questions:
    def __init__(self, key: str, door: Door, store: Store, home: Home, emit: Emit) -> None:
        self._key = key
        self._door = door
        self._store = store
        self._ledger = store.approvals
        self._home = home
        self._emit = emit

    def summary_of(self, intent: Intent) -> OrderSummary:
        """Summarise the order, taking from earlier steps an address or a method that the last one does not repeat."""
        purchase = self._door.purchase_paid_by(intent)
        lines = page_of_order(intent.scenes).lines if intent.scenes else []
        shown = with_unit_prices(intent.summary, lines, purchase.lines).model_dump()
        entered = purchase.entered if intent.decision.verdict != "checkout" else {}
        shown |= {name: value for name, value in entered.items() if not shown[name]}
        return OrderSummary(**self._door.credentials.mask_all(shown))

    async def review(self, kind: ApprovalKind, intent: Intent) -> Review:
        """Check the order, and raise WrongOrder if it must not be offered."""
        review = await review_order(self._door, self._store, kind, intent, self.summary_of(intent))
        if faults := review.findings.faults:
            raise WrongOrder(f"I stopped before paying. {self._door.credentials.mask(' '.join(faults))}", "refused")
        return review

    async def pending_for(self, intent: Intent) -> Approval | None:
        """The open question about this very control and order, if there is one."""
        for asked in await self._ledger.at(intent.origin, ["pending"]):
            is_ours = asked.session == self._key and asked.task_id == self._door.policy.task_id
            if is_ours and not self.changes_since(asked, intent):
                return asked
        return None

    def changes_since(self, asked: Approval, intent: Intent) -> list[str]:
        """Name what differs between the question that was asked and the page as it is now."""
        changed = []
        if asked.kind != "submit" or asked.not_a_payment:
            changed += differences(asked, self.summary_of(intent))
        if asked.origin != intent.origin:
            changed.append("site")
        if asked.control != self._door.credentials.mask(intent.label):
            changed.append("control")
        return changed

    async def ask_about(self, stop: Stop) -> Approval:
        await self._door.bars.save()
        return await self.ask(stop.kind, stop.cause, stop=stop)

    async def ask(
        self, kind: ApprovalKind, intent: Intent, *, stop: Stop | None = None, warnings: Sequence[str] = ()
    ) -> Approval:
        """Put a question in the ledger, or return the same one if it is open already.

        `stop` is given when the action was done, and the network layer aborted its request.
        """
        door, policy = self._door, self._door.policy
        summary = self.summary_of(intent) if kind != "submit" else OrderSummary()
        if kind == "payment" and (earlier := await self.unsettled_click(intent)):
            raise ActionError(
                f"That was clicked once already, and is not clicked again. {earlier.outcome}",
                "refused",
                fix="Look for it in the site's history, and report what is there.",
            )
        review = await self.review(kind, intent)
        exemption = intent.exemption if kind == "payment" and not (stop and stop.is_strong) else None
        if kind == "payment" and (reason := over_cap(review.at_stake, await self._ledger.spent_today(), policy)):
            if not (exemption and intent.may_only_record):
                fix = "Only the user can change that, in config.toml."
                raise ActionError(f"{reason} Nothing was paid.", "refused", fix=fix)
            warnings = [*warnings, f'{reason} So it goes through only if you answer "not a payment".']
        if not warnings and (asked := await self.pending_for(intent)) and asked.kind == kind:
            return asked
        approval_id, mask = new_id(), door.credentials.mask
        approval = Approval(
            **dict(summary),
            id=approval_id,
            kind=kind,
            state="pending",
            origin=intent.origin,
            url=mask(intent.url),
            control=mask(intent.label),
            reasons=[mask(reason) for reason in ([stop.reason] if stop else intent.decision.reasons)],
            warnings=[
                *warnings,
                *map(mask, review.findings.warnings),
                *(await self._payment_warnings(intent, summary) if kind == "payment" else []),
            ],
            possible_currencies=list(review.at_stake.currencies) if review.at_stake else [],
            screenshot=await self._screenshot(approval_id, review.place),
            exemption=exemption,
            task_id=policy.task_id,
            session=self._key,
            profile=door.profile,
            created_at=now(),
            expires_at=now() + timedelta(hours=policy.expire_hours),
        )
        await self._ledger.add(approval, self._hold(intent, stop).model_dump(mode="json"))
        for older in await self._ledger.at(intent.origin, ["pending"]):
            if older.session == self._key and older.id != approval_id:
                await self.move(older.id, "stale", replaced_by=approval_id, outcome="A newer question took its place.")
        return self.announce(approval)

    async def begin_submit(self, intent: Intent) -> str | None:
        """Record that a task is sending a form. One whose answer was never seen is sent again only with a yes."""
        if not (task_id := self._door.policy.task_id):
            return None
        form = hashlib.sha256(f"{intent.url} {intent.address} {intent.label}".encode()).hexdigest()
        if submit := await self._ledger.begin_submit(task_id, form):
            return submit
        warning = "This form was sent before and no answer came. It may have arrived."
        raise stop_for(await self.ask("submit", intent, warnings=[warning]))

    async def move(self, approval_id: str, state: ApprovalState, **changes: str | None) -> Approval:
        """The approval as it now stands, whether or not this caller was the one to move it."""
        moved = await self._ledger.move(approval_id, state, **changes)
        return self.announce(moved) if moved else await self._ledger.get(approval_id)

    def announce(self, approval: Approval) -> Approval:
        self._emit(ApprovalChanged(approval=approval))
        return approval

    async def checkout_was_approved(self, origin: str) -> bool:
        ended = await self._ledger.at(origin, ["confirmed", "stale"])
        entered = (asked for asked in ended if asked.state == "confirmed" or asked.was_only_a_step)
        return any(asked.kind == "checkout" and asked.task_id == self._door.policy.task_id for asked in entered)

    async def unsettled_click(self, intent: Intent) -> Approval | None:
        """This task's own payment by that control, if nobody knows how it ended."""
        task_id, label = self._door.policy.task_id, self._door.credentials.mask(intent.label)
        unknown = await self._ledger.at(intent.origin, ["unknown"]) if task_id else ()
        return next((asked for asked in unknown if (asked.task_id, asked.control) == (task_id, label)), None)

    async def cart_holder(self, origin: str) -> Approval | None:
        """Another task's payment that is open on this profile's cart."""
        door = self._door
        if not door.profile:
            return None
        for asked in await self._ledger.at(origin, ["pending", "approved", "dispatched"]):
            is_anothers = asked.task_id and asked.session != self._key
            if is_anothers and asked.kind == "payment" and asked.profile == door.profile:
                return asked
        return None

    def _hold(self, intent: Intent, stop: Stop | None) -> Held:
        door = self._door
        action, trail = door.recordable(intent), door.trail
        if stop:
            taken = [index for index, step in enumerate(trail) if step.action == action]
            trail = trail[: taken[-1]] if taken else trail
        return Held(
            action=action,
            tab=door.open_tab.id if door.open_tab else "",
            ref=intent.element.ref if intent.element else None,
            trail=trail,
            tried=stop is not None,
            by_script=stop is not None and stop.by_script,
            reloadable=door.request_filter.reloadable,
            purchases=door.purchases,
        )

    async def _payment_warnings(self, intent: Intent, summary: OrderSummary) -> list[str]:
        earlier = [asked for asked in await self._ledger.at(intent.origin, MAY_HAVE_PAID) if asked.kind == "payment"]
        warnings = [] if earlier else ["You have not paid this shop through OpenFang before."]
        if same := next((asked for asked in earlier if asked.total == summary.total), None):
            when = f"{same.created_at.astimezone():%Y-%m-%d %H:%M}"
            if same.state != "confirmed":
                warnings.append(
                    f"The same purchase, asked on {when}, may have been placed already. Check your orders first."
                )
            elif now() - same.created_at < _RECENT:
                warnings.append(f"You paid the same amount here on {when}.")
        task_id, answered = self._door.policy.task_id, await self._ledger.at(intent.origin, ["stale"])
        if task_id and any(asked.task_id == task_id and asked.was_only_a_step for asked in answered):
            warnings.append("Your last yes led to one more step of the checkout, and not to an order.")
        shown = next((scene.total for scene in intent.scenes if scene.total), None)
        if shown and summary.total is not None and shown.amount != summary.total:
            warnings.append(f"The page also shows a total of {shown}.")
        if domains.is_plain_http(intent.origin):
            warnings.append("This site uses plain HTTP, which others can read.")
        if look_alike := domains.look_alike_warning(intent.origin, self._door.policy.named_hosts):
            warnings.append(look_alike)
        return warnings

    async def _screenshot(self, approval_id: str, place: int | None) -> str | None:
        """Save a picture of the total and the sums above it. `place` is how far down the page the total stands."""
        path = self._home.screenshots / f"approval-{approval_id}.jpg"
        with contextlib.suppress(ActionError, OSError):  # the question stands without its picture
            if tab := self._door.open_tab:
                before = await tab.call("bringIntoView", place) if place is not None else None
                await asyncio.to_thread(write_atomically, path, await tab.screenshot(jpeg=True))
                if before is not None:
                    await tab.call("bringIntoView", before)
                return str(path)
        return None
