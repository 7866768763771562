"""Builds every part from a home, and keeps them in order while a process runs."""

import asyncio
import contextlib
import logging
import os
from collections.abc import AsyncIterator, Sequence

from openfang.core.errors import OpenFangError
from openfang.core.home import Home
from openfang.runtime.approvals import Approvals
from openfang.runtime.chat import Chats
from openfang.runtime.services import Services
from openfang.runtime.tasks import Tasks
from openfang.tools.registry import Tool

TIDY_SECONDS = 30
BROWSER_IDLE_SECONDS = 300

log = logging.getLogger(__name__)


class Runtime:
    def __init__(self, services: Services, extra_tools: Sequence[Tool] = ()) -> None:
        self.services = services
        self.store = services.store
        self.tasks = Tasks(services, extra_tools)
        self.approvals = Approvals(self.tasks)
        self.chats = Chats(self.tasks, self.approvals)

    @classmethod
    @contextlib.asynccontextmanager
    async def open(
        cls, home: Home, *, own_ports: tuple[int, ...] = (), extra_tools: Sequence[Tool] = ()
    ) -> AsyncIterator["Runtime"]:
        services = await Services.open(home, os.environ.get("OPENFANG_DATABASE_URL"), own_ports)
        runtime = cls(services, extra_tools)
        await services.sessions.recover()
        await runtime.tidy()
        chores = [asyncio.create_task(chore) for chore in (services.bus.keep_flushing(), runtime._keep_tidy())]
        try:
            yield runtime
        finally:
            await runtime.tasks.close()
            for chore in chores:
                chore.cancel()
            await asyncio.wait(chores)
            await services.close()

    @property
    def is_busy(self) -> bool:
        return bool(self.tasks.running) or self.approvals.is_busy

    async def is_needed(self) -> bool:
        """Whether anything would be lost or missed if this process ended now."""
        has_pages = any(key.startswith("page:") for key in self.services.sessions.keys())  # noqa: SIM118
        if self.is_busy or has_pages or self.services.bus.has_listeners:
            return True
        return bool(await self.store.approvals.list(pending_only=True))

    async def tidy(self) -> None:
        await self.tasks.report_interrupted()
        await self.approvals.end_orphaned_tasks()
        await self.services.browsers.close_idle(BROWSER_IDLE_SECONDS)

    async def _keep_tidy(self) -> None:
        while True:
            await asyncio.sleep(TIDY_SECONDS)
            try:
                await self.tidy()
            except OpenFangError as error:
                log.error("tidying failed: %s", error)
