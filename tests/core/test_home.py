import os
import sys

import pytest

from openfang.host.config.main_file import set_value
from openfang.host.store import Store
from openfang.web.engine.downloads import keep

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def open_to_others(*paths):
    return [path for path in paths if path.stat().st_mode & 0o077]


def test_a_new_home_and_its_downloads_are_private(home, tmp_path):
    (tmp_path / "bill").write_text("%PDF")
    set_value(home, "timezone", "Asia/Tokyo")
    keep(tmp_path / "bill", home.downloads, "bill.pdf", "")
    assert open_to_others(home.root, *home.root.rglob("*")) == []


async def test_a_home_that_was_open_is_closed(home):
    home.downloads.mkdir(parents=True)
    async with await Store.open(None, home):
        assert open_to_others(home.root, home.workspace, home.data) == []


def test_a_folder_that_all_users_share_stays_open(home):
    home.workspace.mkdir(parents=True)
    home.root.chmod(0o1777)
    home.make_private()
    assert open_to_others(home.root, home.workspace, home.data) == [home.root]
