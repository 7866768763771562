import asyncio
import contextlib
import os
import sys
import threading

import psutil
import pytest

from openfang.core.actions import Navigate
from openfang.core.errors import ActionError, SetupError, UserError
from openfang.web.engine.browsers import Browsers
from openfang.web.engine.locate import find_browser
from tests.support.browsers import LIGHT_BROWSER
from tests.support.site import Response
from tests.support.waiting import eventually

LOGIN = Response("<script>localStorage.seen = 1</script>", headers={"Set-Cookie": "user=ada; HttpOnly"})
HOLDER = """
import asyncio, sys
from pathlib import Path
from openfang.web.engine.browsers import Browsers
from openfang.core.actions import Navigate
from openfang.system.home import Home
from openfang.core.policy import BrowserOptions

async def main(home, options, url):
    tab = await Browsers(Home(Path(home))).open_tab("work", BrowserOptions.model_validate_json(options))
    await tab.perform(Navigate(url=url), None)
    await asyncio.sleep(600)

asyncio.run(main(*sys.argv[1:]))
"""


@pytest.fixture
async def own_browsers(home):
    browsers = Browsers(home)
    yield browsers
    await browsers.close()


def running_on(home):
    return [
        process
        for process in psutil.process_iter(["cmdline"])
        if f"--user-data-dir={home.profiles}" in " ".join(process.info["cmdline"] or ())
    ]


async def sent_cookie(page):
    await page.open("Account", "/account")
    return page.site.received("/account", "GET")[-1].headers.get("cookie")


async def test_a_profile_keeps_its_login_through_idleness_and_a_dead_browser(
    own_browsers, browser_options, drive, home
):
    async def open_page():
        return drive(await own_browsers.open_tab("work", browser_options))

    own_browsers.warm_up("work", browser_options)
    await eventually(lambda: running_on(home))
    page = await open_page()
    await page.open(LOGIN)
    await page.tab.close()
    await own_browsers.close_idle(0)
    assert running_on(home) == []

    page = await open_page()
    assert (await sent_cookie(page), await page.js("localStorage.seen")) == ("user=ada", "1")
    for process in running_on(home):
        with contextlib.suppress(psutil.NoSuchProcess):  # it went with its parent
            process.kill()
    await eventually(lambda: page.tab.closed)
    with pytest.raises(ActionError) as error:
        await page.tab.observe()
    assert error.value.kind == "crashed"
    assert await sent_cookie(await open_page()) == "user=ada"


async def test_a_killed_owner_leaves_no_browser_no_lock_and_the_login(own_browsers, browser_options, drive, home, site):
    arguments = (str(home.root), browser_options.model_dump_json(), site.add("/login", LOGIN))
    holder = await asyncio.create_subprocess_exec(sys.executable, "-c", HOLDER, *arguments)
    try:
        await eventually((home.profiles / "work" / "cookies.json").exists, 60)
        with pytest.raises(SetupError, match=rf"in use by another OpenFang \(process {holder.pid}\)"):
            await own_browsers.open_tab("work", browser_options)
    finally:
        holder.kill()
        await holder.wait()

    await eventually(lambda: not running_on(home))
    assert await sent_cookie(drive(await own_browsers.open_tab("work", browser_options))) == "user=ada"


async def test_a_dead_driver_is_replaced(own_browsers, browser_options, drive):
    others = set(psutil.Process().children())
    page = drive(await own_browsers.open_tab(None, browser_options))
    [driver] = set(psutil.Process().children()) - others
    driver.kill()

    await eventually(lambda: page.tab.closed)
    page = drive(await own_browsers.open_tab(None, browser_options))
    assert (await page.open("<title>Back</title>")).title == "Back"


async def test_throwaway_tabs_share_nothing(page, tab, drive):
    await drive(tab).open(LOGIN)

    assert "user=ada" in await sent_cookie(drive(tab))
    await page.open("<script>document.title = localStorage.length</script>")
    assert await page.tab.title() == "0"


@pytest.mark.skipif(os.name == "nt", reason="the wrapper is a shell script")
async def test_the_program_the_proxy_and_the_user_agent_are_the_configured_ones(
    own_browsers, browser_options, site, tmp_path
):
    wrapper = tmp_path / "my browser"
    wrapper.write_text(
        f'#!/bin/sh\necho "$@" > "$0.ran"\nexec "{find_browser(browser_options.executable_path)}" "$@"\n'
    )
    wrapper.chmod(0o755)
    challenge = Response("", 407, {"Proxy-Authenticate": "Basic realm=x"})
    site.add(
        "/through", lambda request: "<title>Proxied</title>" if "proxy-authorization" in request.headers else challenge
    )
    changes = {
        "executable_path": str(wrapper),
        "proxy": site.url.replace("//", "//ada:p%40ss@"),
        "user_agent": "Fang/1",
    }

    tab = await own_browsers.open_tab(None, browser_options.model_copy(update=changes))
    outcome = await tab.perform(Navigate(url="http://shop.invalid/through"), None)

    headers = site.received("/through", "GET")[-1].headers
    assert (outcome.title, headers["user-agent"], headers["proxy-authorization"]) == (
        "Proxied",
        "Fang/1",
        "Basic YWRhOnBAc3M=",
    )
    assert "--headless" in (tmp_path / "my browser.ran").read_text()


