"""A stopped payment stays stopped. Its page may retry it, at once or from an outbox at any later load."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass

from openfang.core.requests import Request
from openfang.host.store import Store
from openfang.web.gate.marks import content_mark, operation_mark


@dataclass(frozen=True)
class Bar:
    mark: str
    amount: str  # of the question that it was stopped for, as it was shown
    is_exact: bool  # the very request; else the same operation, which may carry it among other things


class Bars:
    """The stopped requests of one profile, for all its tabs and workers. With no profile, they end with the tab."""

    def __init__(self, store: Store, profile: str | None) -> None:
        self._store = store
        self._profile = profile
        self._amounts: dict[str, str] = {}
        self._unsaved: set[str] = set()
        self._saving = asyncio.Lock()

    async def load(self) -> None:
        """Read the profile's bars again, since another process may have used it."""
        await self.save()
        if self._profile:
            async with self._saving:
                stored = await self._store.bars.of(self._profile)
                self._amounts = stored | {mark: self._amounts[mark] for mark in self._unsaved & self._amounts.keys()}

    async def save(self) -> None:
        async with self._saving:
            marks, self._unsaved = self._unsaved, set()
            if self._profile and marks:
                added = {mark: self._amounts[mark] for mark in marks & self._amounts.keys()}
                await self._store.bars.change(self._profile, added, marks - added.keys())

    def against(self, request: Request) -> Bar | None:
        if not self._amounts:
            return None
        for mark, is_exact in ((content_mark(request), True), (operation_mark(request), False)):
            if mark in self._amounts:
                return Bar(mark, self._amounts[mark], is_exact)
        return None

    def add(self, marks: Collection[str], amount: str) -> None:
        self._amounts |= dict.fromkeys(marks, amount)
        self._unsaved.update(marks)

    def lift(self, marks: Collection[str]) -> None:
        self._unsaved.update(mark for mark in marks if self._amounts.pop(mark, None) is not None)
