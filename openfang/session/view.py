"""The reading half of a session: what its page shows, with every secret masked."""

from functools import partial
from typing import Any

from openfang.browser.tab import Tab
from openfang.core.approvals import OrderSummary
from openfang.core.policy import Policy
from openfang.core.results import PageErrors
from openfang.session.door import Door
from openfang.session.intent import read_page
from openfang.web.scene.facts import Arrival
from openfang.web.scene.summary import summarise


class PageView:
    def __init__(self, door: Door) -> None:
        self.credentials = door.credentials
        self._door = door

    @property
    def policy(self) -> Policy:
        return self._door.watch.policy

    @policy.setter
    def policy(self, policy: Policy) -> None:
        self._door.watch.policy = policy

    @property
    def profile(self) -> str | None:
        return self._door.profile

    @property
    def url(self) -> str:
        return self.mask(tab.url) if (tab := self._door.open_tab) else ""

    @property
    def has_page(self) -> bool:
        return self.url not in ("", "about:blank")

    @property
    def is_reloadable(self) -> bool:
        """The page came from a plain GET, and not from a form or a payment."""
        return self._door.watch.reloadable

    @property
    def errors(self) -> PageErrors:
        logged = dict(tab.errors) if (tab := self._door.open_tab) else {}
        mask = partial(self.credentials.mask, beginnings=True)
        return PageErrors(**{kind: list(map(mask, messages)) for kind, messages in logged.items()})

    @property
    def typed_password(self) -> bool:
        return self.credentials.typed_password

    async def tab(self) -> Tab:
        """For what cannot spend: cookies, the viewport, frames, a PDF, locating."""
        return await self._door.tab()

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

    async def call(self, name: str, *args: Any, **options: Any) -> Any:
        return self.credentials.mask_all(await (await self.tab()).call(name, *args, **options))

    async def call_frames(self, name: str, *args: Any) -> list[Any]:
        return list(self.credentials.mask_all(await (await self.tab()).call_frames(name, *args)))

    async def arrival(self) -> Arrival | None:
        """For the guard's tests of a page; not masked. None if the page cannot be read just now."""
        return await self._door.arrival()

    async def summary(self) -> OrderSummary:
        return OrderSummary(**self.credentials.mask_all(summarise([await read_page(await self.tab())]).model_dump()))
