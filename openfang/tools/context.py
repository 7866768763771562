"""What a tool works with."""

from dataclasses import dataclass, field
from typing import Protocol

from openfang.config import Config
from openfang.core.data import Json
from openfang.core.home import Home
from openfang.session.session import Session
from openfang.session.sessions import Sessions
from openfang.store import Store
from openfang.tools.sites import site_url
from openfang.vault.vault import Vault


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
    def sessions(self) -> Sessions: ...
    @property
    def schedules(self) -> Scheduling: ...


@dataclass
class ToolContext:
    task_id: str
    session: Session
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
        return self.session.url if self.has_read_pages and self.session.has_page else f"task:{self.task_id}"

    async def site_url(self, name: str) -> str:
        return await site_url(name, self.config, self.store)
