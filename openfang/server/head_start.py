"""A daemon's first second. Its imports take that long, so the browser that a command waits for starts meanwhile."""

import asyncio
import contextlib
import importlib
import sys
from typing import TYPE_CHECKING

from openfang.core.errors import OpenFangError
from openfang.system.home import Home
from openfang.system.imports import collector_paused

if TYPE_CHECKING:
    from openfang.web.engine.browsers import Browsers

_SWITCH_SECONDS = 0.001  # or each of the launch's round trips would wait 5 ms for the importing thread


async def load(home: Home, profile: str | None) -> "Browsers":
    """Imports the daemon. With `profile`, that profile's browser is on its way by the time that this returns."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        with collector_paused():
            browsers = await _browsers(home, profile)
            for module in ("openfang.server.daemon", "openfang.server.routes.browse.acting"):
                await asyncio.to_thread(importlib.import_module, module)
    finally:
        sys.setswitchinterval(usual)
    return browsers


async def _browsers(home: Home, profile: str | None) -> "Browsers":
    from openfang.web.engine.driver import start_driver

    driver = asyncio.create_task(start_driver(home)) if profile else None
    for module in ("openfang.host.config", "openfang.web.engine.browsers"):
        await asyncio.to_thread(importlib.import_module, module)
    from openfang.host.config import Config
    from openfang.web.engine.browsers import Browsers

    browsers = Browsers(home, driver)
    if profile:
        with contextlib.suppress(OpenFangError):  # the command hears of a wrong setting when it asks
            browsers.warm_up(profile, Config.load(home).browser)
    return browsers
