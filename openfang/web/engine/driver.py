"""Playwright's driver, a Node process. This module imports little, so that a daemon can start it first."""

import contextlib
import os
from collections.abc import Iterator

from playwright.async_api import Playwright, async_playwright

from openfang.system.home import Home

# The driver only passes messages on. With a small heap for young objects it takes 30 MB less, and is as fast.
_NODE_OPTIONS = "--max-semi-space-size=1"


async def start_driver(home: Home) -> Playwright:
    options = f"{_NODE_OPTIONS} {os.environ.get('NODE_OPTIONS', '')}".strip()
    cache = os.environ.get("NODE_COMPILE_CACHE") or str(home.driver_cache)
    with _in_environment(NODE_OPTIONS=options, NODE_COMPILE_CACHE=cache):  # Playwright takes no environment
        return await async_playwright().start()


@contextlib.contextmanager
def _in_environment(**variables: str) -> Iterator[None]:
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            os.environ.pop(name, None)
        os.environ.update(before)
