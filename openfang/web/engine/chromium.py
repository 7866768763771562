"""One running Chromium: launched on a profile, or the user's own."""

import asyncio
import contextlib
import os
import re
import sys
import time
from abc import ABC, abstractmethod
from operator import itemgetter
from typing import Any
from urllib.parse import unquote, urlsplit

import psutil
from playwright.async_api import Browser, BrowserContext, CDPSession, Page, Playwright, ProxySettings
from playwright.async_api import Error as PlaywrightError

from openfang.core.errors import ActionError, SetupError, UserError, describe_os_error
from openfang.core.policy import BrowserOptions
from openfang.core.requests import HttpLogin
from openfang.core.text import one_line
from openfang.system.home import Home
from openfang.web.engine.background import Background
from openfang.web.engine.downloads import Sizes
from openfang.web.engine.interception import Interceptor, Sender, relay_socket
from openfang.web.engine.locate import find_browser
from openfang.web.engine.profiles import Profile
from openfang.web.engine.resolver import Resolver
from openfang.web.engine.sandbox import SANDBOX_FIX, is_sandbox_failure, why_unsandboxed
from openfang.web.engine.scripts import hook_script
from openfang.web.engine.snap import snap_of
from openfang.web.engine.user_agent import user_agent_of

EVERY_URL = re.compile("")
_CLOSE_SECONDS = 10
_DISABLED_FEATURES = (
    # Chromium loads these pages for the address bar of every window, even headless: half of a new context's CPU time.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # With this, a drawing that raises the shape under the pointer gives the press to that shape's parent.
    "BoundaryEventDispatchTracksNodeRemoval",
    # A new frame and widget for each page of one site: a tenth of a navigation's CPU time.
    "RenderDocument",
    # Only the last --disable-features counts, so this repeats what Playwright 1.66 turns off.
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "LensOverlay"),
    *("MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch"),
    *("SuppressFullscreenFromUnfocusedView", "TcpPortRandomizationWin", "ThirdPartyStoragePartitioning"),
    *("msEdgeUpdateLaunchServicesPreferredVersion", "msForceBrowserSignIn"),
)
# Even headless, Chromium paints its toolbar's animations.
FLAGS = (f"--disable-features={','.join(_DISABLED_FEATURES)}", "--animation-duration-scale=0")


class Chromium(ABC):
    def __init__(self, browser: Browser, interceptor: Interceptor) -> None:
        self.browser = browser
        self.interceptor = interceptor
        self.download_sizes = Sizes()
        self.last_used = time.monotonic()
        self._shared_at = ""

    @property
    def running(self) -> bool:
        return self.browser.is_connected()

    @abstractmethod
    async def new_page(self) -> Page: ...

    @abstractmethod
    async def prepare_popup(self, page: Page) -> None:
        """Gives a page that opened by itself what `new_page` gives."""

    @abstractmethod
    async def release(self, context: BrowserContext) -> None:
        """Free a context in which a tab has closed its pages."""

    async def readable(self, files: list[str]) -> list[str]:
        """Paths at which this browser may read those files."""
        return files

    async def share(self) -> str:
        """Opens a local pipe for other Playwright clients, and gives its address."""
        self._shared_at = self._shared_at or (await self.browser.bind("openfang"))["endpoint"]
        return self._shared_at

    def note_use(self) -> None:
        self.last_used = time.monotonic()

    @abstractmethod
    async def close(self) -> None: ...


