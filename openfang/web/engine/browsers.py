"""The Playwright driver and the Chromiums that it runs. Nothing starts before a tab is asked for."""

import asyncio
import contextlib
import time

from playwright.async_api import Playwright

from openfang.core.errors import ActionError, SetupError
from openfang.core.policy import ATTACHED_PROFILE, BrowserOptions
from openfang.system.home import Home
from openfang.web.engine.background import Background
from openfang.web.engine.chromium import Chromium, LaunchedChromium
from openfang.web.engine.driver import start_driver
from openfang.web.engine.scripts import world_script
from openfang.web.engine.tab import Tab

_DEATH_NOTICE_SECONDS = 0.5
_STOP_SECONDS = 10


class Browsers:
    def __init__(self, home: Home, starting: "asyncio.Task[Playwright] | None" = None) -> None:
        """`starting` is a driver that is on its way already."""
        self._home = home
        self._starting = starting
        self._playwright: Playwright | None = None
        # By profile name; throwaway tabs share a Chromium with those that have the same options.
        self._launched: dict[str | BrowserOptions, LaunchedChromium] = {}
        self._attached: Chromium | None = None
        self._tabs: dict[Tab, Chromium] = {}
        self._lock = asyncio.Lock()
        self._warming = Background()

    @property
    def attached(self) -> bool:
        return self._attached is not None and self._attached.running

    async def open_tab(self, profile: str | None, options: BrowserOptions) -> Tab:
        """Open a tab; with no profile, one that shares nothing. New options restart a named profile's Chromium."""
        chromium = await self._chromium_for(profile, options)
        try:
            tab = await Tab.open(chromium, profile, self._home.downloads)
        except ActionError:  # it may have died too recently for us to have heard
            await asyncio.sleep(_DEATH_NOTICE_SECONDS)
            chromium = await self._chromium_for(profile, options)
            tab = await Tab.open(chromium, profile, self._home.downloads)
        self._tabs = {other: owner for other, owner in self._tabs.items() if not other.closed} | {tab: chromium}
        return tab

    def warm_up(self, profile: str | None, options: BrowserOptions) -> None:
        """Launches, unseen, the Chromium that a tab will soon be asked of. `open_tab` reports any failure."""

        async def launch() -> None:
            chromium = await self._chromium_for(profile, options)
            if isinstance(chromium, LaunchedChromium) and not self._tabs_of(chromium):
                chromium.open_spare_page()

        if options.headless and (profile or options) not in self._launched and not self._warming:
            self._warming.start(launch())

    async def attach(self, endpoint: str | None) -> str:
        """Connects to the user's running Chrome, and gives its version."""
        from openfang.web.engine.attach import AttachedChromium  # its libraries are slow to import

        await self.detach()
        async with self._lock:
            self._attached = await AttachedChromium.connect(await self._driver(), endpoint)
            return self._attached.browser.version

    async def detach(self) -> None:
        """Closes our own tabs, and leaves that Chrome running."""
        async with self._lock:
            if chromium := self._attached:
                self._attached = None
                await asyncio.gather(*(tab.close() for tab in self._tabs_of(chromium)))
                await chromium.close()

    async def close_idle(self, seconds: float) -> None:
        """Stops each Chromium that has had no tab for that long."""
        async with self._lock:
            for key, chromium in list(self._launched.items()):
                if not self._tabs_of(chromium) and time.monotonic() - chromium.last_used >= seconds:
                    await self._launched.pop(key).close()
            await self._stop_unused_driver()

    async def put_down(self, profile: str) -> bool:
        """Stops a profile's Chromium, which writes out its login. False if it stays, because it has tabs."""
        async with self._lock:
            if (chromium := self._launched.get(profile)) and self._tabs_of(chromium):
                await chromium.save_login()
                return False
            if chromium:
                await self._launched.pop(profile).close()
            return True

    async def close(self) -> None:
        await self._warming.finish()
        await self.detach()
        async with self._lock:
            await asyncio.gather(*(chromium.close() for chromium in self._launched.values()))
            self._launched.clear()
            await self._stop_unused_driver()

    def _tabs_of(self, chromium: Chromium) -> list[Tab]:
        return [tab for tab, owner in self._tabs.items() if owner is chromium and not tab.closed]

    async def _chromium_for(self, profile: str | None, options: BrowserOptions) -> Chromium:
        if profile == ATTACHED_PROFILE:
            if not (self._attached and self._attached.running):
                raise SetupError("No Chrome is attached.", fix="Run `openfang browse attach`.")
            return self._attached
        key = profile or options
        async with self._lock:
            if (known := self._launched.get(key)) and (not known.running or known.options != options):
                await self._launched.pop(key).close()
                await self._stop_unused_driver()  # it may be what died
            if key not in self._launched:
                driver = await self._driver()
                self._launched[key] = await LaunchedChromium.launch(driver, self._home, profile, options)
            self._launched[key].note_use()
            return self._launched[key]

    async def _driver(self) -> Playwright:
        if not self._playwright:
            await asyncio.to_thread(world_script)
            starting, self._starting = self._starting, None
            self._playwright = await (starting or start_driver(self._home))
        return self._playwright

    async def _stop_unused_driver(self) -> None:
        if self._starting:
            await self._driver()
        if self._playwright and not self.attached and not any(one.running for one in self._launched.values()):
            playwright, self._playwright = self._playwright, None
            with contextlib.suppress(Exception):  # a dead driver fails in many ways
                await asyncio.wait_for(playwright.stop(), _STOP_SECONDS)
