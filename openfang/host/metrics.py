"""The figures on a hand's page. Each metric in its HAND.toml is a counter, or a number that the hand remembers."""

import re

from openfang.host.config.hands import load_hand
from openfang.host.services import Services
from openfang.host.store.events import COUNTERS

PUBLIC_COUNTERS = ("pages_visited", "tasks_completed", "screenshots_taken")
_NUMBER = re.compile(r"-?(?:\d{1,15}|\d{1,3}(?:,\d{3}){1,4})(?P<fraction>\.\d+)?(?= ?%?$)")


async def public_metrics(services: Services, hand: str) -> dict[str, float]:
    await services.bus.flush()
    totals = await services.store.events.totals(hand=hand)
    counted = {name: totals[name] for name in PUBLIC_COUNTERS}
    return counted | await remembered_metrics(services, hand)


async def remembered_metrics(services: Services, hand: str) -> dict[str, float]:
    """Anyone may see the page, so only a number is shown. Any other value, or none, is left out."""
    found: dict[str, float] = {}
    for metric in load_hand(services.home, hand).manifest.dashboard.metrics:
        fact = None if metric.memory_key in COUNTERS else await services.store.memory.get(hand, metric.memory_key)
        if fact and (number := _NUMBER.match(fact.value.strip())):
            digits = number[0].replace(",", "")
            found[metric.memory_key] = float(digits) if number["fraction"] else int(digits)
    return found
