"""The browser pages behind one tab: the first, and the pop-ups that it opened."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from playwright.async_api import Dialog, Download, Page
from playwright.async_api import Error as PlaywrightError

from openfang.core.errors import ActionError
from openfang.core.requests import HttpLogin, PasswordPrompt, PromptAnswerer, Request
from openfang.core.text import one_line
from openfang.web.engine.activity import POPUP, Activity
from openfang.web.engine.background import Background
from openfang.web.engine.chromium import EVERY_URL, Chromium
from openfang.web.engine.downloads import Downloads
from openfang.web.engine.frames import Frame, Frames
from openfang.web.engine.interception import relay_socket

_RESCUE_SECONDS = 2
_DOWNLOAD_SECONDS = 600
_LAST_BEACON_SECONDS = 5


class DialogOpen(ActionError):
    def __init__(self, dialog: Dialog) -> None:
        super().__init__(
            f'The page asks "{one_line(dialog.message, 500)}".', "covered", fix="Accept or dismiss that dialog first."
        )


@dataclass(eq=False)
class Window:
    page: Page
    frames: Frames
    chosen_frame: Frame | None = None

    @property
    def frame(self) -> Frame:
        """The frame that reads and searches start from."""
        return self.chosen_frame if self.chosen_frame and self.frames.has(self.chosen_frame) else self.frames.main


class Windows:
    current: Window

    def __init__(self, chromium: Chromium, download_folder: Path) -> None:
        self.open: list[Window] = []
        self.activity = Activity()
        self.judge: Callable[[Request], bool] | None = None
        self.prompt_answerer: PromptAnswerer | None = None
        self.dialog: Dialog | None = None  # a confirm() or prompt() that waits for an answer
        self.downloads = Downloads(download_folder, chromium.download_sizes)
        self.notes: list[str] = []  # for the next outcome
        self.alerts: list[str] = []
        self.acting = False
        self._chromium = chromium
        self._frames: list[Frames] = []
        self._origins: set[str] = set()
        self._deadlines: set[asyncio.Timeout] = set()
        self._background = Background()
        self._ending = "The tab was closed."

    async def start(self) -> None:
        self._chromium.interceptor.senders.append(self)
        self.current = await self._adopt(await self._chromium.new_page())

    async def close(self) -> None:
        pages = [window.page for window in self.open]
        self._background.cancel()
        with contextlib.suppress(PlaywrightError, TimeoutError):
            async with asyncio.timeout(_LAST_BEACON_SECONDS):
                if self._chromium.running:
                    await asyncio.gather(*(page.close() for page in pages))
                    await self._chromium.release(self.current.page.context)
        self.open.clear()
        asyncio.get_running_loop().call_later(_LAST_BEACON_SECONDS, self._stop_judging)

    @contextlib.asynccontextmanager
    async def attending(self, seconds: float) -> AsyncIterator[None]:
        """Bounds work on the page. A dialog, a crash or a frozen script ends it with an error that says so."""
        self._raise_if_unusable()
        try:
            async with asyncio.timeout(seconds) as deadline:
                self._deadlines.add(deadline)
                try:
                    yield
                finally:
                    self._deadlines.discard(deadline)
        except TimeoutError:
            self._raise_if_unusable()
            raise await self._rescue(seconds) from None
        except PlaywrightError as error:
            self._raise_if_unusable()
            raise ActionError(one_line(error.message.partition("\n")[0].partition(": ")[2] or error.message)) from error
        except ActionError:
            self._raise_if_unusable()
            raise

    # What the request hook asks

    def has_frame(self, frame_id: str) -> bool:
        return any(frame_id in frames.known_ids for frames in self._frames)

    def is_main_frame(self, frame_id: str) -> bool:
        return any(window.frames.main.id == frame_id for window in self.open)

    def has_visited(self, origin: str) -> bool:
        return origin in self._origins

    def allows(self, request: Request) -> bool:
        allowed = self.judge is None or self.judge(request)
        if request.kind == "Document" and allowed:
            self._origins.add("{0.scheme}://{0.netloc}".format(urlsplit(request.url)))
        elif request.kind == "Document" and request.main_frame:
            self.activity.release(POPUP)
        return allowed

    async def login_for(self, prompt: PasswordPrompt) -> HttpLogin | None:
        return await self.prompt_answerer(prompt) if self.prompt_answerer else None

    def _stop_judging(self) -> None:
        with contextlib.suppress(ValueError):
            self._chromium.interceptor.senders.remove(self)

    # Pages coming and going

    async def _adopt(self, page: Page) -> Window:
        frames = Frames(page, lambda cdp: self.activity.watch_session(cdp, self.is_main_frame))
        window = Window(page, frames)
        self._frames.append(frames)
        self.activity.watch_page(page)
        page.on("domcontentloaded", lambda _: self._chromium.note_use())  # a person may be signing in
        page.on("popup", self._on_popup)
        page.on("dialog", self._on_dialog)
        page.on("download", self._on_download)
        page.on("close", lambda _: self._drop(window))
        page.on("crash", lambda _: self._on_crash(window))
        await asyncio.gather(
            frames.start(), page.route_web_socket(EVERY_URL, lambda route: relay_socket(route, [self]))
        )
        if not page.is_closed():
            self.open.append(window)
        return window

    def _on_popup(self, page: Page) -> None:
        self.activity.hold(page, _LAST_BEACON_SECONDS)
        self.activity.release(POPUP)
        self._background.start(self._adopt_popup(page, follow=self.acting))

    async def _adopt_popup(self, page: Page, *, follow: bool) -> None:
        try:
            window = await self._adopt(page)
            await self._chromium.prepare_popup(page)
            if follow and window in self.open:
                self.current = window
            elif window in self.open:
                self.notes.append(f"The page has opened tab {self.open.index(window)}: {one_line(page.url, 160)}")
        finally:
            self.activity.release(page)

    def _drop(self, window: Window) -> None:
        if window not in self.open:
            return
        self.open.remove(window)
        self.activity.release(window.frames.main.id)
        if self.dialog and self.dialog.page is window.page:
            self.dialog = None
        if not self.open:
            self._interrupt()
        elif window is self.current:
            self.current = self.open[-1]

    def _on_crash(self, window: Window) -> None:
        self._ending = "The page crashed."
        self._drop(window)
        self._background.start(window.page.close())

    def _on_dialog(self, dialog: Dialog) -> None:
        if dialog.type in ("confirm", "prompt"):
            self.dialog = dialog
            self._interrupt()
            return
        if dialog.type == "alert":
            self.alerts.append(one_line(dialog.message, 500))
        self._background.start(dialog.accept())

    def _on_download(self, download: Download) -> None:
        self.downloads.begun += 1
        self.activity.hold(download, _DOWNLOAD_SECONDS)
        self.activity.release(POPUP)  # a new tab that turns into a download never opens
        self._background.start(self._save(download))

    async def _save(self, download: Download) -> None:
        try:
            await self.downloads.save(download, lambda: self.current.page.title())
        except ActionError as error:
            self.notes.append(str(error))
        finally:
            self.activity.release(download)

    # Work that cannot finish

    def _interrupt(self) -> None:
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(0)

    def _raise_if_unusable(self) -> None:
        if not self.open or not self._chromium.running:
            cause = self._ending if self._chromium.running else "The browser has stopped."
            raise ActionError(cause, "crashed", fix="Open the page again.") from None
        if self.dialog:
            raise DialogOpen(self.dialog) from None

    async def _rescue(self, seconds: float) -> ActionError:
        """Stops whatever used up the time, so that the next command works."""
        window = self.current
        main = window.frames.main
        if self.activity.is_held_by(main.id):
            await _in_time(main.cdp.send("Page.stopLoading"))
            return ActionError(f"The page did not load within {seconds:g} seconds.", "timeout")
        cdp_sessions = {frame.cdp for frame in await window.frames.all()}
        answers = await asyncio.gather(*(_in_time(cdp.send("Page.getFrameTree")) for cdp in cdp_sessions))
        frozen = [cdp for cdp, answered in zip(cdp_sessions, answers, strict=True) if not answered]
        if not frozen:
            return ActionError(f"That did not finish within {seconds:g} seconds.", "timeout")
        await asyncio.gather(*(_in_time(cdp.send("Runtime.terminateExecution")) for cdp in frozen))
        if await _in_time(main.cdp.send("Page.getFrameTree")):
            return ActionError(f"A script kept the page frozen for {seconds:g} seconds, and was stopped.", "timeout")
        self._ending = "The page froze, and was closed."
        self._drop(window)
        await _in_time(window.page.close())
        return ActionError(self._ending, "crashed")


async def _in_time(work: Awaitable[object]) -> bool:
    try:
        async with asyncio.timeout(_RESCUE_SECONDS):
            with contextlib.suppress(PlaywrightError):
                await work
    except TimeoutError:
        return False
    return True
