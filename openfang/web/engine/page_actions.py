"""Actions on a whole page: going somewhere, running a script, waiting."""

import asyncio
import contextlib
import fnmatch
import json
import re
import time
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from openfang.core.actions import History, Wait
from openfang.core.errors import ActionError, FailureKind
from openfang.core.text import one_line
from openfang.web.engine.calls import FrameCalls
from openfang.web.engine.frames import DocumentGone, Frame, describe_exception
from openfang.web.engine.windows import Windows

_POLL_SECONDS = 0.05
_NETWORK_ERRORS = {
    "NAME_NOT_RESOLVED": "there is no such host",
    "CONNECTION_REFUSED": "nothing answers at that address",
    "INTERNET_DISCONNECTED": "this machine is offline",
    "TIMED_OUT": "the server did not answer",
    "CERT": "its certificate cannot be trusted",
    "PROXY": "the proxy did not answer",
    "TUNNEL": "the proxy refused the connection",
    "TOO_MANY_REDIRECTS": "it redirects in a circle",
    "UNSAFE_PORT": "browsers refuse that port",
    "ABORTED": "the request was stopped",
}


async def navigate(page: Page, url: str) -> None:
    try:
        await page.goto(url, wait_until="commit", timeout=0)
    except PlaywrightError as error:
        if "Download is starting" not in error.message and "interrupted by another navigation" not in error.message:
            raise _explained(error, url) from None


async def move_in_history(windows: Windows, action: History) -> None:
    page = windows.current.page
    history = await windows.current.frames.main.send("Page.getNavigationHistory", {})
    index = history["currentIndex"] + {"back": -1, "forward": 1, "reload": 0}[action.move]
    if 0 <= index < len(history["entries"]):
        move = {"back": page.go_back, "forward": page.go_forward, "reload": page.reload}[action.move]
        try:
            await move(wait_until="commit", timeout=0)
        except PlaywrightError as error:
            raise _explained(error, history["entries"][index]["url"]) from None
    elif action.move == "back" and len(windows.open) > 1:  # back from a pop-up is its opener
        await page.close()
    else:
        raise ActionError(f"There is no page to go {action.move} to.")


def _explained(error: PlaywrightError, url: str) -> ActionError:
    found = re.search(r"net::ERR_\w+", error.message)
    code = found[0] if found else one_line(error.message.partition("\n")[0])
    cause = next((f"{words} ({code})" for part, words in _NETWORK_ERRORS.items() if part in code), code)
    kind: FailureKind = "timeout" if "TIMED_OUT" in code else "network"
    return ActionError(f"{one_line(url)} did not load: {cause}.", kind)


async def evaluate(frame: Frame, code: str) -> Any:
    """Run an expression, or a function's body, in the page's own world."""
    finish = '.then((value) => (typeof value === "function" ? value() : value)).then((value) => JSON.stringify(value))'
    for source in (f"(async () => ({code.rstrip().rstrip(';')}\n))()", f"(async () => {{{code}\n}})()"):
        try:
            reply = await frame.evaluate(source + finish, in_page=True, userGesture=True)
        except DocumentGone:  # the script left the page
            return None
        if not (details := reply.get("exceptionDetails")):
            return json.loads(reply["result"].get("value", "null"))
        if "in promise" in details["text"]:  # it ran; anything else is a syntax error of this reading
            break
    raise ActionError(f"The script failed: {one_line(describe_exception(details or {}), 500)}")


async def wait(calls: FrameCalls, windows: Windows, action: Wait) -> None:
    if action.until == "time":
        await asyncio.sleep(action.seconds)
        return
    deadline = time.monotonic() + action.seconds
    while not await _is_wait_over(calls, windows, action):
        if time.monotonic() >= deadline:
            awaited = {"load": "The page did not finish loading", "network": "The network did not go quiet"}
            what = awaited.get(action.until, f'The {action.until} "{one_line(action.value)}" did not appear')
            raise ActionError(f"{what} within {action.seconds:g} seconds.", "timeout")
        await asyncio.sleep(_POLL_SECONDS)


async def _is_wait_over(calls: FrameCalls, windows: Windows, action: Wait) -> bool:
    window = windows.current
    if action.until == "url":
        return action.value in window.page.url or fnmatch.fnmatchcase(window.page.url, f"*{action.value}")
    if action.until == "network":
        return windows.activity.network_is_quiet
    frames = [window.frame] if action.until == "load" or window.chosen_frame else await window.frames.all()
    for frame in frames:
        with contextlib.suppress(DocumentGone):
            if await calls.call(frame, "shows", action.until, action.value):
                return True
    return False
