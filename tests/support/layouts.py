"""Checks that each state of a dashboard's view must pass."""

import re

from tests.support.dashboard import DESK, PHONE, serious_violations

SIZES = {"desk": DESK, "phone": PHONE}
_NOT_FOR_PEOPLE = re.compile(r"\*\*|`|\\[*_|\[]|\| ?---|\]\(http|\b(?=[0-9a-f]*[a-f])(?=[0-9a-f]*\d)[0-9a-f]{8,}\b")


async def assert_presentable(page):
    """It fits the window, axe-core finds nothing serious, and it shows no Markdown, escape or id."""
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert _NOT_FOR_PEOPLE.findall(await page.locator("main").inner_text()) == []
    assert await serious_violations(page) == []


async def use_size(page, name):
    """A phone is dark, so that both themes are seen."""
    await page.set_viewport_size(SIZES[name])
    await page.emulate_media(color_scheme="dark" if name == "phone" else "light")
