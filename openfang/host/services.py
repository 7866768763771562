"""The long-lived parts that every task shares."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING

from openfang.core.urls import origins_in
from openfang.host.bus import EventBus
from openfang.host.config import Config, Shell
from openfang.host.store import Store
from openfang.host.vault.vault import Vault
from openfang.system.home import Home

if TYPE_CHECKING:
    from openfang.host.schedule.book import ScheduleBook
    from openfang.host.toolkit import Toolkit


class Services(ABC):
    schedules: ScheduleBook  # once there is a runtime

    def __init__(self, home: Home, store: Store, own_ports: Iterable[int] = ()) -> None:
        self.home = home
        self.store = store
        self.vault = Vault(home)
        self.bus = EventBus(store)
        self.own_ports = set(own_ports)

    @property
    @abstractmethod
    def toolkit(self) -> Toolkit: ...

    def config(self, shell: Shell | None = None, hand: str = "browser") -> Config:
        return Config.load(self.home, shell, hand, tuple(self.own_ports))

    async def without_secrets(self, text: str, url: str | None, question: str = "") -> str:
        """Move any password or card in a message to the vault, bound to the sites that the message is about."""
        return await self.vault.absorb(text, origins_in(text) or origins_in(url or ""), question)

    async def close(self) -> None:
        await self.bus.flush()
        await self.store.close()
