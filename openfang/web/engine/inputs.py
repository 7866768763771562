"""Acting on elements with a person's input events."""

from pathlib import Path

from playwright.async_api import TimeoutError as PlaywrightTimeout

from openfang.core.answers import checkbox_state
from openfang.core.errors import ActionError
from openfang.web.engine.devices import Devices
from openfang.web.engine.dropdowns import choose
from openfang.web.engine.targets import Element
from openfang.web.engine.text_entry import fill_sections, fill_text

_MAX_SLIDER_STEPS = 500
_CHOOSER_MS = 3000
_NO_FIELD = "Click a drop-down, and then its option. In a code editor, click the line, and type with no selector."


class Inputs(Devices):
    async def fill(self, element: Element, text: str) -> None:
        match await self.call(element, "fieldKind"):
            case "text":
                await fill_text(self, element, text)
            case "sections":
                await fill_sections(self, element, text)
            case "select" | "dressed select" | "menu":
                await self.select(element, text)
            case "picked":
                await self.call(element, "setPicked", text)
            case "slider":
                await self._slide(element, text)
            case "toggle" if (checked := checkbox_state(text)) is not None:
                await self.check(element, checked)
            case _:
                raise ActionError(f"{element} does not take text.", fix=_NO_FIELD)

    async def replace(self, element: Element, old: str, text: str) -> None:
        """Changes one part of a field's text."""
        if await self.call(element, "fieldKind") != "text":
            raise ActionError(f"{element} does not take text.", fix=_NO_FIELD)
        await self.call(element, "selectPart", old)
        if text:
            await self.insert(text)
        else:
            await self._keyboard.press("Delete")

    async def append(self, element: Element, text: str) -> None:
        if await self.call(element, "fieldKind") != "text":
            raise ActionError(f"{element} does not take text.", fix=_NO_FIELD)
        await self.call(element, "placeCaretAtEnd")
        await self.insert(text)

    async def select(self, element: Element, option: str) -> None:
        await choose(self, element, option)

    async def check(self, element: Element, checked: bool) -> None:
        if await self.call(element, "isChecked") == checked:
            return
        if element.fingerprint.role == "radio" and not checked:
            raise ActionError(f"{element} cannot be unchecked.", fix="Choose another option of its group.")
        await self.click(element)
        await self.settle()
        if await self.call_unless_gone(element, "isChecked") == (not checked):
            raise ActionError(f"{element} was clicked, but the page left it {'unchecked' if checked else 'checked'}.")

    async def upload(self, element: Element, paths: list[str]) -> None:
        for path in paths:
            if not Path(path).is_file():
                raise ActionError(f"{path} is not a file.")
        if ref := await self.call(element, "fileInputAt"):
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

    async def _slide(self, element: Element, text: str) -> None:
        try:
            wanted = float(text)
        except ValueError:
            raise ActionError(f"{element} takes a number.") from None
        await self.focus(element)
        value = await self.call(element, "sliderValue")
        for _ in range(_MAX_SLIDER_STEPS):
            if value is None or value == wanted:
                break
            await self._keyboard.press("ArrowUp" if value < wanted else "ArrowDown")
            before, value = value, await self.call(element, "sliderValue")
            if value is None or abs(value - wanted) >= abs(before - wanted):
                break
        if value != wanted:
            raise ActionError(f"{element} stops at {value}, not at {text}.")
