"""Joins the outlines of a page's frames into one text within one budget."""

import asyncio
import contextlib
from typing import Any

from openfang.core.data import Json
from openfang.web.engine.calls import FrameCalls
from openfang.web.engine.frames import DocumentGone, Frame, Frames

_SMALLEST_BUDGET = 40
_FRAME_SECONDS = 3  # a frozen advertisement must not take the page with it


class Outliner:
    """`view` is a function of js/outline/views.js. A `budget` of None means no limit."""

    def __init__(self, calls: FrameCalls, frames: Frames, **options: Any) -> None:
        self._calls = calls
        self._frames = frames
        self._options = options
        self.is_new_view = False  # the changes were so many that the page was outlined again

    async def text(self, frame: Frame, view: str, *args: Any, budget: int | None, ref: str | None = None) -> str:
        rows, _ = await self._rows(frame, view, args, budget, ref)
        return "\n".join(rows)

    async def _rows(
        self, frame: Frame, view: str, args: tuple[Any, ...], budget: int | None, ref: str | None = None
    ) -> tuple[list[str], int]:
        part = await self._calls.call(frame, view, *args, {**self._options, "budget": budget}, ref=ref)
        self.is_new_view |= frame is self._frames.main and part.get("isNewView", False)
        rows: list[str] = part["rows"]
        tokens: int = part["tokens"]
        # From the last to the first, so that inserting rows moves none that we still need.
        for waiting, iframe in reversed(list(enumerate(part["frames"], 1))):
            share = None if budget is None else (budget - tokens) // waiting
            if share is not None and share < _SMALLEST_BUDGET:
                continue
            inner, cost = await self._inner_rows(iframe, view, args, share)
            tokens += cost
            if not inner:
                continue
            indented = ["  " * (iframe["depth"] + 1) + row for row in inner]
            if (row := iframe["row"]) is None:
                rows += [f"- iframe [ref={iframe['ref']}]:", *indented]
            else:
                rows[row : row + 1] = [f"{rows[row]}:", *indented]
        return rows, tokens

    async def _inner_rows(
        self, iframe: Json, view: str, args: tuple[Any, ...], budget: int | None
    ) -> tuple[list[str], int]:
        if view != "find" and iframe["row"] is not None:
            view, args = "outline", ()
        with contextlib.suppress(DocumentGone, TimeoutError):
            async with asyncio.timeout(_FRAME_SECONDS):
                frame = await self._calls.frame_in(self._frames, iframe["ref"])
                if frame and not frame.url.startswith("chrome-error:"):
                    rows, tokens = await self._rows(frame, view, args, None if budget is None else budget * 4 // 5)
                    return rows, tokens * 5 // 4  # indenting costs a token a row
        return [], 0
