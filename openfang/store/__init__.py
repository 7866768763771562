"""The database. The only package that imports SQLAlchemy."""

import asyncio
from typing import Self

from openfang.core.home import Home
from openfang.store.approvals import Approvals
from openfang.store.bars import StoredBars
from openfang.store.database import Database, database_url
from openfang.store.events import Events
from openfang.store.exemptions import Exemptions
from openfang.store.fleet import Parcels, Workers
from openfang.store.history import History
from openfang.store.inbox import Inbox
from openfang.store.knowledge import Knowledge
from openfang.store.memory import Memory
from openfang.store.migrations import upgrade
from openfang.store.offers import Offers
from openfang.store.schedules import Schedules
from openfang.store.tasks import Tasks


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.tasks = Tasks(database)
        self.approvals = Approvals(database)
        self.exemptions = Exemptions(database)
        self.bars = StoredBars(database)
        self.events = Events(database)
        self.memory = Memory(database)
        self.knowledge = Knowledge(database)
        self.offers = Offers(database)
        self.schedules = Schedules(database)
        self.inbox = Inbox(database)
        self.history = History(database)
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
