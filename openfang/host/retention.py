"""Letting go of what is no longer needed: old history, screenshots and pictures."""

import asyncio
import contextlib
from datetime import datetime, timedelta

from openfang.core.data import now
from openfang.host.config.main_file import Retention
from openfang.host.services import Services
from openfang.host.store import Store
from openfang.host.store.fleet import picture_name
from openfang.system.home import Home

WAITING_TAB_LIFETIME = timedelta(hours=24)
_OUR_SCREENSHOTS = ("approval-*.jpg", "2???????-??????-????.png")  # the user may keep other files there

KEPT_PICTURES = 2000


async def forget_old(services: Services, retention: Retention) -> None:
    await prune_screenshots(services.home, services.store, retention)
    await services.store.parcels.trim_pictures(int(retention.screenshots_mb * 1e6), await _of_orders(services.store))
    while await services.store.history.forget(now() - timedelta(days=retention.days)):
        pass


async def prune_screenshots(home: Home, store: Store, retention: Retention) -> None:
    before, room = now() - timedelta(days=retention.days), retention.screenshots_mb * 1e6
    await asyncio.to_thread(_prune, home, before, room, await _of_orders(store))


async def _of_orders(store: Store) -> set[str]:
    """The names of the screenshots that show what was paid for. They last as long as the ledger."""
    return set(map(picture_name, await store.approvals.screenshots_to_keep()))


def _prune(home: Home, before: datetime, room: float, kept: set[str]) -> None:
    with contextlib.suppress(OSError):  # another process is pruning too
        paths = [path for pattern in _OUR_SCREENSHOTS for path in home.screenshots.glob(pattern)]
        files = [(path.stat(), path) for path in [*paths, *home.pictures.glob("*.jpg")] if path.name not in kept]
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
            room -= status.st_size
            if room < 0 or status.st_mtime < before.timestamp():
                path.unlink()


def prune_pictures(home: Home) -> None:
    for path in sorted(home.pictures.glob("*.jpg"))[:-KEPT_PICTURES]:
        with contextlib.suppress(OSError):
            path.unlink()
