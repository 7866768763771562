"""A real Chromium behind a launcher that keeps it to the folders that a snap may write."""

import shutil
import sys

import pytest

from openfang.core.actions import Target, Upload
from openfang.system.home import Home
from openfang.web.engine.browsers import Browsers
from openfang.web.engine.locate import find_browser
from openfang.web.engine.profiles import Profile
from openfang.web.engine.snap import Snap, snap_of
from tests.support.browsers import FULL_BROWSER
from tests.support.site import Response

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="snaps")

LAUNCHER = """#!/bin/sh
for word in "$@"; do
  case "$word" in
    --user-data-dir="$HOME"/snap/chromium/common/* | --disk-cache-dir=/dev/shm/snap.chromium.*) ;;
    --user-data-dir=* | --disk-cache-dir=*) echo "Failed to create SingletonLock: Permission denied (13)" >&2; exit 21;;
  esac
done
PATH=/usr/bin:/bin exec "{}" "$@"
"""


def program(path, text="#!/bin/sh\n"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    return Home(tmp_path / ".openfang")


@pytest.fixture
def snap(tmp_path):
    (command := tmp_path / "snap-bin" / "chromium").parent.mkdir()
    command.symlink_to(program(tmp_path / "usr" / "snap", LAUNCHER.format(FULL_BROWSER)))
    return command


def test_a_snap_is_known_by_its_link_or_its_script_and_is_taken_last(snap, home, tmp_path, monkeypatch):
    script = program(snap.with_name("chromium-browser"), '#!/bin/sh\nset -e\n\nexec /snap/bin/chromium "$@"\n')
    (alias := tmp_path / "my-browser").symlink_to(snap)
    assert [snap_of(str(path)) for path in (snap, script, alias)] == [Snap("chromium")] * 3

    monkeypatch.setenv("PATH", str(snap.parent))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path / "downloaded"))
    assert find_browser(None) == str(snap)
    downloaded = program(tmp_path / "downloaded/chromium-1200/chrome-linux64/chrome")
    assert find_browser(None) == downloaded


async def test_a_profile_moves_to_the_snap_with_its_login_and_files_go_both_ways(
    snap, home, browser_options, drive, site, tmp_path
):
    (report := home.workspace / "report.txt").parent.mkdir(parents=True)
    report.write_text("figures")
    site.add("/bill", Response("due", headers={"Content-Disposition": "attachment; filename=bill.txt"}))
    html = "<a href=/bill>Bill</a><input type=file aria-label=Report><script>document.title = localStorage.visits = +(localStorage.visits ?? 0) + 1</script>"
    browsers, own = Browsers(home), tmp_path / "snap/chromium/common"
    try:
        for visit, browser in enumerate([FULL_BROWSER, str(snap)], 1):
            options = browser_options.model_copy(update={"executable_path": browser})
            page = drive(await browsers.open_tab("default", options))
            await page.open(html)
            assert await page.tab.title() == str(visit)

        assert (await page.click("Bill")).downloads == [str(home.downloads / "bill.txt")]
        assert Profile(home, "default").unfinished_downloads.is_relative_to(own)
        field = Target(query="Report")
        await page.tab.perform(Upload(target=field, paths=[str(report)]), await page.tab.resolve(field))
        assert [copy.read_text() for copy in own.rglob("report.txt")] == ["figures"]
        await browsers.open_tab(None, options)
    finally:
        await browsers.close()

    assert not list(own.rglob("report.txt")) and len(list(own.glob("openfang/*"))) == 1
    assert b"Local Storage" in Profile(home, "default").export_login()


def test_a_profile_outlives_the_removal_of_the_snap(home, tmp_path):
    for snap in (Snap("chromium"), None):
        profile = Profile(home, "default", snap)
        profile.acquire()
        profile.release()
        shutil.rmtree(tmp_path / "snap", ignore_errors=True)
    assert (home.profiles / "default/chromium/Default/Preferences").is_file()


def test_doctor_tries_the_folder_that_tasks_use_and_leaves_nothing(snap, home, command, tmp_path, monkeypatch):
    def browser_check(code):
        return next(check for check in command("doctor", code=code)["checks"] if check["name"] == "browser")["detail"]

    monkeypatch.setenv("OPENFANG_BROWSER", str(snap))
    assert "It is a snap" in browser_check(0)
    assert not [*home.profiles.iterdir(), *tmp_path.glob("snap/chromium/common/openfang/*")]

    confined = (
        f'#!/bin/sh\ncase "$*" in *.openfang*) echo Permission denied >&2; exit 21;; esac\nexec {FULL_BROWSER} "$@"'
    )
    monkeypatch.setenv("OPENFANG_BROWSER", program(tmp_path / "confined", confined))
    assert "Permission denied" in browser_check(1)
