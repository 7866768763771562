"""A window and a renderer cost more than most tests, so a throwaway tab that one test closes is blanked for a later one."""

import contextlib
import functools

from playwright.async_api import Error as PlaywrightError

from openfang.web.engine.browsers import Browsers

VIEW = {"width": 1280, "height": 720}


class ReusedTabs(Browsers):
    """No test gets the same tab twice, and each has sites of its own, so it finds no storage in it."""

    def __init__(self, home):
        super().__init__(home)
        self._set_aside, self._spare = [], []

    def next_test(self):
        self._spare, self._set_aside = self._spare + self._set_aside, []

    async def open_tab(self, profile, options):
        if profile:
            return await super().open_tab(profile, options)
        tab = next((tab for tab in self._spare if tab._chromium.options == options and not tab.closed), None)
        if tab:
            self._spare.remove(tab)
        else:
            tab = await super().open_tab(None, options)
        tab.close = functools.partial(self._blank, tab)
        return tab

    async def _blank(self, tab):
        del tab.close
        windows = tab._windows
        page, is_plain = windows.current.page, len(windows.open) == 1 and not (tab.dialog or tab.downloads.saved)
        with contextlib.suppress(PlaywrightError):
            if is_plain and not tab.closed and page.viewport_size == VIEW and not windows.activity.request_log:
                await page.goto("about:blank", timeout=2000)
                await page.context.clear_cookies()
                await windows.current.frames.main.cdp.send("Page.resetNavigationHistory")
                windows.notes.clear()
                tab.clear_errors()
                tab.request_judge, tab.downloads.folder = None, self._home.downloads
                tab.__init__(tab._chromium, None, windows)
                return self._set_aside.append(tab)
        return await tab.close()
