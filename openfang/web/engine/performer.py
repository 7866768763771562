"""One action from start to finish: carry it out, let the page settle, and say what changed."""

import asyncio
import contextlib
import re
import time
from dataclasses import dataclass
from typing import Any, assert_never
from urllib.parse import urldefrag

from playwright.async_api import Error as PlaywrightError

from openfang.core import actions
from openfang.core.actions import Action, Outcome
from openfang.core.errors import ActionError
from openfang.core.text import one_line
from openfang.web.engine import consent, page_actions
from openfang.web.engine.calls import FrameCalls
from openfang.web.engine.frames import DocumentGone, Frame
from openfang.web.engine.inputs import Inputs
from openfang.web.engine.outline import Outliner
from openfang.web.engine.targets import Element, Finder
from openfang.web.engine.windows import DialogOpen, Window, Windows

DEFAULT_BUDGET = 2000
_SETTLE_SECONDS = 15
_POLL_SECONDS = 0.005
_FRAME_SETTLE_SECONDS = 3
_ABOUT_CONSENT = re.compile("cookie|consent|privacy", re.IGNORECASE)  # such a control opens the banner on purpose


@dataclass(frozen=True)
class Leftovers:
    """What an action has left under way or changed, once the page is still."""

    timer_seconds: float = 0  # until the last of its timers runs
    downloads: int = 0  # that its links asked for
    stored: bool = False  # it changed what the page keeps in the browser


