"""The long-lived parts that every task shares."""

import contextlib
import os
from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from openfang.core.urls import origins_in
from openfang.host.bus import EventBus
from openfang.host.config import Config, Shell
from openfang.host.store import Store
from openfang.host.vault.vault import Vault
from openfang.system.home import Home
from openfang.web.door.open_pages import OpenPages
from openfang.web.engine.browsers import Browsers

if TYPE_CHECKING:
    from openfang.host.schedule.book import ScheduleBook


@dataclass(frozen=True)
class Services:
    home: Home
    store: Store
    vault: Vault
    browsers: Browsers
    open_pages: OpenPages
    bus: EventBus
    own_ports: set[int]

    @classmethod
    async def open(cls, home: Home, database_url: str | None, own_ports: tuple[int, ...]) -> "Services":
        store = await Store.open(database_url, home)
        return cls.around(home, store, Browsers(home), own_ports)

    @classmethod
    @contextlib.asynccontextmanager
    async def opened(cls, home: Home, browsers: Browsers, *, own_ports: tuple[int, ...]) -> AsyncIterator["Services"]:
        """On the database that the environment names, with what a crash left behind put right."""
        try:
            store = await Store.open(os.environ.get("OPENFANG_DATABASE_URL"), home)
        except BaseException:
            await browsers.close()
            raise
        services = cls.around(home, store, browsers, own_ports)
        try:
            await services.open_pages.recover()
            yield services
        finally:
            await services.close()

    @classmethod
    def around(cls, home: Home, store: Store, browsers: Browsers, own_ports: tuple[int, ...] = ()) -> "Services":
        vault = Vault(home)
        open_pages = OpenPages(home, browsers, store, vault)
        return cls(home, store, vault, browsers, open_pages, EventBus(store), set(own_ports))

    @cached_property
    def schedules(self) -> "ScheduleBook":
        from openfang.host.schedule.book import ScheduleBook  # it brings the planner and workflows with it

        return ScheduleBook(self.store)

    def config(self, shell: Shell | None = None, hand: str = "browser") -> Config:
        return Config.load(self.home, shell, hand, tuple(self.own_ports))

    def add_own_port(self, port: int) -> None:
        """No page may load it from now on, not even one that is open already."""
        self.own_ports.add(port)
        for page in filter(None, map(self.open_pages.get, self.open_pages.keys())):
            page.policy = page.policy.model_copy(update={"own_ports": tuple(self.own_ports)})

    async def without_secrets(self, text: str, url: str | None, question: str = "") -> str:
        """A password or card in a message goes to the vault, bound to the sites that the message is about."""
        return await self.vault.absorb(text, origins_in(text) or origins_in(url or ""), question)

    async def close(self) -> None:
        await self.open_pages.close_all()
        await self.browsers.close()
        await self.bus.flush()
        await self.store.close()
