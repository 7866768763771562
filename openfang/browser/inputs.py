"""Acting on elements with a person's input events."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, Literal

from playwright.async_api import TimeoutError as PlaywrightTimeout

from openfang.browser.calls import Calls
from openfang.browser.frames import Frame
from openfang.browser.targets import Element
from openfang.browser.windows import Window
from openfang.core.errors import ActionError

_AIM_TRIES = 4
_AIM_PAUSE = 0.1
_DRAG_STEPS = 8
_MAX_SLIDER_STEPS = 500
_CHOOSER_MS = 3000
_KEY_NAMES = {
    "ctrl": "Control", "cmd": "Meta", "command": "Meta", "option": "Alt", "esc": "Escape", "return": "Enter",
    "del": "Delete", "up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
    "pageup": "PageUp", "pagedown": "PageDown", "arrowup": "ArrowUp", "arrowdown": "ArrowDown",
    "arrowleft": "ArrowLeft", "arrowright": "ArrowRight",
}  # fmt: skip
_NO_FIELD = "Name a text field. In a code editor, click the line, and type with no selector."
_YES, _NO = ("true", "yes", "on", "checked", "1"), ("false", "no", "off", "unchecked", "0")


class Inputs:
    def __init__(self, calls: Calls, window: Window, settle: Callable[[], Awaitable[object]]) -> None:
        self._calls = calls
        self._window = window
        self._settle = settle
        self._mouse = window.page.mouse
        self._keyboard = window.page.keyboard

    async def click(
        self, element: Element, button: Literal["left", "middle", "right"] = "left", count: int = 1
    ) -> None:
        if element.fingerprint.attributes.get("tag") == "option":
            await self._call(element, "selectThisOption")
            return
        await self.hover(element)  # which may move, swap or cover it, so we aim again
        await self._mouse.click(*await self._aim(element, press=True), button=button, click_count=count)
        await self._call_unless_gone(element, "confirmPress")

    async def hover(self, element: Element) -> None:
        await self._mouse.move(*await self._aim(element, press=False))

    async def focus(self, element: Element) -> None:
        await self._call(element, "focus")

    async def drag(self, element: Element, stops: list[Element]) -> None:
        await self._mouse.move(*await self._aim(element, press=False))
        points = [list(stop.point) if stop.point else await self._call(stop, "centreInView") for stop in stops]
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
        """Key by key. Line breaks and tabs are inserted, not pressed: Enter may send a form."""
        for index, part in enumerate(re.split(r"([\r\n\t]+)", text)):
            await (self._insert(part) if index % 2 else self._keyboard.type(part))

    async def _insert(self, text: str) -> None:
        # Chromium takes a lone line feed for Enter even when it is inserted.
        await self._keyboard.insert_text("\r\n" if text == "\n" else text)

    async def fill(self, element: Element, text: str) -> None:
        match await self._call(element, "fieldKind"):
            case "text":
                await self._replace_text(element, text)
            case "select" | "menu":
                await self.select(element, text)
            case "picked":
                await self._call(element, "setPicked", text)
            case "slider":
                await self._slide(element, text)
            case "toggle" if text.lower() in _YES + _NO:
                await self.check(element, text.lower() in _YES)
            case _:
                raise ActionError(f"{element} does not take text.", fix=_NO_FIELD)

    async def replace(self, element: Element, old: str, text: str) -> None:
        """Changes one part of a field's text."""
        if await self._call(element, "fieldKind") != "text":
            raise ActionError(f"{element} does not take text.", fix=_NO_FIELD)
        await self._call(element, "selectPart", old)
        await (self._insert(text) if text else self._keyboard.press("Delete"))

    async def select(self, element: Element, option: str) -> None:
        kind = await self._call(element, "fieldKind")
        if kind == "select":
            await self._call(element, "selectOption", option)
            return
        is_open = await self._call(element, "isMenuOpen")
        if kind == "text":
            await self._replace_text(element, option)
            await self._settle()
            if await self._call(element, "hasDatalist"):  # the browser's own suggestions only type the text
                return
        elif not is_open:
            await self.click(element)
            await self._settle()
        if not (ref := await self._call(element, "menuOption", option)):
            await self._keyboard.press("Escape")  # a failed action is not replayed, so the next must not need it
            raise ActionError(f"The options of {element} are links or buttons.", fix="Click it, and then the option.")
        await self.click(Element(ref, element.fingerprint, element.frame))

    async def check(self, element: Element, checked: bool) -> None:
        if await self._call(element, "isChecked") == checked:
            return
        if element.fingerprint.role == "radio" and not checked:
            raise ActionError(f"{element} cannot be unchecked.", fix="Choose another option of its group.")
        await self.click(element)
        await self._settle()
        if await self._call_unless_gone(element, "isChecked") == (not checked):
            raise ActionError(f"{element} was clicked, but the page left it {'un' if checked else ''}checked.")

    async def upload(self, element: Element, paths: list[str]) -> None:
        for path in paths:
            if not Path(path).is_file():
                raise ActionError(f"{path} is not a file.")
        if ref := await self._call(element, "fileInputAt"):
            await self._calls.call(element.frame, "beginUpload", len(paths), ref=ref)
            found = await element.frame.evaluate(f"openfang.element({ref!r})", returnByValue=False)
            await element.frame.send("DOM.setFileInputFiles", {"objectId": found["result"]["objectId"], "files": paths})
            return
        try:
            async with self._window.page.expect_file_chooser(timeout=_CHOOSER_MS) as opened:
                await self.click(element)
        except PlaywrightTimeout:
            raise ActionError(f"{element} did not ask for a file.", fix="Name the file field or its button.") from None
        await (await opened.value).set_files(paths)

    async def _replace_text(self, element: Element, text: str) -> None:
        """Pastes all but the last character, whose key wakes an autocomplete. A mask that objects gets every key."""
        for pasted in (text[:-1], ""):
            field = await self._call(element, "beginTyping")
            if not field["isEmpty"] and not text:
                await self._keyboard.press("Delete")
            if field["maxLength"] == 1 and len(text) > 1:  # one box for each digit: the page moves the focus along
                await self.type(text)
                return
            if pasted:
                await self._insert(pasted)
            await self.type(text[len(pasted) :])
            if not (mismatch := await self._call_unless_gone(element, "typingMismatch", text)):
                return
        raise ActionError(f"The text did not stick: {mismatch}.", fix="Check the format and length that it takes.")

    async def _slide(self, element: Element, text: str) -> None:
        try:
            wanted = float(text)
        except ValueError:
            raise ActionError(f"{element} takes a number.") from None
        await self.focus(element)
        value = await self._call(element, "sliderValue")
        for _ in range(_MAX_SLIDER_STEPS):
            if value is None or value == wanted:
                break
            await self._keyboard.press("ArrowUp" if value < wanted else "ArrowDown")
            before, value = value, await self._call(element, "sliderValue")
            if value is None or abs(value - wanted) >= abs(before - wanted):
                break
        if value != wanted:
            raise ActionError(f"{element} stops at {value}, not at {text}.")

    async def _aim(self, element: Element, *, press: bool) -> tuple[float, float]:
        """The point in the window. What covers the element gets a moment to go away."""
        for _ in range(_AIM_TRIES - 1):
            try:
                return await self._aim_once(element, press)
            except ActionError as error:
                if error.kind != "covered":
                    raise
            await asyncio.sleep(_AIM_PAUSE)
        return await self._aim_once(element, press)

    async def _aim_once(self, element: Element, press: bool) -> tuple[float, float]:
        point = await self._call(element, "aim", {"press": press, "point": element.point})
        return await self._on_page(element.frame, point)

    async def _on_page(self, frame: Frame, point: list[float]) -> tuple[float, float]:
        frames = self._window.frames
        while parent := frames.parent_of(frame):
            point = await self._calls.call(
                parent, "pointThrough", point, ref=await self._calls.owner_ref(frames, frame)
            )
            frame = parent
        return point[0], point[1]

    async def _call(self, element: Element, name: str, *args: Any) -> Any:
        return await self._calls.call(element.frame, name, *args, ref=element.ref)

    async def _call_unless_gone(self, element: Element, name: str, *args: Any) -> Any:
        """A page may answer input by replacing the element, or itself."""
        try:
            return await self._call(element, name, *args)
        except ActionError as error:
            if error.kind != "stale":
                raise
            return None
