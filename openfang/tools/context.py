"""What a tool works with."""

from dataclasses import dataclass, field

from openfang.config import Config
from openfang.core.home import Home
from openfang.session.session import Session
from openfang.store import Store
from openfang.tools.sites import site_url


@dataclass
class ToolContext:
    task_id: str
    session: Session
    store: Store
    config: Config
    user_words: list[str] = field(default_factory=list)  # all that the user said in this chat, the request last
    has_read_pages: bool = False  # from then on, the model may be following a page's orders
    personal: dict[str, str] = field(default_factory=dict)  # the facts that the user gave
    granted: list[str] = field(default_factory=list)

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
