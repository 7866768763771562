"""The open pages, and carrying out a yes on one of them."""

import asyncio
from typing import Any

from openfang.core.approvals import Approval, Channel
from openfang.core.events import Emit
from openfang.core.policy import Policy
from openfang.host import ledger
from openfang.host.store import Store
from openfang.host.vault.vault import Vault
from openfang.system.home import Home
from openfang.web.door.bars import Bars
from openfang.web.door.carts import CartHolds
from openfang.web.door.page import GuardedPage
from openfang.web.engine.browsers import Browsers

DIRECT_PAGE = "page:"  # begins the key of a page that belongs to no task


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

    def all(self) -> list[GuardedPage]:
        return list(self._open.values())

    async def close(self, key: str) -> None:
        if page := self._open.pop(key, None):
            await page.close()

    async def close_all(self) -> None:
        await asyncio.gather(*(self.close(key) for key in list(self._open)))
        await asyncio.gather(*self._chores, return_exceptions=True)

    async def approve(
        self, approval_id: str, channel: Channel, policy: Policy, emit: Emit, *, not_a_payment: bool = False
    ) -> Approval:
        """Record a yes and carry it out, even if its caller goes away. Of several yeses to one question, one counts."""
        approval = await ledger.record_yes(self._store, approval_id, channel, policy, emit, not_a_payment=not_a_payment)
        page = self.open(approval.session, approval.profile, policy, emit)
        work = asyncio.create_task(self._carry_out(page, approval))
        self._see_through(work)
        return await asyncio.shield(work)

    async def _carry_out(self, page: GuardedPage, approval: Approval) -> Approval:
        try:
            ended = await page.carry_out(approval)
        except BaseException:
            await ledger.abandon(self._store, approval.id)
            raise
        finally:
            if self.get(page.key) is not page:  # it was closed meanwhile, and may have opened a tab again
                await page.close()
        if ended.not_a_payment and ended.state == "confirmed" and ended.exemption and ended.channel:
            await self._store.exemptions.add(ended.exemption, ended.channel)
        return ended

    def _bars_of(self, profile: str | None) -> Bars:
        bars = Bars(self._store, profile)
        return self._bars.setdefault(profile, bars) if profile else bars

    def _see_through(self, chore: asyncio.Task[Any]) -> None:
        self._chores.add(chore)
        chore.add_done_callback(self._chores.discard)
