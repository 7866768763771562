"""One task at a time is in a profile's checkout on a site. From its payment question on, the ledger holds the cart."""

import asyncio
import contextlib

from openfang.core.errors import ActionError

WAIT_SECONDS = 120


class CartHolds:
    def __init__(self) -> None:
        self._holders: dict[tuple[str, str], tuple[str, asyncio.Event]] = {}

    async def wait_for_turn(self, profile: str, origin: str, task_id: str, *, hold: bool) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(WAIT_SECONDS):
                while (held := self._holders.get((profile, origin))) and held[0] != task_id:
                    await held[1].wait()
                if hold:
                    self._holders.setdefault((profile, origin), (task_id, asyncio.Event()))
                return
        raise ActionError(f"Another task is checking out this profile's cart at {origin}.", "refused", fix="Try later.")

    def release(self, task_id: str) -> None:
        for cart, (holder, released) in list(self._holders.items()):
            if holder == task_id:
                del self._holders[cart]
                released.set()
