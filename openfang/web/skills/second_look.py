"""Reading a page again while it looks unfinished."""

import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from openfang.web.door.page import GuardedPage

T = TypeVar("T")


async def read_when_drawn(page: GuardedPage, read: Callable[[], Awaitable[T]], patience: Callable[[T], float]) -> T:
    """`patience` gives the seconds for which a reading is worth waiting on, and 0 for one that is whole."""
    reading = await read()
    started = time.monotonic()
    while (seconds_left := started + patience(reading) - time.monotonic()) > 0:
        has_changed = await page.call("waitForNewContent", seconds_left * 1000)
        reading = await read()
        if not has_changed:
            break
    return reading
