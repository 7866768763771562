"""A person's mouse and keys, passed on as they made them."""

import asyncio
import contextlib
import time
from typing import assert_never

from playwright.async_api import Error, Page, ViewportSize

from openfang.core.gestures import Input, Key, Position, Stroke, Typing, Wheel


class BorrowedSizes:
    """Pages that are laid out for a person's screen, and the sizes to which they go back."""

    def __init__(self) -> None:
        self._own: dict[Page, ViewportSize] = {}

    async def resize(self, page: Page, width: int, height: int) -> None:
        if own := page.viewport_size:  # a page in a real window has none, and keeps the window's
            self._own.setdefault(page, own)
            with contextlib.suppress(Error):  # it has closed
                await page.set_viewport_size({"width": width, "height": height})

    async def restore(self) -> None:
        while self._own:
            page, own = self._own.popitem()
            with contextlib.suppress(Error):
                await page.set_viewport_size(own)


async def pass_on(page: Page, gesture: Input, view: tuple[int, int]) -> None:
    async def move(to: Position) -> None:
        await page.mouse.move(*to.within(view))

    match gesture:
        case Stroke(path=path):
            await move(path[0])
            await page.mouse.down()
            pressed = time.monotonic()
            for place in path[1:]:
                await asyncio.sleep(pressed + place.ms / 1000 - time.monotonic())
                await move(place)
            await page.mouse.up()
        case Wheel():
            await move(gesture.at)
            await page.mouse.wheel(gesture.across, gesture.by)
        case Typing():
            await page.keyboard.type(gesture.text)
        case Key():
            await page.keyboard.press(gesture.key)
        case _:
            assert_never(gesture)
