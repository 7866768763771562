import os
import re
import shutil
import subprocess
import sys

import pytest

from openfang.core import actions
from openfang.core.actions import Target
from tests.support.browsers import FULL_BROWSER
from tests.support.offline import OFFLINE_OPTIONS


class Driver:
    """A tab and a site, with the resolve-then-perform step that the door does."""

    def __init__(self, tab, site):
        self.tab, self.site = tab, site
        tab.patience_seconds = 0

    async def open(self, html, path="/"):
        return await self.do(actions.Navigate(url=self.site.add(path, html)))

    async def do(self, action):
        target = getattr(action, "target", None)
        for_field = isinstance(action, actions.Fill | actions.Select | actions.Check)
        return await self.tab.perform(action, target and await self.tab.resolve(target, for_field=for_field))

    async def click(self, query, **options):
        return await self.do(actions.Click(target=Target(query=query), **options))

    async def fill(self, query, text, **options):
        return await self.do(actions.Fill(target=Target(query=query), text=text, **options))

    async def select(self, query, option):
        return await self.do(actions.Select(target=Target(query=query), option=option))

    async def js(self, code):
        return (await self.do(actions.Evaluate(code=code))).result

    @staticmethod
    def ref(outline, words):
        return next(
            found[1] for line in outline.splitlines() if words in line and (found := re.search(r"\[ref=(e\d+)\]", line))
        )


@pytest.fixture(scope="session")
def browser_options():
    return OFFLINE_OPTIONS.model_copy(update={"executable_path": FULL_BROWSER})


@pytest.fixture(scope="session")
async def shared_tabs():
    tabs = []
    yield tabs
    for tab in tabs:
        await tab.close()


@pytest.fixture
async def page(browsers, browser_options, shared_tabs, site):
    """One tab serves test after test, for speed, unless a test leaves it closed or with a pop-up or a dialog."""
    tab = shared_tabs.pop() if shared_tabs else await browsers.open_tab(None, browser_options)
    yield Driver(tab, site)
    if tab.closed or tab.dialog or tab.downloads.saved or len(await tab.tabs()) > 1:
        await tab.close()
    else:
        tab.request_judge, tab.timeout_seconds = None, 30
        tab.clear_errors()
        shared_tabs.append(tab)


@pytest.fixture
def drive(site):
    return lambda tab: Driver(tab, site)


@pytest.fixture
def display(monkeypatch):
    """Somewhere for a window to open."""
    if sys.platform != "linux" or "DISPLAY" in os.environ:
        yield
        return
    if not shutil.which("Xvfb"):
        pytest.skip("needs a display or Xvfb")
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        yield
        server.terminate()
