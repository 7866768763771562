"""What a tool works with."""

from dataclasses import dataclass, field
from typing import Protocol

from openfang.core.data import Json
from openfang.host.config import Config
from openfang.host.store import Store
from openfang.host.vault.vault import Vault
from openfang.system.home import Home
from openfang.web.door.open_pages import OpenPages
from openfang.web.door.page import GuardedPage
from openfang.web.tools.sites import site_url


class Scheduling(Protocol):
    async def create(
        self, config: Config, spec: str, prompt: str, when: str | None, then: str | None, url: str | None
    ) -> Json: ...
    async def delete(self, schedule_id: str) -> None: ...
    async def list(self) -> list[Json]: ...


class Shared(Protocol):
    """The runtime's long-lived parts, as far as tools need them."""

    @property
    def store(self) -> Store: ...
    @property
    def vault(self) -> Vault: ...
    @property
    def open_pages(self) -> OpenPages: ...
    @property
    def schedules(self) -> Scheduling: ...


@dataclass
class ToolContext:
    task_id: str
    page: GuardedPage
    shared: Shared
    config: Config
    user_words: list[str] = field(default_factory=list)  # all that the user said in this chat, the request last
    has_read_pages: bool = False  # from then on, the model may be following a page's orders
    personal: dict[str, str] = field(default_factory=dict)  # the facts that the user gave
    granted: list[str] = field(default_factory=list)

    @property
    def store(self) -> Store:
        return self.shared.store

    @property
    def home(self) -> Home:
        return self.config.home

    @property
    def hand(self) -> str:
        return self.config.hand.manifest.id

    @property
    def origin(self) -> str:
        """Where a fact that is recorded now came from."""
        return self.page.url if self.has_read_pages and self.page.is_open else f"task:{self.task_id}"

    async def site_url(self, name: str) -> str:
        return await site_url(name, self.config, self.store)
