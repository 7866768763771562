"""Which page a command means."""

from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Query, Request

from openfang.core.policy import ATTACHED_PROFILE, DEFAULT_PROFILE
from openfang.host.config import Shell
from openfang.server.state import CallersShell, TheDaemon
from openfang.web.door.open_pages import DIRECT_PAGE
from openfang.web.door.page import GuardedPage
from openfang.web.services import BrowserServices, give_second_reader

FIRST_PAGE = "main"

PageName = Annotated[str | None, Query(min_length=1, max_length=100)]


@dataclass
class NamedPages:
    services: BrowserServices
    current: str = FIRST_PAGE
    profiles: dict[str, str] = field(default_factory=dict)

    def open_pages(self) -> dict[str, GuardedPage]:
        open_pages = self.services.open_pages
        return {name: page for name in self.profiles if (page := open_pages.get(DIRECT_PAGE + name))}

    def open(self, name: str, shell: Shell, profile: str | None = None) -> GuardedPage:
        """A new page opens in the attached Chrome if there is one."""
        services = self.services
        config = services.config(shell)
        usual = ATTACHED_PROFILE if services.browsers.attached else DEFAULT_PROFILE
        profile = self.profiles.setdefault(name, profile or usual)
        key = DIRECT_PAGE + name
        page = services.open_pages.open(key, profile, config.policy(), services.bus.emitter(key))
        give_second_reader(page, services, config)
        return page

    async def close(self, name: str) -> None:
        self.profiles.pop(name, None)
        await self.services.open_pages.close(DIRECT_PAGE + name)


async def _named_pages(request: Request, daemon: TheDaemon) -> NamedPages:
    state = request.app.state
    if not hasattr(state, "named_pages"):
        state.named_pages = NamedPages(daemon.services)
    pages: NamedPages = state.named_pages
    return pages


Pages = Annotated[NamedPages, Depends(_named_pages)]


async def _page(pages: Pages, shell: CallersShell, page: PageName = None) -> GuardedPage:
    return pages.open(page or pages.current, shell)


ThePage = Annotated[GuardedPage, Depends(_page)]
