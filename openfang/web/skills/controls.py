"""A page's links, buttons and fields, and using them through the door."""

import time
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from openfang.core.actions import AnswerDialog, Click, Navigate, Outcome, Press, Target
from openfang.core.errors import ActionError
from openfang.core.money import CURRENCY_SIGN
from openfang.web.door.page import GuardedPage
from openfang.web.scene import terms
from openfang.web.scene.facts import Control
from openfang.web.scene.fields import FormField, with_kinds
from openfang.web.scene.scene import Scene
from openfang.web.scene.terms import Term

T = TypeVar("T")


async def read_controls(page: GuardedPage, within: str | None = None) -> list[Control]:
    frames = await page.call_frames("listControls", CURRENCY_SIGN, within)
    return [Control(**control) for frame in frames for control in frame or []]


def named(controls: Iterable[Control], *wanted: Term) -> Control | None:
    """The usable control that fits the earliest term. One in a dialog comes first: it covers the rest."""
    order = ("dialog", "main", "frame", "related")
    usable = sorted((control for control in controls if not control.disabled), key=lambda c: order.index(c.region))
    return next((control for term in wanted for control in usable if term.found_in(control.name)), None)


async def click(page: GuardedPage, ref: str) -> Outcome:
    """Clicks, and accepts any confirm() that this raises. The door judges that answer like any other action."""
    outcome = await page.act(Click(target=Target(ref=ref)))
    return await page.act(AnswerDialog(accept=True)) if outcome.dialog else outcome


async def follow(page: GuardedPage, ref: str, url: str | None) -> Outcome:
    """Clicks a link. If something covers it, such as a note that a product was added, opens its address."""
    try:
        return await click(page, ref)
    except ActionError as error:
        if error.kind != "covered" or not url:
            raise
    return await page.act(Navigate(url=url))


async def close_dialog(page: GuardedPage, scene: Scene) -> Scene:
    """Presses the dialog's close button, or Escape. Returns the scene afterwards, where it may still be open."""
    closers = [each for each in scene.controls if each.region == "dialog" and terms.CLOSE.found_in(each.name)]
    await page.act(Click(target=Target(ref=closers[0].ref)) if closers else Press(key="Escape"))
    return await page.scene(lambda scene: not scene.has_dialog)


async def read_when_drawn(page: GuardedPage, read: Callable[[], Awaitable[T]], patience: Callable[[T], float]) -> T:
    """Reads the page, and again whenever it changes, for as long as the reading looks unfinished.

    `patience` gives the seconds for which a reading is worth waiting on, and 0 for one that is whole.
    """
    reading = await read()
    started = time.monotonic()
    while (seconds_left := started + patience(reading) - time.monotonic()) > 0:
        has_changed = await page.call("waitForNewContent", seconds_left * 1000)
        reading = await read()
        if not has_changed:
            break
    return reading


async def read_fields(page: GuardedPage) -> list[FormField]:
    fields = [FormField(**facts) for frame in await page.call_frames("readFields") for facts in frame or []]
    return with_kinds([field for field in fields if field.usable])
