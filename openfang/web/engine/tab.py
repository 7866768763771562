"""One logical page. It follows the pop-ups that its actions open, and returns when they close."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, TypeVar

from playwright.async_api import Error as PlaywrightError

from openfang.core.actions import Action, Outcome, Target, Upload
from openfang.core.data import Json, new_id
from openfang.core.errors import ActionError
from openfang.core.gestures import Input, Key, Stroke
from openfang.core.policy import ATTACHED_PROFILE
from openfang.core.requests import PromptAnswerer, Request, SiteAnswer
from openfang.core.results import PageErrors
from openfang.core.text import one_line, printable
from openfang.web.engine.by_hand import BorrowedSizes, pass_on
from openfang.web.engine.calls import REF, FrameCalls
from openfang.web.engine.chromium import Chromium
from openfang.web.engine.downloads import Downloads
from openfang.web.engine.frames import DocumentGone, Frame
from openfang.web.engine.outline import Outliner
from openfang.web.engine.performer import DEFAULT_BUDGET, Leftovers, Performer
from openfang.web.engine.request_log import RequestLog
from openfang.web.engine.scripts import library_script
from openfang.web.engine.targets import Element, Finder
from openfang.web.engine.windows import DialogOpen, Windows

__all__ = ["Element", "Tab"]

T = TypeVar("T")
_FRAME_SECONDS = 5
_GESTURE_SECONDS = 60
_POPUP_SECONDS = 2
_DRAWING_SECONDS = 12
_PLACEHOLDER_SECONDS = 3  # with nothing on its way, a placeholder that stays for longer is only decoration
_LOOK_SECONDS = 0.05


class Tab:
    def __init__(self, chromium: Chromium, profile: str | None, windows: Windows) -> None:
        self.id = new_id()
        self.profile = profile
        self.timeout_seconds = 30.0
        self.patience_seconds = 2.0  # how long an element gets to appear
        self._chromium = chromium
        self._windows = windows
        self._calls = FrameCalls()
        self.borrowed_sizes = BorrowedSizes()
        self._camera = asyncio.Lock()  # one picture's end would uncover another's secret fields
        self._finder = Finder(self._calls, windows)
        self._performer = Performer(self._calls, windows, self._finder)

    @classmethod
    async def open(cls, chromium: Chromium, profile: str | None, download_folder: Path) -> "Tab":
        windows = Windows(chromium, download_folder)
        try:
            await windows.start()
        except PlaywrightError as error:
            raise ActionError(f"The browser could not open a tab: {one_line(error.message)}", "crashed") from error
        return cls(chromium, profile, windows)

    async def close(self) -> None:
        await self._windows.close()
        self._chromium.note_use()

    @property
    def url(self) -> str:
        return self._windows.current.page.url

    @property
    def closed(self) -> bool:
        return not self._windows.open or not self._chromium.running

    @property
    def dialog(self) -> str | None:
        """The text of the open confirm() or prompt(). Until it is answered, the page cannot be read."""
        return self._windows.dialog.message if self._windows.dialog else None

    @property
    def downloads(self) -> Downloads:
        return self._windows.downloads

    @property
    def errors(self) -> PageErrors:
        return self._windows.activity.errors

    @property
    def is_sending(self) -> bool:
        """Whether a request that changes something is still waiting for its answer."""
        return self._windows.activity.is_sending

    @property
    def answers(self) -> deque[tuple[Request, int]]:
        """The latest requests for pages and data that were answered, each with its status."""
        return self._windows.activity.answers

    @property
    def leftovers(self) -> Leftovers:
        return self._performer.leftovers

    def favour(self, request: str) -> None:
        """Have an outline that cannot hold the whole page keep the lines that share words with `request`."""
        self._performer.request = request

    def tell_of_answers(self, listener: Callable[[SiteAnswer], None]) -> None:
        self._windows.activity.on_answer = listener

    def answer_password_prompts(self, answerer: PromptAnswerer) -> None:
        self._windows.prompt_answerer = answerer

    async def late_downloads(self, expected_within: float = 0) -> list[str]:
        """Return the downloads that ended since the last action, waiting for one that has begun or is expected."""
        if found := self._performer.take_downloads():
            return found
        if expected_within:
            await self._performer.await_download(self.downloads.ended, expected_within)
        while self.downloads.ended < self.downloads.begun and not self.closed:
            await asyncio.sleep(_LOOK_SECONDS)
        return self._performer.take_downloads()

    def clear_errors(self) -> None:
        self._windows.activity.clear_errors()

    @property
    def request_judge(self) -> Callable[[Request], bool] | None:
        """Sees each request before it leaves; False aborts it."""
        return self._windows.judge

    @request_judge.setter
    def request_judge(self, judge: Callable[[Request], bool] | None) -> None:
        self._windows.judge = judge

    def judge_strays(self, judge: Callable[[Request], bool]) -> None:
        """Sees the requests of this browser that belong to no tab, such as a worker's after its tab has closed."""
        self._chromium.interceptor.stray_judge = judge

    # Acting

    async def resolve(self, target: Target, *, for_field: bool = False) -> Element:
        """Find the one element that is meant.

        With `for_field`, words mean a field's label before a button or a link.
        """
        async with self._attending():
            patience = min(self.patience_seconds, self.timeout_seconds / 2)
            return await self._finder.one(target, patience=patience, for_field=for_field)

    async def locate(self, target: Target) -> list[Element]:
        async with self._attending():
            return await self._finder.all(target)

    async def focused(self) -> Element | None:
        async with self._attending():
            return await self._finder.focused()

    async def perform(self, action: Action, element: Element | None) -> Outcome:
        """Acts on exactly `element`, whatever the action's own target says."""
        if isinstance(action, Upload):
            action = action.model_copy(update={"paths": await self._chromium.readable(action.paths)})
        try:
            outcome = await self._performer.perform(action, element, self.timeout_seconds)
        finally:
            self._chromium.note_use()
        return outcome.model_copy(update={"changes": printable(outcome.changes)})

    async def pass_on(self, gesture: Input) -> None:
        """Pass on a person's own input. As after an action, a pop-up that it opens becomes the current page."""
        windows = self._windows
        windows.acting = True
        try:
            with contextlib.suppress(DialogOpen):  # the live view shows the question
                async with windows.attending(_GESTURE_SECONDS):
                    await pass_on(windows.current.page, gesture, await self.view_size())
                    if isinstance(gesture, Stroke) or gesture == Key(key="Enter"):
                        await self._performer.settle(_POPUP_SECONDS)
        finally:
            windows.acting = False

    async def borrow_size(self, width: int, height: int) -> None:
        async with self._attending():
            await self.borrowed_sizes.resize(self._windows.current.page, width, height)

    async def settle(self) -> None:
        async with self._attending():
            await self._performer.settle(self.timeout_seconds)

    async def until_drawn(self, still_seconds: float) -> None:
        """Waits until nothing is on its way, no placeholder is up, and the text has been still for that long."""
        started = changed = time.monotonic()
        seen = None
        while (now := time.monotonic()) - started < min(_DRAWING_SECONDS, self.timeout_seconds):
            state = await self.call("drawingState")
            if state != seen or self._windows.activity.awaits_content:
                seen, changed = state, now
            elif now - changed >= (_PLACEHOLDER_SECONDS if state["is_drawing"] else still_seconds):
                return
            await asyncio.sleep(_LOOK_SECONDS)

    # Reading

    async def observe(
        self,
        *,
        budget: int = DEFAULT_BUDGET,
        full: bool = False,
        ref: str | None = None,
        depth: int | None = None,
        compact: bool = False,
    ) -> str:
        """The outline of the page, or of the element or folded region that `ref` names."""
        if ref:
            if not (found := REF.fullmatch(ref.strip())):
                fix = "Leave it out to read the whole page, or take one from a [ref=…] in the outline."
                raise ActionError("That is not a ref.", "not_found", fix=fix)
            ref = found[1]

        async def read(frame: Frame) -> str:
            options = {"depth": depth, "compact": compact, "request": self._performer.request}
            outliner = Outliner(self._calls, self._windows.current.frames, **options)
            frame = self._finder.frame_of(ref) if ref else frame
            return await outliner.text(frame, "region" if ref else "outline", budget=None if full else budget, ref=ref)

        outline = await self._read(read)
        notes, self._windows.notes = self._windows.notes, []
        return printable("\n".join([*notes, outline]))

    async def find(self, text: str) -> str:
        """The lines that hold every word of `text`, each with its card or its neighbours."""
        lines = await self._read(
            lambda frame: Outliner(self._calls, self._windows.current.frames).text(
                frame, "find", text, budget=DEFAULT_BUDGET
            )
        )
        return printable(lines) or f'No line holds "{one_line(text)}".'

    async def title(self) -> str:
        if self._windows.dialog:
            return self._performer.title
        return str(await self.call_main("pageTitle"))

    async def text(self) -> str:
        return str(await self.call("pageText"))

    async def html(self) -> str:
        return str(await self.call("pageHtml"))

    async def call(self, name: str, *args: Any, element: Element | None = None) -> Any:
        """`api[name]([element,] ...args)` in the element's frame, else in the current one."""
        if not element:
            return await self._read(lambda frame: self._calls.call(frame, name, *args))
        async with self._attending():
            return await self._calls.call(element.frame, name, *args, ref=element.ref)

    async def call_main(self, name: str, *args: Any) -> Any:
        """`api[name](...args)` in the main frame, whichever is the current one."""
        return await self._read(lambda _: self._calls.call(self._windows.current.frames.main, name, *args))

    async def call_frames(self, name: str, *args: Any) -> list[Any]:
        """`api[name](...args)` in every frame that answers, the main one first."""
        results = [await self.call_main(name, *args)]
        async with self._attending():
            for frame in (await self._windows.current.frames.all())[1:]:
                with contextlib.suppress(DocumentGone, TimeoutError):
                    async with asyncio.timeout(_FRAME_SECONDS):
                        results.append(await self._calls.call(frame, name, *args))
        return results

    async def load_library(self, path: str) -> None:
        """Runs a file of vendor/ in the current frame's isolated world, where `api` can then use it."""
        script = await asyncio.to_thread(library_script, path)
        await self._read(lambda frame: frame.evaluate(script))

    async def screenshot(
        self, *, full: bool = False, refs: bool = False, jpeg: bool = False, longest_side: int | None = None
    ) -> bytes:
        """Take a picture, with secret fields covered. With `refs`, each control in view is labelled.

        With `longest_side`, it shows no more than that many pixels each way, from where the page is scrolled to.
        """
        async with self._camera:
            marked = any(await self.call_frames("drawMarks", refs))
            try:
                async with self._attending():
                    window, limits = self._windows.current, dict[str, Any]()
                    if longest_side:
                        top = (await window.frames.main.evaluate("scrollY"))["result"]["value"] if full else 0
                        clip = {"x": 0, "y": top, "width": longest_side, "height": longest_side}
                        limits = {"clip": clip, "scale": "css"}
                    return await window.page.screenshot(
                        full_page=full, type="jpeg" if jpeg else "png", caret="initial", timeout=0, **limits
                    )
            finally:
                if marked:
                    await self.call_frames("clearMarks")

    async def pdf(self) -> bytes:
        await self.call_frames("drawMarks", False)
        try:
            async with self._attending():
                return await self._windows.current.page.pdf(print_background=True)
        finally:
            await self.call_frames("clearMarks")

    # Frames, tabs and settings

    async def frames(self) -> list[Json]:
        """The frames inside the page, numbered from 0."""
        window = self._windows.current
        return [
            {"index": index, "name": frame.name, "url": frame.url, "current": frame is window.frame}
            for index, frame in enumerate((await window.frames.all())[1:])
        ]

    async def switch_frame(self, which: int | str | Target | None) -> None:
        """Make reads and searches start in a frame, given by number, name or <iframe>. None is the main frame."""
        window = self._windows.current
        inner = (await window.frames.all())[1:]
        if isinstance(which, Target):
            window.chosen_frame = None  # like a number or a name, a selector is read from the top
            element = await self.resolve(which)
            async with self._attending():
                frame = await self._calls.frame_in(window.frames, element.ref)
        else:
            frame = next((frame for index, frame in enumerate(inner) if which in (index, frame.name)), None)
        if which is not None and not frame:
            raise ActionError("There is no such frame.", "not_found", fix="See `openfang browse frame list`.")
        window.chosen_frame = frame

    async def tabs(self) -> list[Json]:
        windows = self._windows
        async with self._attending():
            return [
                {
                    "index": index,
                    "url": one.page.url,
                    "title": await one.page.title(),
                    "current": one is windows.current,
                }
                for index, one in enumerate(list(windows.open))
            ]

    async def view_size(self) -> tuple[int, int]:
        width, height = await self.call_main("viewSize")
        return width, height

    async def viewport(self, width: int, height: int) -> None:
        async with self._attending():
            await self._windows.current.page.set_viewport_size({"width": width, "height": height})

    async def cookies(self, *, current_page: bool = False) -> list[Json]:
        """Return the whole profile's cookies; in the user's own Chrome, only those of the current page."""
        async with self._attending():
            urls = [self.url] if current_page or self.profile == ATTACHED_PROFILE else None
            return [dict(cookie) for cookie in await self._windows.current.page.context.cookies(urls)]

    async def add_cookies(self, cookies: list[Any]) -> None:
        async with self._attending():
            await self._windows.current.page.context.add_cookies(cookies)
        self._chromium.note_use()

    async def start_request_log(self, path: Path, mask: Callable[[str], str]) -> None:
        log = RequestLog(path, mask)
        await log.start()
        self._windows.activity.request_log = log

    async def stop_request_log(self) -> RequestLog | None:
        activity = self._windows.activity
        log, activity.request_log = activity.request_log, None
        if log:
            await log.finish()
        return log

    async def share(self) -> Json:
        """Lets a script's own Playwright reach this page: the endpoint to connect to, and the page's target id."""
        async with self._attending():
            return {"endpoint": await self._chromium.share(), "target": self._windows.current.frames.main.id}

    def _attending(self) -> contextlib.AbstractAsyncContextManager[None]:
        return self._windows.attending(self.timeout_seconds)

    async def _read(self, read: Callable[[Frame], Awaitable[T]]) -> T:
        """Reads the current frame, and again if the page moves on meanwhile."""
        async with self._attending():
            while True:
                try:
                    return await read(self._windows.current.frame)
                except DocumentGone:
                    await self._performer.settle(self.timeout_seconds)
