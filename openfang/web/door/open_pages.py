"""The open pages, and a person's answers to their questions."""

import asyncio
from typing import Any

from openfang.core.approvals import Approval, ApprovalState, Channel
from openfang.core.errors import OpenFangError, UserError
from openfang.core.events import ApprovalChanged, Emit
from openfang.core.policy import Policy
from openfang.host.store import Store
from openfang.host.vault.vault import Vault
from openfang.system.home import Home
from openfang.system.processes import is_alive, this_process
from openfang.web.door.bars import Bars
from openfang.web.door.carts import CartHolds
from openfang.web.door.page import GuardedPage
from openfang.web.door.payment import MAY_HAVE_BEEN_PLACED
from openfang.web.engine.browsers import Browsers
from openfang.web.scene.lexicon import lexicons


class OpenPages:
    def __init__(self, home: Home, browsers: Browsers, store: Store, vault: Vault) -> None:
        self.carts = CartHolds()
        self._home = home
        self._browsers = browsers
        self._store = store
        self._vault = vault
        self._bars: dict[str, Bars] = {}
        self._open: dict[str, GuardedPage] = {}
        self._chores: set[asyncio.Task[object]] = set()

    def open(self, key: str, profile: str | None, policy: Policy, emit: Emit) -> GuardedPage:
        page = self._open.get(key)
        if page and page.profile == profile:
            page.bind(policy, emit)
            return page
        if page:
            self._see_through(asyncio.create_task(page.close()))
        self._open[key] = GuardedPage(
            key,
            profile,
            policy,
            emit,
            home=self._home,
            browsers=self._browsers,
            store=self._store,
            vault=self._vault,
            carts=self.carts,
            bars=self._bars_of(profile),
        )
        return self._open[key]

    def get(self, key: str) -> GuardedPage | None:
        return self._open.get(key)

    def keys(self) -> list[str]:
        return list(self._open)

    async def close(self, key: str) -> None:
        if page := self._open.pop(key, None):
            await page.close()

    async def close_all(self) -> None:
        await asyncio.gather(*(self.close(key) for key in self.keys()))
        await asyncio.gather(*self._chores, return_exceptions=True)

    async def approve(
        self, approval_id: str, channel: Channel, policy: Policy, emit: Emit, *, not_a_payment: bool = False
    ) -> Approval:
        """Of any number of yeses to one question, one is carried out, and it runs on if its caller goes away."""
        require_channel(channel, policy)
        changes: dict[str, Any] = {"channel": channel, "owner": this_process()}
        if not_a_payment:
            _require_exemption(await self._store.approvals.get(approval_id))
            changes |= {"not_a_payment": True, "kind": "submit"}
        approval = await self._answer(approval_id, "approved", emit, **changes)
        page = self.open(approval.session, approval.profile, policy, emit)
        work = asyncio.create_task(self._carry_out(page, approval))
        self._see_through(work)
        return await asyncio.shield(work)

    async def reject(self, approval_id: str, channel: Channel, emit: Emit) -> Approval:
        return await self._answer(
            approval_id, "rejected", emit, channel=channel, outcome="You said no, so nothing was done."
        )

    async def recover(self) -> None:
        await asyncio.to_thread(lexicons)
        await self.abandon_orphans()

    async def abandon_orphans(self) -> None:
        """Settle what a process that died left half done."""
        for approval_id, owner in (await self._store.approvals.under_way()).items():
            if not is_alive(owner, is_local=self._store.database.is_sqlite):
                await self.abandon(approval_id)

    async def _carry_out(self, page: GuardedPage, approval: Approval) -> Approval:
        try:
            ended = await page.carry_out(approval)
        except BaseException:
            await self.abandon(approval.id)
            raise
        finally:
            if self.get(page.key) is not page:  # it was closed meanwhile, and may have opened a tab again
                await page.close()
        if ended.not_a_payment and ended.state == "confirmed" and ended.exemption and ended.channel:
            await self._store.exemptions.add(ended.exemption, ended.channel)
        return ended

    async def abandon(self, approval_id: str) -> None:
        """Before the click, the question is open again. After it, nobody knows."""
        ledger = self._store.approvals
        as_asked: dict[str, Any] = {"channel": None}
        if (await ledger.get(approval_id)).not_a_payment:
            as_asked |= {"not_a_payment": False, "kind": "payment"}
        if not await ledger.move(approval_id, "pending", **as_asked):
            await ledger.move(
                approval_id, "unknown", outcome=f"OpenFang stopped before the shop answered. {MAY_HAVE_BEEN_PLACED}"
            )

    async def _answer(self, approval_id: str, state: ApprovalState, emit: Emit, **changes: Any) -> Approval:
        ledger = self._store.approvals
        if approval := await ledger.move(approval_id, state, **changes):
            emit(ApprovalChanged(approval=approval))
            return approval
        current = await ledger.get(approval_id)
        fix = f"The open question is {current.replaced_by}." if current.replaced_by else current.outcome or ""
        raise OpenFangError(f"Approval {approval_id} is {current.state}, so it cannot be answered.", fix=fix)

    def _bars_of(self, profile: str | None) -> Bars:
        bars = Bars(self._store, profile)
        return self._bars.setdefault(profile, bars) if profile else bars

    def _see_through(self, chore: asyncio.Task[Any]) -> None:
        self._chores.add(chore)
        chore.add_done_callback(self._chores.discard)


def require_channel(channel: Channel, policy: Policy, what: str = "A yes") -> None:
    if channel not in policy.channels:
        raise UserError(
            f"{what} is not accepted from the {channel}.",
            fix=f"approvals.channels allows: {', '.join(policy.channels)}.",
        )


def _require_exemption(approval: Approval) -> None:
    if approval.state == "pending" and approval.exemption is None:
        why = (
            "its page or its request shows signs of one, such as a card, a payee or an order's total"
            if approval.kind == "payment"
            else f"it asks about a {approval.kind}"
        )
        raise UserError(
            f'Approval {approval.id} cannot be answered with "not a payment": {why}. It still waits.',
            fix="Answer yes or no.",
        )
