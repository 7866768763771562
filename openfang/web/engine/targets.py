"""From what a person or a model calls an element to that element."""

import asyncio
import contextlib
import time
from dataclasses import dataclass, field

from openfang.core.actions import Fingerprint, Target
from openfang.core.data import Json
from openfang.core.errors import ActionError
from openfang.core.text import one_line
from openfang.web.engine.calls import REF, FrameCalls
from openfang.web.engine.frames import DocumentGone, Frame
from openfang.web.engine.windows import Window, Windows

_RETRY_SECONDS = 0.1
_FRAME_SECONDS = 3
_SCROLLS = 3
_LOADING_PATIENCE = 5  # times as long, while the page is still fetching things


@dataclass(frozen=True)
class Element:
    ref: str
    fingerprint: Fingerprint
    frame: Frame = field(repr=False)
    point: tuple[float, float] | None = None  # in its frame, when it was named by coordinates

    def part(self, ref: str) -> "Element":
        """Another element of the same widget. Errors name it as they do this one."""
        return Element(ref, self.fingerprint, self.frame)

    def __str__(self) -> str:
        found = self.fingerprint
        near = f' near "{one_line(found.near, 60)}"' if found.near else ""
        return f'{found.role} "{one_line(found.name, 60)}" [ref={self.ref}]{near}'


class Finder:
    def __init__(self, calls: FrameCalls, windows: Windows) -> None:
        self._calls = calls
        self._windows = windows

    async def one(self, target: Target, *, patience: float, for_field: bool) -> Element:
        """Find exactly one element, waiting for it and scrolling in case it loads lazily.

        Never chooses among several.
        """
        began = time.monotonic()
        deadline = began + patience
        scrolled = 0
        while not (found := await self.all(target, single=True, for_field=for_field)):
            if not self._windows.activity.network_is_quiet:
                deadline = min(time.monotonic() + patience, began + _LOADING_PATIENCE * patience)
            remaining = deadline - time.monotonic()
            if remaining <= 0:
                raise await self._not_found(target, scrolled)
            if remaining < patience / 2 and scrolled < _SCROLLS:
                scrolled += 1
                await self._call_quietly("scrollToLoad")
            await asyncio.sleep(_RETRY_SECONDS)
        if len(found) > 1:
            candidates = "".join(f"\n- {element}" for element in found)
            raise ActionError(f"{_name_of(target)} matches several elements. Use a ref:{candidates}", "ambiguous")
        return found[0]

    async def all(self, target: Target, *, single: bool = False, for_field: bool = False) -> list[Element]:
        """The matches in the current frame; if it has none, those in the frames inside it."""
        window = self._windows.current
        if point := target.coordinates:
            return [await self._at(window, window.frames.main, point)]
        if ref := REF.fullmatch((target.ref or target.query or "").strip()):
            return [await self.by_ref(ref[1])]
        if target.ref:
            raise ActionError(
                f"{one_line(target.ref, 40)!r} is not a ref.",
                "not_found",
                fix="Take one from a [ref=…] in the outline.",
            )
        question = (target.model_dump(mode="json", exclude_none=True), {"single": single, "forField": for_field})
        wanted_frame = target.fingerprint.frame if target.fingerprint else None
        if not wanted_frame:
            found = await self._matches(window.frame, question)
            belongs_to_main = target.fingerprint is not None and window.frame is window.frames.main
            if found or belongs_to_main:
                return found
        return await self._matches_in_frames(window, question, wanted_frame)

    async def _matches_in_frames(
        self, window: Window, question: tuple[Json, Json], wanted_frame: str | None
    ) -> list[Element]:
        """Search the visible frames inside the current one, preferring the matches in `wanted_frame`."""
        found: list[Element] = []
        for frame in await window.frames.all():
            if _is_inside(window, frame, window.frame) or (wanted_frame and frame is window.chosen_frame):
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_FRAME_SECONDS):
                        matches = await self._matches(frame, question)
                        if matches and await self._is_shown(window, frame):
                            found += matches
        return [element for element in found if element.fingerprint.frame == wanted_frame] or found

    async def by_ref(self, ref: str) -> Element:
        frame = self.frame_of(ref)
        return _element(frame, await self._calls.call(frame, "describe", ref=ref))

    def frame_of(self, ref: str) -> Frame:
        frame = self._calls.frame_of(ref)
        if not self._windows.current.frames.has(frame):
            raise ActionError(f"{ref} is stale: it is not on the current page.", "stale", fix="Read the page again.")
        return frame

    async def focused(self) -> Element | None:
        frames = self._windows.current.frames
        frame: Frame | None = frames.main
        element = None
        while frame and (facts := await self._calls.call(frame, "describeFocused")):
            element = _element(frame, facts)
            frame = await self._calls.frame_in(frames, element.ref) if element.fingerprint.role == "iframe" else None
        return element

    async def _at(self, window: Window, frame: Frame, point: tuple[float, float]) -> Element:
        element = _element(frame, await self._calls.call(frame, "describeAt", *point), point)
        if element.fingerprint.role == "iframe" and (inner := await self._calls.frame_in(window.frames, element.ref)):
            x, y = await self._calls.call(frame, "pointInside", point, ref=element.ref)
            return await self._at(window, inner, (x, y))
        return element

    async def _matches(self, frame: Frame, question: tuple[Json, Json]) -> list[Element]:
        with contextlib.suppress(DocumentGone):
            return [_element(frame, facts) for facts in await self._calls.call(frame, "match", *question)]
        return []

    async def _is_shown(self, window: Window, frame: Frame) -> bool:
        if not (parent := window.frames.parent_of(frame)):
            return True
        with contextlib.suppress(ActionError):
            shown = await self._calls.call(parent, "isVisible", ref=await self._calls.owner_ref(window.frames, frame))
            return bool(shown) and await self._is_shown(window, parent)
        return False

    async def _call_quietly(self, name: str, *args: object) -> object:
        with contextlib.suppress(ActionError):
            return await self._calls.call(self._windows.current.frame, name, *args)
        return None

    async def _not_found(self, target: Target, scrolled: int) -> ActionError:
        if scrolled:
            await self._call_quietly("scrollBack")
        words = _words_of(target)
        similar = await self._call_quietly("similarControls", words) if words else None
        fix = f"Similar: {similar}." if similar else "Read the page to see what is there."
        return ActionError(f"Nothing visible matches {_name_of(target)}.", "not_found", fix=fix)


def _element(frame: Frame, facts: Json, point: tuple[float, float] | None = None) -> Element:
    return Element(facts["ref"], Fingerprint(**facts["fingerprint"]), frame, point)


def _is_inside(window: Window, frame: Frame, outer: Frame) -> bool:
    parent = window.frames.parent_of(frame)
    return parent is not None and (parent is outer or _is_inside(window, parent, outer))


def _name_of(target: Target) -> str:
    if found := target.fingerprint:
        return f'{found.role} "{one_line(found.name)}"' + (f' near "{one_line(found.near)}"' if found.near else "")
    if target.role:
        return one_line(f'{target.role} "{target.name}"' if target.name else target.role)
    written = target.query or target.css or target.label or target.text
    return f'"{one_line(written or "")}"'


def _words_of(target: Target) -> str | None:
    if target.fingerprint:
        return target.fingerprint.name
    return target.query or target.text or target.label or target.name
