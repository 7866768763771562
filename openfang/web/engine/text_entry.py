"""Replacing a field's text, so that it then holds exactly that text or the action fails."""

import re
from typing import NamedTuple

from openfang.core.errors import ActionError
from openfang.web.engine.devices import Devices
from openfang.web.engine.targets import Element


class _Attempt(NamedTuple):
    pasted: str  # the rest is typed
    empties: bool = False


async def fill_text(devices: Devices, field: Element, text: str) -> None:
    if len(text) > 1 and (boxes := await devices.call(field, "beginCode")):
        await _fill_boxes(devices, field, boxes, text)
        return
    mismatch = await replace_text(devices, field, text)
    # A page may take the text back a moment later. A secret one it may also clear, having used it.
    if not mismatch and await devices.call_unless_gone(field, "isSecretField") is False:
        await devices.settle()
        mismatch = await devices.call_unless_gone(field, "typingMismatch", text)
    _raise_for(mismatch)


async def replace_text(devices: Devices, field: Element, text: str) -> str | None:
    """Replace the field's text. Returns what it holds instead, if it does not take the text.

    First all but the last character is pasted, whose key wakes an autocomplete. A mask that objects gets every key,
    and a field that corrects half a value gets it whole. Emptying it comes last: some refuse that, or act on it.
    """
    pastes = dict.fromkeys((text[:-1], "", text)) if text else {}
    attempts = [*(_Attempt(pasted) for pasted in pastes), _Attempt(pasted="", empties=True)]
    mismatch: str | None = None
    for pasted, empties in attempts:
        is_empty = await devices.call(field, "beginTyping")
        if empties and not is_empty:
            await devices.press("Delete")
        if pasted:
            await devices.insert(pasted)
        await devices.type(text[len(pasted) :])
        mismatch = await devices.call_unless_gone(field, "typingMismatch", text)
        if mismatch and await devices.call(field, "hasCompletedText", text):
            await devices.press("Delete")
            mismatch = await devices.call_unless_gone(field, "typingMismatch", text)
        if not mismatch:
            break
    return mismatch


async def fill_sections(devices: Devices, field: Element, text: str) -> None:
    """Fill a date or a time whose parts each take the focus."""
    # Twice, since a day that the old month lacks is refused until the month has been typed.
    for _ in range(2):
        for ref, part in await devices.call(field, "planSections", text):
            await devices.call(field.part(ref), "focusSection")
            if part:
                await devices.type(part)
            else:
                await devices.press("Delete")
        await devices.settle()
        if not (mismatch := await devices.call_unless_gone(field, "sectionsMismatch", text)):
            return
    _raise_for(mismatch)


async def _fill_boxes(devices: Devices, first: Element, boxes: list[str], text: str) -> None:
    """Type a code into one box a character. Once only: the last may send it, and a second try may lock the account."""
    code = text if len(text) == len(boxes) else re.sub(r"[\s-]", "", text)
    if len(code) > len(boxes):
        raise ActionError(f"{first} and the boxes after it take {len(boxes)} characters, not {len(code)}.")
    for ref, character in zip(boxes, code, strict=False):
        await devices.call(first.part(ref), "beginTyping")
        await devices.type(character)
    _raise_for(await devices.call_unless_gone(first, "codeMismatch", code))


def _raise_for(mismatch: str | None) -> None:
    if mismatch:
        raise ActionError(f"The text did not stick: {mismatch}.", fix="Check the format and length that it takes.")