async def test_with_headless_off_there_is_a_window_and_pdfs_still_reach_the_disk(
    display, own_browsers, browser_options, drive, site
):
    site.add("/invoice.pdf", Response(b"%PDF-1.4", content_type="application/pdf"))
    page = drive(await own_browsers.open_tab("work", browser_options.model_copy(update={"headless": False})))
    await page.open("<a href=/invoice.pdf>Invoice</a>")

    assert "Headless" not in await page.js("navigator.userAgent")
    assert len((await page.click("Invoice")).downloads) == 1


@pytest.mark.parametrize(
    ("profile", "changes", "error", "words"),
    [
        (None, {"executable_path": "/no/such/chrome"}, SetupError, "OPENFANG_BROWSER"),
        (None, {"executable_path": sys.executable}, SetupError, "did not start"),
        (None, {"proxy": "ftp://x:y"}, UserError, "host:port"),
        ("../up", {}, UserError, "cannot name a profile"),
    ],
)
async def test_bad_settings_name_their_fix(browsers, browser_options, profile, changes, error, words):
    with pytest.raises(error, match=words):
        await browsers.open_tab(profile, browser_options.model_copy(update=changes))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
async def test_a_window_with_no_display_names_the_restart(browsers, browser_options, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    with pytest.raises(SetupError, match="openfang stop"):
        await browsers.open_tab("windowed", browser_options.model_copy(update={"headless": False}))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have browsers outside the PATH")
def test_playwright_s_newest_download_is_the_last_resort(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    with pytest.raises(SetupError, match="playwright install chromium"):
        find_browser(None)

    for program in ("chromium-999/chrome-linux/chrome", "chromium-1200/chrome-linux64/chrome", "chromium"):
        (tmp_path / program).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / program).touch(0o755)
        assert find_browser(None) == str(tmp_path / program)


async def test_a_script_that_loops_for_ever_is_stopped(tab, drive):
    page = drive(tab)
    await page.open("<button onclick='while (true);'>Spin</button>")
    tab.timeout_seconds = 1

    with pytest.raises(ActionError, match="was stopped"):
        await page.click("Spin")
    tab.timeout_seconds = 30
    assert "Spin" in await tab.observe()


async def test_a_server_that_never_answers_times_out_and_the_tab_goes_on(page):
    released = threading.Event()
    await page.open("<title>Here</title>")
    page.tab.timeout_seconds = 0.5

    with pytest.raises(ActionError, match="did not load") as error:
        await page.open(lambda _: released.wait() and "late", "/never")
    released.set()

    page.tab.timeout_seconds = 30
    assert (error.value.kind, await page.tab.title()) == ("timeout", "Here")


async def test_a_crashed_page_is_an_error_that_says_so(tab, drive):
    await drive(tab).open("Fine")

    with pytest.raises(ActionError):
        await tab.perform(Navigate(url="chrome://crash"), None)
    await eventually(lambda: tab.closed)
    with pytest.raises(ActionError, match="crashed"):
        await tab.observe()


async def test_a_hundred_thousand_elements_are_outlined(page):
    page.tab.timeout_seconds = 120
    outcome = await page.open("<div style='content-visibility:auto'>" + "<p><b>a</b><i>b</i><u>c</u></p>" * 25_000)

    assert "- more" in outcome.changes.splitlines()[-1]


async def test_throwaway_tabs_load_side_by_side(home, browser_options, site):
    options = browser_options.model_copy(update={"executable_path": LIGHT_BROWSER})
    browsers, both_asked = Browsers(home), threading.Barrier(2, timeout=10)
    url = site.add("/", lambda _: f"<title>Arrival {both_asked.wait()}</title>")
    try:
        tabs = await asyncio.gather(*(browsers.open_tab(None, options) for _ in range(2)))
        outcomes = await asyncio.gather(*(tab.perform(Navigate(url=url), None) for tab in tabs))
    finally:
        await browsers.close()
    assert sorted(outcome.title for outcome in outcomes) == ["Arrival 0", "Arrival 1"]
