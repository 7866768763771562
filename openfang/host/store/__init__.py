"""The database. The only package that imports SQLAlchemy."""

import asyncio
from typing import Self

from openfang.host.store.approvals import Ledger
from openfang.host.store.bars import StoredBars
from openfang.host.store.database import Database, database_url
from openfang.host.store.events import Events
from openfang.host.store.exemptions import Exemptions
from openfang.host.store.fleet import Parcels, Workers
from openfang.host.store.history import OldHistory
from openfang.host.store.inbox import Inbox
from openfang.host.store.knowledge import Knowledge
from openfang.host.store.memory import Memory
from openfang.host.store.migrations import upgrade
from openfang.host.store.offers import Offers
from openfang.host.store.schedules import Schedules
from openfang.host.store.tasks import Tasks
from openfang.system.home import Home


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.tasks = Tasks(database)
        self.approvals = Ledger(database)
        self.exemptions = Exemptions(database)
        self.bars = StoredBars(database)
        self.events = Events(database)
        self.memory = Memory(database)
        self.knowledge = Knowledge(database)
        self.offers = Offers(database)
        self.schedules = Schedules(database)
        self.inbox = Inbox(database)
        self.history = OldHistory(database)
        self.workers = Workers(database)
        self.parcels = Parcels(database)

    @classmethod
    async def open(cls, url: str | None, home: Home) -> "Store":
        home.make_private()
        database = Database(database_url(url, home))
        await asyncio.to_thread(database.transact, upgrade, writing=True)
        return cls(database)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await asyncio.to_thread(self.database.engine.dispose)
