"""Calls into a tab's frames, and remembers which frame gave out which refs."""

import asyncio
import bisect
import contextlib
import re
from collections.abc import Awaitable, Callable
from typing import Any

from openfang.core.data import Json
from openfang.core.errors import ActionError
from openfang.web.engine.frames import DocumentGone, Frame, Frames

REF = re.compile(r"(?:@|\[?ref=|\[)?(e\d{1,12})\]?")
_UNHEARD_NUMBERS = 10_000


class FrameCalls:
    def __init__(self) -> None:
        self._next_number = 1
        self._first_numbers: list[int] = []
        self._issuers: list[Frame] = []
        self._lock = asyncio.Lock()  # one call at a time, so that two frames never give out the same number

    async def call(self, frame: Frame, name: str, *args: Any, ref: str | None = None) -> Any:
        """Call `api[name]([element of ref,] ...args)` in the frame."""
        return await self._numbered(frame, lambda first: frame.invoke(name, args, ref, first))

    def frame_of(self, ref: str) -> Frame:
        number = int(ref[1:])
        if not 0 < number < self._next_number:
            raise ActionError(f"There is no {ref} on this page.", "not_found", fix="Read the page to see its refs.")
        return self._issuers[bisect.bisect_right(self._first_numbers, number) - 1]

    async def owner_ref(self, frames: Frames, frame: Frame) -> str:
        """The ref of the <iframe> that holds `frame`."""
        if not frame.owner_ref and (parent := frames.parent_of(frame)):
            frame.owner_ref = await self._numbered(parent, lambda first: frames.ask_owner_ref(frame, first))
        return frame.owner_ref

    async def frame_in(self, frames: Frames, ref: str) -> Frame | None:
        """The frame that the <iframe> with that ref holds."""
        parent = self.frame_of(ref)
        for frame in await frames.all():
            with contextlib.suppress(DocumentGone):
                if frame.parent_id == parent.id and await self.owner_ref(frames, frame) == ref:
                    return frame
        return None

    async def _numbered(self, frame: Frame, invoke: Callable[[int], Awaitable[Json]]) -> Any:
        async with self._lock:
            try:
                reply = await invoke(self._next_number)
            except asyncio.CancelledError:  # the frame may yet give out numbers that we never hear of
                self._note_issued(frame, self._next_number + _UNHEARD_NUMBERS)
                raise
            self._note_issued(frame, reply["nextNumber"])
        if failure := reply.get("failure"):
            raise ActionError(failure["message"], failure["kind"])
        return reply.get("value")

    def _note_issued(self, frame: Frame, next_number: int) -> None:
        if next_number > self._next_number:
            if self._issuers[-1:] != [frame]:
                self._first_numbers.append(self._next_number)
                self._issuers.append(frame)
            self._next_number = next_number
