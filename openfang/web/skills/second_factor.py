"""Sending a password that a script has typed, and waiting while a person gives the second factor."""

import asyncio
import re
import time
from typing import Literal
from urllib.parse import urlsplit

from openfang.core.actions import Click, Target
from openfang.core.errors import NeedsHuman
from openfang.web.door.page import GuardedPage
from openfang.web.gate import challenges
from openfang.web.scene.facts import Arrival

PasswordAnswer = Literal["accepted", "refused", "needs_second_factor"]

_POLL_SECONDS = 0.5
_KEYWORDS = re.compile(
    r"\b(?:2fa|mfa|verify|two-factor|(?:authentication|verification|security) code)\b"
    r"|[二2]段階認証|(?:認証|確認|セキュリティ)コード|ワンタイムパスワード",
    re.IGNORECASE | re.ASCII,
)


async def submit_password(page: GuardedPage, button: Target) -> PasswordAnswer:
    """Click the button that sends a password, and say how the site answered."""
    try:
        await page.act(Click(target=button))
    except NeedsHuman as stop:
        if stop.need != "login":
            raise
        return "needs_second_factor"
    arrival = await page.arrival()
    if arrival is None:
        return "accepted"
    if challenges.refuses_password(arrival):
        return "refused"
    return "needs_second_factor" if _may_want_second_factor(arrival) else "accepted"


async def wait_for_second_factor(page: GuardedPage, seconds: float, expected_url: re.Pattern[str] | None) -> bool:
    """Wait until the URL matches `expected_url` or, without one, the page stops asking. False at the timeout."""
    first_url, deadline = page.url, time.monotonic() + seconds
    while not await _is_completed(page, first_url, expected_url):
        if time.monotonic() >= deadline or not page.is_open:
            return False
        await asyncio.sleep(_POLL_SECONDS)
    return True


async def _is_completed(page: GuardedPage, first_url: str, expected_url: re.Pattern[str] | None) -> bool:
    if expected_url:
        return bool(expected_url.search(page.url))
    arrival = await page.arrival()
    if arrival is None:
        return False
    is_same_page = urlsplit(arrival.url)[:3] == urlsplit(first_url)[:3]
    if is_same_page:
        return not _may_want_second_factor(arrival)
    return not challenges.asks_second_factor(arrival)


def _may_want_second_factor(page: Arrival) -> bool:
    """Whether the page asks for a code, or only speaks of one, as a page that waits for a tap in an app does."""
    if challenges.asks_second_factor(page):
        return True
    return page.is_short and bool(_KEYWORDS.search(f"{page.title}\n{page.text}"))
