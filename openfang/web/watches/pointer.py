"""Opens a page as a watch on it would, and gives its picture with the values and variants on it."""

import asyncio
import base64
from collections.abc import Sequence

from openfang.core.actions import Navigate, Scroll
from openfang.core.data import Data, new_id
from openfang.core.errors import ActionError, NeedsHuman, OpenFangError, UserError
from openfang.core.policy import DEFAULT_PROFILE
from openfang.core.text import printable
from openfang.core.urls import hosts_in, web_url
from openfang.host.config import Config
from openfang.host.ledger import record_no
from openfang.web.door.page import GuardedPage
from openfang.web.services import BrowserServices
from openfang.web.skills.content import read_markdown
from openfang.web.skills.product import product_here
from openfang.web.skills.variant_prices import ShownOption, VariantOption, read_variant, shown_options
from openfang.web.watches.pointing import MAX_SPOTS, PictureBox, Spot, spots_in, with_product

LOOK_SECONDS = 90
PICTURE_PIXELS = 6000  # of a page's length


class PlacedOption(ShownOption, frozen=True):
    box: PictureBox | None


class PointablePage(Data, frozen=True):
    url: str
    title: str
    picture: str  # a JPEG in Base64, with secret fields covered
    is_cut: bool  # the page is longer than its picture
    spots: list[Spot]
    left_out: int  # values that have no label of their own, or are too many
    options: list[PlacedOption]


def address_to_watch(text: str) -> str:
    if "{{" in (url := web_url(text)):
        raise UserError("An address to watch cannot hold {{…}}.")
    return url.replace(" ", "%20")


async def look_at(
    services: BrowserServices, config: Config, address: str, variant: Sequence[VariantOption]
) -> PointablePage:
    """Load a page in a tab of its own and read what can be watched. So each look starts afresh, as each run will."""
    url, key = address_to_watch(address), f"pointing:{new_id()}"
    if config.hand.choices.active is False:
        raise UserError("The hand is switched off, so it opens no page.", fix="Switch it on in Settings.")
    emit = services.bus.emitter(key)
    page = services.open_pages.open(key, DEFAULT_PROFILE, config.policy("task", tuple(hosts_in(url))), emit)
    try:
        async with asyncio.timeout(LOOK_SECONDS):
            return await _look(page, url, variant)
    except TimeoutError:
        raise ActionError(f"The page was not ready after {LOOK_SECONDS} seconds.", "timeout") from None
    except NeedsHuman as stop:
        if stop.approval:
            await record_no(services.store, stop.approval.id, "dashboard", emit)
            raise OpenFangError("Opening that would need your approval, so it cannot be watched.") from None
        raise OpenFangError(
            "The site asks for a sign-in or a CAPTCHA.", fix=f"Pass it once with `openfang login {url}`."
        ) from None
    finally:
        await services.open_pages.close(key)


async def _look(page: GuardedPage, url: str, variant: Sequence[VariantOption]) -> PointablePage:
    outcome = await page.act(Navigate(url=url))
    if outcome.status and outcome.status >= 400:
        raise ActionError(f"{outcome.url} answered with HTTP {outcome.status}.", "network")
    if outcome.downloads:
        raise UserError("That address is a file, which has no picture.", fix="Schedule a task that reads it.")
    await page.until_drawn()
    product = await (read_variant(page, variant) if variant else product_here(page, ""))
    options = await shown_options(page) if product else []
    found = await asyncio.to_thread(spots_in, printable(await read_markdown(page)))

    await page.act(Scroll(to="top"))
    tab = await page.tab()
    if (size := tuple(await tab.call_main("windowForAll", PICTURE_PIXELS))) != await tab.view_size():
        await tab.viewport(*size)
        await page.until_drawn(0)
    picture = await tab.screenshot(full=True, jpeg=True, longest_side=PICTURE_PIXELS)
    wanted = [[spot.text, spot.beside] for spot in found[: 4 * MAX_SPOTS]]
    places = await tab.call_main("placesOf", wanted, [option.ref for option in options], PICTURE_PIXELS)
    placed = [
        spot.model_copy(update={"box": box and PictureBox(**box)})
        for spot, box in zip(found, places["texts"], strict=False)
    ]
    spots = [spot for spot in (with_product(product, placed) if product else placed) if spot.can_be_watched]
    distinct = list({(spot.kind, spot.label): spot for spot in reversed(spots)}.values())[::-1]
    return PointablePage(
        url=url,
        title=await page.title(),
        picture=base64.b64encode(picture).decode(),
        is_cut=places["isCut"],
        spots=distinct[:MAX_SPOTS],
        left_out=len(found) - len(placed) + sum(not spot.can_be_watched for spot in placed) + len(distinct[MAX_SPOTS:]),
        options=[
            PlacedOption(**option.model_dump(), box=box) for option, box in zip(options, places["refs"], strict=True)
        ],
    )
