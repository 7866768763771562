"""Reading a product's own page."""

import re
from collections.abc import Iterable

from openfang.core.currencies import sign_pattern
from openfang.core.matching import is_named, mentions
from openfang.core.products import Item
from openfang.web.door.page import GuardedPage
from openfang.web.scene import terms
from openfang.web.scene.facts import Control
from openfang.web.scene.markup import Locale
from openfang.web.scene.platforms import SHOPIFY_MARKER, checked_against_record, record_address
from openfang.web.scene.product import AddButton, ProductFacts, ProductReading, product_of
from openfang.web.skills.controls import read_controls, read_when_drawn

LATE_PRICE_SECONDS = 4
_ADDS_SOMETHING_ELSE = re.compile(r"(?i)wish|\ball\b|\bboth\b|\bselected\b|buy (?:it )?now|\d+ items? in|in your")


async def read_product(page: GuardedPage, *, waits: bool = True) -> Item:
    """Reads the open page's product. With `waits`, a placeholder gets time to become a price."""
    return await _checked_with_platform(page, (await _read_drawn_product(page, waits=waits)).item)


async def product_here(page: GuardedPage, query: str, *, exactly: bool = False) -> Item | None:
    """The open page's product, if it is a product's page and the query names it."""
    title = await page.call("titleText")
    fits = is_named if exactly else mentions
    if query and not fits(title, query):
        return None
    reading = await _read_drawn_product(page)
    return await _checked_with_platform(page, reading.item) if reading.is_product else None


def find_add_button(controls: Iterable[Control], *, own_only: bool = True) -> Control | None:
    """The add-to-cart control nearest to the product's title. It may be disabled."""
    candidates = [control for control in controls if (control.own or not own_only) and _adds_to_cart(control)]
    return min(
        candidates,
        key=lambda control: (not terms.ADD_TO_CART.found_in(control.name), control.distance, control.disabled),
        default=None,
    )


async def currency_signs(page: GuardedPage) -> str:
    """A pattern for the signs that mean money on the open page."""
    return sign_pattern(Locale(**await page.call("localeHints")).currency_hint)


def _adds_to_cart(control: Control) -> bool:
    if terms.CHECKOUT.found_in(control.name) or _ADDS_SOMETHING_ELSE.search(control.name):
        return False
    destination = control.action if control.submits else control.url
    return terms.ADD_TO_CART.found_in(control.name) or terms.ADDS_IN_MARKUP.found_in(f"{control.hints} {destination}")


async def _checked_with_platform(page: GuardedPage, item: Item) -> Item:
    """The item, checked against the shop platform's own record of it, if there is one."""
    address = record_address(page.url)
    body = await page.call("platformRecord", SHOPIFY_MARKER, address) if address else None
    return checked_against_record(item, page.url, body) if body else item


async def _read_drawn_product(page: GuardedPage, *, waits: bool = True) -> ProductReading:
    async def read() -> ProductReading:
        facts = ProductFacts(url=page.url, **await page.call("readProduct", await currency_signs(page)))
        button = find_add_button(await read_controls(page))
        return product_of(facts, AddButton(button.name, works=not button.disabled) if button else None)

    if not waits:
        return await read()
    return await read_when_drawn(page, read, lambda reading: LATE_PRICE_SECONDS if reading.awaits_price else 0)
