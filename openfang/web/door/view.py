"""The reading half of a guarded page: what it shows, with every secret masked."""

import asyncio
import json
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from openfang.core.actions import Target
from openfang.core.approvals import OrderSummary
from openfang.core.errors import ActionError
from openfang.core.money import CURRENCY_SIGN
from openfang.core.policy import Policy
from openfang.core.purchases import Purchase
from openfang.core.results import PageErrors
from openfang.web.door.door import Door, shop_of
from openfang.web.door.intent import read_scene
from openfang.web.door.trail import steps_on_last_page
from openfang.web.engine.tab import Tab
from openfang.web.scene.facts import Arrival, PageFacts
from openfang.web.scene.scene import Scene
from openfang.web.scene.summary import summarise

_SECOND_LOOK_SECONDS = 0.5
_POLL_SECONDS = 0.1


class PageView:
    def __init__(self, door: Door) -> None:
        self.credentials = door.credentials
        self._door = door

    @property
    def policy(self) -> Policy:
        return self._door.request_filter.policy

    @policy.setter
    def policy(self, policy: Policy) -> None:
        self._door.request_filter.policy = policy

    @property
    def profile(self) -> str | None:
        return self._door.profile

    @property
    def url(self) -> str:
        return self.mask(tab.url) if (tab := self._door.open_tab) else ""

    @property
    def is_open(self) -> bool:
        return self.url not in ("", "about:blank")

    @property
    def is_reloadable(self) -> bool:
        """Whether the page came from a plain GET, and not from a form or a payment."""
        return self._door.request_filter.reloadable

    @property
    def was_worked_on(self) -> bool:
        """Whether something was done on this page that leaving it might undo."""
        return bool(steps_on_last_page(self._door.trail))

    @property
    def has_just_entered_checkout(self) -> bool:
        return any(step.enters_checkout for step in self._door.trail[-1:])

    @property
    def purchases(self) -> dict[str, Purchase]:
        """What the task was asked to buy, by shop."""
        return self._door.purchases

    @property
    def purchase(self) -> Purchase:
        """What the task was asked to buy at the open shop."""
        return self.purchases.get(shop_of(self.url), Purchase())

    @purchase.setter
    def purchase(self, purchase: Purchase) -> None:
        self.purchases[shop_of(self.url)] = purchase

    @property
    def errors(self) -> PageErrors:
        logged = dict(tab.errors) if (tab := self._door.open_tab) else {}
        mask = partial(self.credentials.mask, beginnings=True)
        return PageErrors(**{kind: list(map(mask, messages)) for kind, messages in logged.items()})

    @property
    def saw_internet(self) -> bool:
        return self._door.request_filter.saw_internet

    @property
    def typed_password(self) -> bool:
        return self.credentials.typed_password

    async def tab(self) -> Tab:
        """Return the engine's tab, for what cannot spend: cookies, the viewport, frames, a PDF, locating."""
        return await self._door.tab()

    async def start(self) -> None:
        """Open the tab now, so that a browser which cannot start fails here and not at the first action."""
        await self.tab()

    def mask(self, text: str) -> str:
        return self.credentials.mask(text)

    async def title(self) -> str:
        return self.mask(await (await self.tab()).title())

    async def observe(self, **options: Any) -> str:
        return self.mask(await (await self.tab()).observe(**options))

    async def find(self, text: str) -> str:
        return self.mask(await (await self.tab()).find(text))

    async def text(self) -> str:
        return self.mask(await (await self.tab()).text())

    async def html(self) -> str:
        return self.credentials.mask(await (await self.tab()).html(), vault_only=self.policy.actor == "direct")

    async def text_of(self, target: Target) -> str:
        """Read an element's text, or a field's value."""
        text: str = await self.call("excerptOf", element=await (await self.tab()).resolve(target))
        return text

    async def html_of(self, target: Target) -> str:
        html: str = await self.call("htmlOf", element=await (await self.tab()).resolve(target))
        return html

    async def texts_matching(self, css: str, limit: int | None = None) -> list[str]:
        texts: list[str] = await self.call("excerptsOf", css, limit)
        return texts

    async def first_match(self, target: Target) -> Target:
        """Narrow a target that matches several elements to the first, since an action would refuse it as ambiguous."""
        matches = await (await self.tab()).locate(target)
        return Target(ref=matches[0].ref) if len(matches) > 1 else target

    async def is_shown(self, target: Target) -> bool:
        """Whether the element is visible. One that has left the page is not."""
        try:
            matches = await (await self.tab()).locate(target)
            return bool(matches) and bool(await self.call("isVisible", element=matches[0]))
        except ActionError as error:
            if error.kind in ("stale", "not_found"):
                return False
            raise

    async def wait_until_shown(self, target: Target, seconds: float) -> bool:
        """Wait for the element to be visible. False at the timeout."""
        deadline = time.monotonic() + seconds
        while not await self.is_shown(target):
            if time.monotonic() > deadline:
                return False
            await asyncio.sleep(_POLL_SECONDS)
        return True

    async def call(self, name: str, *args: Any, **options: Any) -> Any:
        return self.credentials.mask_all(await (await self.tab()).call(name, *args, **options))

    async def call_frames(self, name: str, *args: Any) -> list[Any]:
        return list(self.credentials.mask_all(await (await self.tab()).call_frames(name, *args)))

    async def arrival(self) -> Arrival | None:
        """Read the facts by which the guard tests a page, unmasked. None if the page cannot be read just now."""
        return await self._door.arrival()

    async def scene(self, shows: Callable[[Scene], object] = lambda _: True) -> Scene:
        """Read the page once it has finished drawing. If it does not yet pass `shows`, wait and read it once more."""
        scene = await self._read_scene()
        if scene.facts.is_drawing or not shows(scene):
            await self.until_drawn()
            return await self._read_scene()
        return scene

    async def until_drawn(self, still_seconds: float = _SECOND_LOOK_SECONDS) -> None:
        await (await self.tab()).until_drawn(still_seconds)

    async def _read_scene(self) -> Scene:
        """Read the page, with the fields and the controls of the frames inside it."""
        readings = await (await self.tab()).call_frames("readScene", CURRENCY_SIGN)
        facts, *inner = (self.credentials.mask_all(json.loads(reading)) for reading in readings)
        for name in ("fields", "controls"):
            facts[name] += [member for frame in inner for member in frame[name]]
        return Scene(PageFacts.model_validate(facts))

    async def summary(self) -> OrderSummary:
        return OrderSummary(**self.credentials.mask_all(summarise([await read_scene(await self.tab())]).model_dump()))
