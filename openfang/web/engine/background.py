"""Work that an event starts and nobody awaits."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from playwright.async_api import Error as PlaywrightError

from openfang.core.errors import OpenFangError

log = logging.getLogger(__name__)


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def __bool__(self) -> bool:
        return bool(self._tasks)

    def start(self, work: Coroutine[Any, Any, Any]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)

    async def finish(self, seconds: float | None = None) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)

    def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        # Pages close and navigate under such work all the time.
        if error and not isinstance(error, PlaywrightError | OpenFangError):
            log.error("Background work in the browser failed", exc_info=error)