class Performer:
    def __init__(self, calls: FrameCalls, windows: Windows, finder: Finder) -> None:
        self._calls = calls
        self._windows = windows
        self._finder = finder
        self.title = ""
        self.request = ""
        self.leftovers = Leftovers()
        self._settled: dict[Frame, str] = {}  # the document of each frame that was last waited for
        self._reported: tuple[Window | None, str] = (None, "")  # the document that was last outlined
        self._downloads_reported = 0

    async def perform(self, action: Action, element: Element | None, seconds: float) -> Outcome:
        windows = self._windows
        windows.activity.begin_action()
        self.leftovers = Leftovers()
        downloads_before = windows.downloads.begun
        url_before = windows.current.page.url
        result, changes, navigated, new_view, warnings = None, "", False, False, []
        if isinstance(action, actions.AnswerDialog):
            await self._answer(action)
        elif windows.dialog and isinstance(action, actions.Navigate | actions.History):
            await self._answer(actions.AnswerDialog(accept=False))
        elif windows.dialog:
            raise DialogOpen(windows.dialog)
        windows.acting = True
        try:
            async with windows.attending(seconds + (action.seconds if isinstance(action, actions.Wait) else 0)):
                window = windows.current
                try:
                    result = await self._carry_out(action, element)
                except PlaywrightError:
                    if not window.page.is_closed():  # a pop-up may close under the very click
                        raise
                if not await self.settle(seconds, element.frame if element else None):
                    warnings.append("The page was still loading.")
                if self.leftovers.downloads:
                    await self.await_download(downloads_before, seconds / 2)
                if not (element and _ABOUT_CONSENT.search(element.fingerprint.name)):
                    await self._decline_consent(seconds)
            async with windows.attending(seconds):
                changes, navigated, new_view = await self._report(action)
        except DialogOpen as question:
            changes = str(question)
        finally:
            windows.acting = False

        downloads = self.take_downloads()
        alerts, windows.alerts = windows.alerts, []
        notes = [*windows.notes, *(f'The page showed an alert: "{alert}"' for alert in alerts)]
        notes += [f"Downloaded {path}" for path in downloads]
        windows.notes.clear()
        url = windows.current.page.url
        return Outcome(
            url=url,
            title=self.title,
            changes="\n".join(filter(None, [*notes, changes])) or actions.NO_CHANGE,
            navigated=navigated or url.partition("#")[0] != url_before.partition("#")[0],
            new_view=new_view,
            status=windows.activity.status if navigated else None,
            element=element.fingerprint if element else None,
            submitted=windows.activity.submitted,
            dialog=windows.dialog.message if windows.dialog else None,
            alerts=alerts,
            downloads=downloads,
            result=result,
            warnings=warnings,
        )

    def take_downloads(self) -> list[str]:
        """Return the downloads that were saved since the last call."""
        downloads = [str(path) for path in self._windows.downloads.saved[self._downloads_reported :]]
        self._downloads_reported += len(downloads)
        return downloads

    async def await_download(self, begun_before: int, seconds: float) -> None:
        """Wait at most that long for one more download to begin, and then until it has ended."""
        deadline = time.monotonic() + seconds
        while self._windows.downloads.begun == begun_before and time.monotonic() < deadline:
            await asyncio.sleep(_POLL_SECONDS)
        await self._windows.activity.until_idle()

    async def settle(self, seconds: float, acted_in: Frame | None = None) -> bool:
        """Wait until the page is still. False if it was still at work when the time ran out."""
        windows = self._windows
        deadline = time.monotonic() + min(_SETTLE_SECONDS, seconds / 2)
        while True:
            await windows.activity.until_idle()
            window = windows.current
            main = window.frames.main
            try:
                if acted_in and acted_in is not main and window.frames.has(acted_in):
                    with contextlib.suppress(DocumentGone):
                        await self._settle_frame(acted_in, deadline)
                settled = await self._settle_frame(main, deadline)
            except DocumentGone:
                await asyncio.sleep(_POLL_SECONDS)
                continue
            acted_in = None
            await self._settle_new_frames(window, deadline)
            if window is windows.current and self._settled.get(main) == _document_of(main):
                if not windows.activity.busy:
                    return settled
                if time.monotonic() >= deadline and not windows.activity.is_held_by(main.id):
                    return False

    async def _decline_consent(self, seconds: float) -> None:
        windows = self._windows
        submitted = windows.activity.submitted
        if await consent.decline(windows.current.frames):
            windows.notes.append("A cookie banner was declined.")
            await self.settle(seconds)
            windows.activity.submitted = submitted

    async def _begin_in_document(self, window: Window) -> None:
        """Start tracking the document's requests, since a single-page app answers a new address with its own."""
        with contextlib.suppress(DocumentGone, ActionError, TimeoutError):
            async with asyncio.timeout(_FRAME_SETTLE_SECONDS):  # leaving a page that hangs must still work
                await window.frames.main.invoke("beginAction", ())

    async def _settle_frame(self, frame: Frame, deadline: float) -> bool:
        document = _document_of(frame)
        milliseconds = max(0.1, deadline - time.monotonic()) * 1000
        while not (state := (await frame.invoke("settle", (milliseconds,)))["value"]):
            await asyncio.sleep(_POLL_SECONDS)
        self._settled[frame] = document
        new, old = Leftovers(**state.get("leftovers", {})), self.leftovers
        self.leftovers = Leftovers(
            max(new.timer_seconds, old.timer_seconds), max(new.downloads, old.downloads), new.stored or old.stored
        )
        if not frame.parent_id:
            self.title = one_line(state["title"], 300)
        return bool(state["settled"])

    async def _settle_new_frames(self, window: Window, deadline: float) -> None:
        frames = await window.frames.all()
        self._settled = {frame: self._settled[frame] for frame in frames if frame in self._settled}
        if fresh := [frame for frame in frames[1:] if self._settled.get(frame) != _document_of(frame)]:
            deadline = min(deadline, time.monotonic() + _FRAME_SETTLE_SECONDS)
            self._settled |= {frame: _document_of(frame) for frame in fresh}
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_FRAME_SETTLE_SECONDS):
                    await asyncio.gather(
                        *(self._settle_frame(frame, deadline) for frame in fresh), return_exceptions=True
                    )

    async def _report(self, action: Action) -> tuple[str, bool, bool]:
        """What changed, whether this is another document than the last time, and whether it was outlined whole."""
        while True:
            window = self._windows.current
            document = (window, _document_of(window.frames.main))
            is_new = document != self._reported
            view = "outline" if is_new or isinstance(action, actions.Navigate | actions.History) else "changes"
            scrolled, hovered = isinstance(action, actions.Scroll), isinstance(action, actions.Hover)
            outliner = Outliner(self._calls, window.frames, scrolled=scrolled, hovered=hovered, request=self.request)
            try:
                changes = await outliner.text(window.frame, view, budget=DEFAULT_BUDGET)
            except DocumentGone:
                await self.settle(2 * _SETTLE_SECONDS)
                continue
            if self._reported[0] not in (None, window):
                self._windows.notes.append(
                    f"Now in tab {self._windows.open.index(window)} of {len(self._windows.open)} (counted from 0)."
                )
            self._reported = document
            if view == "outline":
                return changes or "The page is empty.", is_new, True
            return changes, False, outliner.is_new_view

    async def _answer(self, action: actions.AnswerDialog) -> None:
        dialog, self._windows.dialog = self._windows.dialog, None
        if not dialog:
            raise ActionError("No dialog is open.")
        with contextlib.suppress(PlaywrightError):  # a person may have answered it in the window
            if action.accept:
                await dialog.accept(dialog.default_value if action.text is None else action.text)
            else:
                await dialog.dismiss()

    async def _carry_out(self, action: Action, element: Element | None) -> Any:
        windows = self._windows
        window = windows.current
        inputs = Inputs(self._calls, window, lambda: self._settle_midway(element))
        if element and not window.frames.has(element.frame):
            raise ActionError(f"{element.ref} is stale: it is not on the current page.", "stale")
        match action:
            case actions.Navigate():
                window.chosen_frame = None
                if "#" in action.url and urldefrag(action.url).url == urldefrag(window.page.url).url:
                    await self._begin_in_document(window)
                await page_actions.navigate(window.page, action.url)
            case actions.History():
                await self._begin_in_document(window)
                await page_actions.move_in_history(windows, action)
            case actions.Click():
                await inputs.click(_given(element), action.button, action.count)
            case actions.Hover():
                await inputs.hover(_given(element))
            case actions.Focus():
                await inputs.focus(_given(element))
            case actions.Select():
                await inputs.select(_given(element), action.option)
            case actions.Check():
                await inputs.check(_given(element), action.checked)
            case actions.Upload():
                await inputs.upload(_given(element), action.paths)
            case actions.Drag():
                stops = [await self._finder.one(stop, patience=0, for_field=False) for stop in action.stops]
                await inputs.drag(_given(element), stops)
            case actions.Fill() | actions.Type() | actions.Press():
                await self._use_keyboard(inputs, action, element)
            case actions.Scroll():
                frame = element.frame if element else window.frame
                ref = element.ref if element else None
                windows.notes.append(await self._calls.call(frame, "scroll", ref, action.to, action.by))
            case actions.Evaluate():
                await self._calls.call(window.frame, "beginAction")
                return await page_actions.evaluate(window.frame, action.code)
            case actions.Wait():
                await page_actions.wait(self._calls, windows, action)
            case actions.SwitchTab():
                if not 0 <= action.index < len(windows.open):
                    raise ActionError(f"There is no tab {action.index}; they go from 0 to {len(windows.open) - 1}.")
                windows.current = windows.open[action.index]
                await windows.current.page.bring_to_front()
            case actions.AnswerDialog():
                pass
            case _:
                assert_never(action)
        return None

    async def _use_keyboard(
        self, inputs: Inputs, action: actions.Fill | actions.Type | actions.Press, element: Element | None
    ) -> None:
        if isinstance(action, actions.Fill) and action.old:
            await inputs.replace(_given(element), action.old, action.text)
        elif isinstance(action, actions.Fill) and action.append:
            await inputs.append(_given(element), action.text)
        elif isinstance(action, actions.Fill):
            await inputs.fill(_given(element), action.text)
        elif element:
            await inputs.focus(element)
        else:
            await self._calls.call(self._windows.current.frame, "beginAction")
        if isinstance(action, actions.Press):
            await inputs.press(action.key)
            return
        if isinstance(action, actions.Type):
            await inputs.type(action.text)
        if action.submit:
            await inputs.press("Enter")

    async def _settle_midway(self, element: Element | None) -> None:
        await self.settle(_SETTLE_SECONDS, element.frame if element else None)


def _document_of(frame: Frame) -> str:
    return str(frame.page_world.get("uniqueId", ""))


def _given(element: Element | None) -> Element:
    if not element:
        raise ActionError("That action needs an element.", "not_found")
    return element
