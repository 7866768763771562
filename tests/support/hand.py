"""A runtime in the test's own process, on the shared Chromium."""

import dataclasses
import os

from openfang.core.tasks import TaskSpec
from openfang.host.config import Shell
from openfang.host.config.hands import update_hand
from openfang.host.config.main_file import set_value
from openfang.host.runtime import Runtime
from openfang.web.services import BrowserServices
from openfang.web.workflows.replays import replay_spec
from openfang.web.workflows.saving import save_workflow
from tests.support.browsers import LIGHT_BROWSER


class HandUnderTest:
    def __init__(self, home, store, browsers):
        self.home = home
        self.store = store
        self.services = BrowserServices(home, store, browsers)
        self.runtime = Runtime(self.services)
        self.shell = Shell({**os.environ, "OPENFANG_BROWSER": LIGHT_BROWSER}, home.root)
        self._seen = None

    def use(self, model):
        self.shell = dataclasses.replace(self.shell, environ={**self.shell.environ, **model.env})

    def configure(self, key, value):
        set_value(self.home, key, str(value))

    def set(self, **settings):
        update_hand(self.home, "browser", values=settings)

    async def start(self, request, **options):
        return await self.runtime.tasks.start(TaskSpec(request=request, profile=None, **options), self.shell)

    async def run(self, request, **options):
        return await (await self.start(request, **options)).wait()

    async def save(self, name):
        return (await save_workflow(self.runtime.tasks, self.services.config(self.shell), name, None)).path

    async def replay(self, name, profile=None, **values):
        spec = replay_spec(self.services.config(self.shell), name, values, profile=profile)
        return await (await self.runtime.tasks.start(spec, self.shell)).wait()

    async def say(self, text):
        """A chat message from a person who has read the last answer."""
        spec = TaskSpec(request=text, mode="chat", chat="test", profile=None)
        result = await self.runtime.chats.send(spec, self.shell, self._seen)
        self._seen = result.approval and result.approval.id
        return result

    async def close(self):
        await self.runtime.tasks.close()
        await self.services.open_pages.close_all()
