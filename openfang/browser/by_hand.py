"""A person's mouse and keys, passed on as they made them."""

import asyncio
import time
from typing import assert_never

from playwright.async_api import Page

from openfang.core.gestures import Input, Key, Place, Stroke, Typing, Wheel


async def pass_on(page: Page, gesture: Input, view: tuple[int, int]) -> None:
    async def move(to: Place) -> None:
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
            await page.mouse.wheel(0, gesture.by)
        case Typing():
            await page.keyboard.type(gesture.text)
        case Key():
            await page.keyboard.press(gesture.key)
        case _:
            assert_never(gesture)
