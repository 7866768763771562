"""The mouse and the keyboard, and the calls to an element's frame that aim them."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import Any, Literal

from openfang.core.errors import ActionError
from openfang.web.engine.calls import FrameCalls
from openfang.web.engine.frames import Frame
from openfang.web.engine.targets import Element
from openfang.web.engine.windows import Window

_AIM_TRIES = 4
_AIM_PAUSE = 0.1
_DRAG_STEPS = 8
_KEY_NAMES = {
    "ctrl": "Control", "cmd": "Meta", "command": "Meta", "option": "Alt", "esc": "Escape", "return": "Enter",
    "del": "Delete", "up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
    "pageup": "PageUp", "pagedown": "PageDown", "arrowup": "ArrowUp", "arrowdown": "ArrowDown",
    "arrowleft": "ArrowLeft", "arrowright": "ArrowRight",
}  # fmt: skip


class Devices:
    def __init__(self, calls: FrameCalls, window: Window, settle: Callable[[], Awaitable[object]]) -> None:
        self._calls = calls
        self._window = window
        self.settle = settle
        self._mouse = window.page.mouse
        self._keyboard = window.page.keyboard

    async def click(
        self, element: Element, button: Literal["left", "middle", "right"] = "left", count: int = 1
    ) -> None:
        if element.fingerprint.attributes.get("tag") == "option":
            await self.call(element, "selectThisOption")
            return
        await self.hover(element)  # which may move, swap or cover it, so we aim again
        await self._mouse.click(*await self._aim(element, press=True), button=button, click_count=count)
        await self.call_unless_gone(element, "confirmPress")

    async def hover(self, element: Element) -> None:
        await self._mouse.move(*await self._aim(element, press=False))

    async def focus(self, element: Element) -> None:
        await self.call(element, "focus")

    async def drag(self, element: Element, stops: list[Element]) -> None:
        await self._mouse.move(*await self._aim(element, press=False))
        points = [list(stop.point) if stop.point else await self.call(stop, "centreInView") for stop in stops]
        await self._mouse.down()
        try:
            for stop, point in zip(stops, points, strict=True):
                end = await self._on_page(stop.frame, point) if point else await self._aim(stop, press=False)
                await self._mouse.move(*end, steps=max(1, _DRAG_STEPS // len(stops)))
            await self._mouse.move(*end)  # a drop target hears `dragover` only from a second move
        finally:
            await self._mouse.up()

    async def press(self, key: str) -> None:
        def spelled(word: re.Match[str]) -> str:
            return _KEY_NAMES.get(word[0].lower(), word[0].capitalize() if word[0].islower() else word[0])

        await self._keyboard.press(re.sub(r"\w{2,}", spelled, key))

    async def type(self, text: str) -> None:
        """Type key by key. Line breaks and tabs are inserted, not pressed, since Enter may send a form."""
        for part in re.split(r"([\r\n\t]+)", text):
            if part.startswith(("\r", "\n", "\t")):
                await self.insert(part)
            else:
                await self._keyboard.type(part)

    async def insert(self, text: str) -> None:
        # Chromium takes a lone line feed for Enter even when it is inserted.
        await self._keyboard.insert_text("\r\n" if text == "\n" else text)

    async def _aim(self, element: Element, *, press: bool) -> tuple[float, float]:
        """Return the element's point in the window. What covers it gets a moment to go away."""
        for _ in range(_AIM_TRIES - 1):
            try:
                return await self._aim_once(element, press)
            except ActionError as error:
                if error.kind != "covered":
                    raise
            await asyncio.sleep(_AIM_PAUSE)
        return await self._aim_once(element, press)

    async def _aim_once(self, element: Element, press: bool) -> tuple[float, float]:
        point = await self.call(element, "aim", {"press": press, "point": element.point})
        return await self._on_page(element.frame, point)

    async def _on_page(self, frame: Frame, point: list[float]) -> tuple[float, float]:
        frames = self._window.frames
        while parent := frames.parent_of(frame):
            point = await self._calls.call(
                parent, "pointThrough", point, ref=await self._calls.owner_ref(frames, frame)
            )
            frame = parent
        return point[0], point[1]

    async def call(self, element: Element, name: str, *args: Any) -> Any:
        return await self._calls.call(element.frame, name, *args, ref=element.ref)

    async def call_unless_gone(self, element: Element, name: str, *args: Any) -> Any:
        """Call as `call` does, but return None if the page has answered input by replacing the element, or itself."""
        try:
            return await self.call(element, name, *args)
        except ActionError as error:
            if error.kind != "stale":
                raise
            return None
