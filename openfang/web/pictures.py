"""A picture of the page after a step, for the dashboard's timeline. It is no screenshot: nobody asked for it."""

import asyncio
import contextlib

from openfang.core.data import now
from openfang.core.errors import ActionError
from openfang.system.home import Home
from openfang.web.door.page import GuardedPage

PATIENCE_SECONDS = 2


async def take_picture(page: GuardedPage, home: Home) -> str | None:
    """Save a picture of the page and return its path, unless a password was typed: the page may show it."""
    if page.typed_password or not page.is_open:
        return None
    path = home.pictures / f"{now():%Y%m%d-%H%M%S-%f}-{page.policy.task_id}.jpg"
    with contextlib.suppress(ActionError, TimeoutError, OSError):  # the step stands without its picture
        async with asyncio.timeout(PATIENCE_SECONDS):
            image = await (await page.tab()).screenshot(jpeg=True)
        await asyncio.to_thread(home.pictures.mkdir, exist_ok=True)
        await asyncio.to_thread(path.write_bytes, image)
        return str(path)
    return None
