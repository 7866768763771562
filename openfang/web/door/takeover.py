"""A person signs in or solves a challenge in the live view. The gate still judges each gesture and each request."""

import asyncio
from typing import assert_never

from openfang.core import actions
from openfang.core.actions import Target
from openfang.core.errors import ActionError
from openfang.core.gestures import DialogAnswer, Gesture, Input, Key, Resize, Stroke, Typing, Wheel
from openfang.web.door.door import Door
from openfang.web.door.intent import Intent
from openfang.web.gate.challenges import is_challenge_frame


class Takeover:
    """Passes on a person's gestures. None is recorded, so no password or CAPTCHA gets into a trace or a workflow."""

    def __init__(self, door: Door, turn: asyncio.Lock) -> None:
        self._door = door
        self._turn = turn

    @property
    def dialog(self) -> str | None:
        tab = self._door.open_tab
        return self._door.credentials.mask(tab.dialog) if tab and tab.dialog is not None else None

    async def send(self, gesture: Gesture) -> None:
        door = self._door
        async with self._turn:
            if isinstance(gesture, DialogAnswer):
                await door.perform(self._allowed(await door.assess(actions.AnswerDialog(accept=gesture.accept))))
                return
            if isinstance(gesture, Resize):
                await (await door.tab()).borrow_size(gesture.width, gesture.height)
                return
            door.request_filter.expect(self._allowed(await self._assess(gesture)))
            door.credentials.typed_password |= isinstance(gesture, Typing)  # it may well be one
            await (await door.tab()).pass_on(gesture)

    async def end(self) -> None:
        if tab := self._door.open_tab:
            await tab.borrowed_sizes.restore()

    def _allowed(self, intent: Intent) -> Intent:
        """Return the intent, or raise if it spends. During a yes the bank's own button may, but not the shop's."""
        request_filter = self._door.request_filter
        is_covered_by_yes = request_filter.is_paying and intent.label != request_filter.paying_control
        if intent.decision.verdict == "spends" and not is_covered_by_yes:
            raise ActionError(
                "That may spend money, so it was not passed on.",
                "refused",
                fix="Hand back, and the task will ask you about the payment.",
            )
        return intent

    async def _assess(self, gesture: Input) -> Intent:
        door = self._door
        match gesture:
            case Typing():
                return await door.assess(actions.Type(text=gesture.text))
            case Key():
                return await door.assess(actions.Press(key=gesture.key))
            case Wheel():
                return await door.assess(actions.Scroll(by=round(gesture.by)))
            case Stroke():
                point = gesture.path[0].within(await (await door.tab()).view_size())
                intent = await door.assess(actions.Click(target=Target(point=point)))
                is_challenge = is_challenge_frame(intent.scenes[0].facts.url)  # what that sends is no order
                return Intent(intent.action, intent.url) if is_challenge else intent
            case _:
                assert_never(gesture)
