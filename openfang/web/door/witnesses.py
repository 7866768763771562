"""Second sources for what a page shows. They are read without leaving it, and may always be silent."""

import contextlib

from openfang.core.errors import ActionError
from openfang.web.door.door import Door
from openfang.web.gate.payments import judge_address
from openfang.web.scene.platforms import WHERE_TO_ASK, PlatformCart, read_platform_cart


async def platform_cart(door: Door) -> PlatformCart | None:
    with contextlib.suppress(ActionError):
        if (tab := door.open_tab) and (answer := await tab.call("platformCart", WHERE_TO_ASK)):
            return read_platform_cart(answer["platform"], answer["body"])
    return None


async def text_at(door: Door, url: str | None) -> str | None:
    """Fetch the text of another page of the open site, unless its address would buy something."""
    with contextlib.suppress(ActionError):
        if url and (tab := door.open_tab) and judge_address(url, ()).verdict != "spends":
            text: str | None = await tab.call("textAt", url)
            return text
    return None
