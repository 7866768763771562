"""The host's services, with the browsers and their open pages."""

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Self

from openfang.core.errors import UserError
from openfang.core.events import ModelCalled
from openfang.host import ledger
from openfang.host.config import Config
from openfang.host.models.choice import BUILTIN, named_model
from openfang.host.models.model import language_model
from openfang.host.services import Services
from openfang.host.store import Store
from openfang.system.home import Home
from openfang.web.door.adviser import Asker, ModelAdviser
from openfang.web.door.open_pages import OpenPages
from openfang.web.door.page import GuardedPage
from openfang.web.engine.browsers import Browsers
from openfang.web.scene.lexicon import lexicons

if TYPE_CHECKING:
    from openfang.host.toolkit import Toolkit


class BrowserServices(Services):
    def __init__(self, home: Home, store: Store, browsers: Browsers, own_ports: Iterable[int] = ()) -> None:
        super().__init__(home, store, own_ports)
        self.browsers = browsers
        self.open_pages = OpenPages(home, browsers, store, self.vault)

    @classmethod
    @contextlib.asynccontextmanager
    async def opened(
        cls, home: Home, browsers: Browsers | None = None, *, own_ports: Iterable[int] = ()
    ) -> AsyncIterator[Self]:
        """Open them on the database that the environment names, and put right what a crash left behind."""
        browsers = browsers or Browsers(home)
        try:
            store = await Store.open(os.environ.get("OPENFANG_DATABASE_URL"), home)
        except BaseException:
            await browsers.close()
            raise
        services = cls(home, store, browsers, own_ports)
        try:
            await asyncio.to_thread(lexicons)
            await ledger.abandon_orphans(store)
            yield services
        finally:
            await services.close()

    @cached_property
    def toolkit(self) -> "Toolkit":
        from openfang.web.toolkit import BrowserToolkit  # a direct command starts sooner without the tools

        return BrowserToolkit(self)

    def add_own_port(self, port: int) -> None:
        """Keep every page off this port from now on, also those that are open already."""
        self.own_ports.add(port)
        for page in self.open_pages.all():
            page.policy = page.policy.model_copy(update={"own_ports": tuple(self.own_ports)})

    async def close(self) -> None:
        await self.open_pages.close_all()
        await self.browsers.close()
        await super().close()


def give_second_reader(page: GuardedPage, services: Services, config: Config) -> None:
    """Let the gate of a page with no task ask a model, if the user has named one.

    A key in the shell is not enough, since it may belong to the agent that gives the commands.
    """
    try:
        choice = named_model(config)
    except UserError:  # a task says what is wrong with the setting; a command works without a model
        choice = None
    model = language_model(choice, config) if choice and choice.name != BUILTIN else None
    asker = Asker(page.key, page.emit, lambda usage: page.emit(ModelCalled(call=usage, usage=usage)))
    page.second_reader = ModelAdviser(model, services.store, config.hand.manifest.id, asker)