class LaunchedChromium(Chromium):
    """A Chromium that we started.

    On a named profile all tabs share one context; on a temporary one each has its own.
    """

    def __init__(
        self,
        context: BrowserContext,
        interceptor: Interceptor,
        profile: Profile,
        options: BrowserOptions,
        settings: dict[str, Any],
    ) -> None:
        assert context.browser
        super().__init__(context.browser, interceptor)
        self.options = options
        self.profile = profile
        self._context = context
        self._context_settings = settings
        self._process: psutil.Process | None = None
        self._saved_cookies: list[Any] = []
        self._saving = Background()
        self._unsaved = False
        self._spare: asyncio.Task[Page] | None = None

    @classmethod
    async def launch(
        cls, playwright: Playwright, home: Home, name: str | None, options: BrowserOptions
    ) -> "LaunchedChromium":
        program = await asyncio.to_thread(find_browser, options.executable_path)
        profile = await asyncio.to_thread(lambda: Profile(home, name, snap_of(program)))
        async with contextlib.AsyncExitStack() as undo:
            undo.push_async_callback(asyncio.to_thread, profile.release)
            await asyncio.to_thread(profile.acquire)
            user_agent = options.user_agent or await asyncio.to_thread(user_agent_of, program)
            settings = {"user_agent": user_agent, "no_viewport": not options.headless}
            context = await _launch(playwright, program, profile, options, settings)
            undo.push_async_callback(context.close)
            assert context.browser
            has_proxy = options.proxy or any(flag.startswith("--proxy-server=") for flag in options.args)
            resolver = None if has_proxy else Resolver(options.args)  # a proxy looks names up for itself
            interceptor = await Interceptor.install(context.browser, resolver, shared_with_user=False)
            interceptor.has_window = not options.headless
            if (proxy := _proxy_settings(options.proxy)) and (user := proxy.get("username")):
                interceptor.proxy_login = HttpLogin(user, proxy.get("password") or "")
            chromium = cls(context, interceptor, profile, options, settings)
            cdp = await context.browser.new_browser_cdp_session()
            await chromium._find_process(cdp)
            await chromium.download_sizes.follow(cdp, profile.unfinished_downloads)
            if profile.name:
                await chromium._prepare(context)
                await chromium._restore_cookies()
            undo.pop_all()
        return chromium

    @property
    def running(self) -> bool:
        """Whether its process lives. Playwright hears of a death late, and of its own driver's death never."""
        try:
            return super().running and not (self._process and self._process.status() == psutil.STATUS_ZOMBIE)
        except psutil.Error:
            return False

    def open_spare_page(self) -> None:
        """Begin to open a page, for a tab that will soon be asked for."""
        if self.profile.name and not self._spare:
            self._spare = asyncio.create_task(self._context.new_page())
            self._spare.add_done_callback(lambda opening: opening.cancelled() or opening.exception())  # if unused

    async def new_page(self) -> Page:
        if spare := self._spare:
            self._spare = None
            return await spare
        if self.profile.name:
            return await self._context.new_page()
        context = await self.browser.new_context(**self._context_settings)
        await self._prepare(context)
        return await context.new_page()

    async def prepare_popup(self, page: Page) -> None:
        """Do nothing, since its context has prepared it."""

    async def release(self, context: BrowserContext) -> None:
        if not self.profile.name:
            await context.close()

    def note_use(self) -> None:
        super().note_use()
        self._unsaved = True
        if self.profile.name and not self._saving:
            self._saving.start(self._save_cookies())

    async def readable(self, files: list[str]) -> list[str]:
        try:
            return [await asyncio.to_thread(self.profile.readable, file) for file in files]
        except OSError as error:
            raise ActionError(f"The file could not be copied for the browser. {describe_os_error(error)}") from None

    async def save_login(self) -> None:
        self.note_use()
        await self._saving.finish()

    async def close(self) -> None:
        try:
            async with asyncio.timeout(_CLOSE_SECONDS):
                if self.running:
                    await self.save_login()
                    await self._context.close()
        except (TimeoutError, PlaywrightError):
            await asyncio.to_thread(self.profile.end_leftover_browser)
        finally:
            await asyncio.to_thread(self.profile.release)

    async def _find_process(self, cdp: CDPSession) -> None:
        processes = (await cdp.send("SystemInfo.getProcessInfo"))["processInfo"]
        with contextlib.suppress(psutil.Error):  # a Flatpak or a container has process ids of its own
            process = psutil.Process(next(process["id"] for process in processes if process["type"] == "browser"))
            if str(self.profile.chromium_folder) in " ".join(process.cmdline()):
                self._process = process

    async def _prepare(self, context: BrowserContext) -> None:
        await context.add_init_script(hook_script())
        # For a socket that a pop-up opens before its tab has heard of it: every tab of the context may object.
        await context.route_web_socket(EVERY_URL, lambda route: relay_socket(route, self._senders_in(context)))

    def _senders_in(self, context: BrowserContext) -> list[Sender]:
        origins = {"{0.scheme}://{0.netloc}".format(urlsplit(page.url)) for page in context.pages}
        return [sender for sender in self.interceptor.senders if any(map(sender.has_visited, origins))]

    async def _restore_cookies(self) -> None:
        """Put back the saved cookies that Chromium has lost.

        It drops those without an expiry when it stops, and the last 30 seconds' when it is killed.
        """
        self._saved_cookies = await asyncio.to_thread(self.profile.saved_cookies)
        key = itemgetter("name", "domain", "path")
        kept = {key(cookie): cookie["expires"] for cookie in await self._context.cookies()}
        lost = [cookie for cookie in self._saved_cookies if not 0 < cookie["expires"] < kept.get(key(cookie), 0)]
        try:
            await self._context.add_cookies(lost)
        except PlaywrightError:
            for cookie in lost:
                with contextlib.suppress(PlaywrightError):
                    await self._context.add_cookies([cookie])

    async def _save_cookies(self) -> None:
        while self._unsaved:
            self._unsaved = False
            cookies = await self._context.cookies()
            if cookies != self._saved_cookies:
                await asyncio.to_thread(self.profile.save_cookies, cookies)
                self._saved_cookies = cookies


