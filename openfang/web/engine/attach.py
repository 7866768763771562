"""The user's own running Chrome, in which we open tabs of our own."""

import asyncio
import contextlib
import os
import re
import ssl
from pathlib import Path

import httpx
from playwright.async_api import Browser, BrowserContext, Page, Playwright
from playwright.async_api import Error as PlaywrightError
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus, InvalidURI, WebSocketException

from openfang.core.errors import ActionError
from openfang.web.engine.chromium import Chromium
from openfang.web.engine.interception import Interceptor
from openfang.web.engine.relay import Relay
from openfang.web.engine.resolver import Resolver
from openfang.web.engine.scripts import hook_script

_USUAL_PORT = "9222"
_CONSENT_SECONDS = 60  # Chrome asks its user before it lets us in
_USER_DATA_FOLDERS = (
    ".config/google-chrome",
    ".config/chromium",
    ".config/microsoft-edge",
    "snap/chromium/common/chromium",
    "Library/Application Support/Google/Chrome",
    "Library/Application Support/Chromium",
    "Library/Application Support/Microsoft Edge",
    "AppData/Local/Google/Chrome/User Data",
    "AppData/Local/Chromium/User Data",
    "AppData/Local/Microsoft/Edge/User Data",
)
_WAYS_TO_ATTACH = (
    "In Chrome 144 or later, turn on chrome://inspect/#remote-debugging and allow the connection. Or start Chrome with "
    "--remote-debugging-port=9222 and a --user-data-dir other than its default. "
    "Or sign in once with `openfang login URL`."
)
_REMOTE_FIX = "Check the address and its token. It must be one for Chrome's debugging protocol (CDP)."


class AttachedChromium(Chromium):
    def __init__(self, browser: Browser, interceptor: Interceptor, relay: Relay) -> None:
        super().__init__(browser, interceptor)
        self._relay = relay

    @classmethod
    async def connect(cls, playwright: Playwright, endpoint: str | None) -> "AttachedChromium":
        """Connect to a port, an HTTP address or a WebSocket address; with none, to the Chrome that is found."""
        endpoint = endpoint or await asyncio.to_thread(announced_endpoint, Path.home()) or _USUAL_PORT
        try:
            async with contextlib.AsyncExitStack() as undo:
                address = await _socket_address(endpoint)
                chrome = await connect(
                    address, max_size=None, open_timeout=_CONSENT_SECONDS, ping_interval=None, proxy=None
                )
                relay = Relay(chrome)
                await relay.start()
                undo.push_async_callback(relay.close)
                # Playwright's defaults would send the user's own downloads to a temporary folder.
                browser = await playwright.chromium.connect_over_cdp(relay.url, no_defaults=True)
                interceptor = await Interceptor.install(browser, Resolver(), shared_with_user=True)
                undo.pop_all()
        except (OSError, ValueError, WebSocketException, httpx.HTTPError, httpx.InvalidURL, PlaywrightError) as error:
            raise ActionError(
                f"No Chrome could be attached at {_host_and_port(endpoint)} ({_reason(error)}).",
                "network",
                fix=_REMOTE_FIX if endpoint.startswith(("wss://", "https://")) else _WAYS_TO_ATTACH,
            ) from None
        return cls(browser, interceptor, relay)

    async def new_page(self) -> Page:
        page = await self.browser.contexts[0].new_page()
        await self.prepare_popup(page)
        return page

    async def prepare_popup(self, page: Page) -> None:
        await page.add_init_script(hook_script())
        # Chrome slows a background tab to a crawl unless it believes that the tab has the focus.
        cdp = await page.context.new_cdp_session(page)
        await cdp.send("Emulation.setFocusEmulationEnabled", {"enabled": True})

    async def release(self, context: BrowserContext) -> None:
        """Do nothing, since the context is the user's."""

    async def close(self) -> None:
        await self._relay.close()


def announced_endpoint(home: Path) -> str | None:
    """Return the address that a Chrome which allows debugging has written into its user data folder."""
    files = [path for folder in _USER_DATA_FOLDERS if (path := home / folder / "DevToolsActivePort").is_file()]
    for file in sorted(files, key=os.path.getmtime, reverse=True):
        match file.read_text(errors="replace").split():
            case [port, socket_path]:
                return f"ws://127.0.0.1:{port}{socket_path}"
    return None


def _host_and_port(endpoint: str) -> str:
    """Cut an endpoint down for a message, since a hosted browser's token may be in its user name, path or query."""
    place = re.match(r"(?:\w+://)?(?:[^?#]*@)?((?:\[[\da-f:]+\]|[\w.-]+)(?::\d+)?)(?:[/?#]|$)", endpoint)
    return place[1] if place else "that address"


def _reason(error: Exception) -> str:
    """Word why connecting failed. The error's own text may quote the address, or what the server made of it."""
    match error:
        case InvalidStatus():
            return f"it answered HTTP {error.response.status_code}"
        case TimeoutError() | httpx.TimeoutException():
            return "it did not answer in time"
        case ssl.SSLCertVerificationError():
            return "its certificate cannot be trusted"
        case OSError() | httpx.TransportError():
            return "no connection could be made"
        case ValueError() | InvalidURI() | httpx.InvalidURL():
            return "the address cannot be read"
        case _:
            return "it does not speak Chrome's debugging protocol"


async def _socket_address(endpoint: str) -> str:
    if endpoint.startswith(("ws://", "wss://")):
        return endpoint
    host = f"127.0.0.1:{endpoint}" if endpoint.isdigit() else endpoint
    base = httpx.URL(host if "://" in host else f"http://{host}")
    async with httpx.AsyncClient(trust_env=False) as client:
        response = await client.get(base.join("/json/version"))
    with contextlib.suppress(ValueError, KeyError, TypeError):
        return str(response.json()["webSocketDebuggerUrl"])
    # With chrome://inspect there is no HTTP interface, only the socket.
    return f"ws://{base.netloc.decode()}/devtools/browser"