async def _launch(
    playwright: Playwright, program: str, profile: Profile, options: BrowserOptions, settings: dict[str, Any]
) -> BrowserContext:
    environ: dict[str, str | float | bool] = {**os.environ, **dict(options.display)}
    if not options.headless and sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(environ):
        raise SetupError(
            "A browser window needs a display, and OpenFang was started without one.",
            fix="On a desktop, run `openfang stop` and try again. "
            "Tasks need no window after `openfang hand config browser --set headless=true`.",
        )

    try:
        return await playwright.chromium.launch_persistent_context(
            profile.chromium_folder,
            executable_path=program,
            downloads_path=profile.unfinished_downloads,
            headless=options.headless,
            env=environ,
            args=[*FLAGS, *profile.cache_flags, *options.args],
            proxy=_proxy_settings(options.proxy),
            chromium_sandbox=not why_unsandboxed(options),
            handle_sigint=False,  # Ctrl-C cancels a task; whoever owns the browser closes it
            timeout=60_000,
            **settings,
        )
    except PlaywrightError as error:
        if is_sandbox_failure(error.message):
            raise SetupError(f"The browser {program} cannot start its sandbox here.", fix=SANDBOX_FIX) from None
        complaints = re.findall(r"\[err\] (.+)", error.message) or [error.message.partition("\n")[0]]
        raise SetupError(
            f"The browser {program} did not start: {one_line(complaints[-1])}",
            fix="Run `openfang doctor`, or set OPENFANG_BROWSER to another one.",
        ) from None


def _proxy_settings(proxy: str | None) -> ProxySettings | None:
    if not proxy:
        return None
    try:
        url = urlsplit(proxy if "://" in proxy else f"http://{proxy}")
        valid = url.scheme in ("http", "https", "socks4", "socks5") and url.hostname and url.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise UserError(
            "The proxy is not an address.", fix="Write it as http://[user:password@]host:port or socks5://host:port."
        )
    settings = ProxySettings(server=f"{url.scheme}://{url.netloc.rpartition('@')[2]}")
    if url.username:
        settings["username"], settings["password"] = unquote(url.username), unquote(url.password or "")
    return settings
