import json
import os
import signal

import httpx
import pytest

from openfang.cli.main import main
from openfang.core.policy import BrowserOptions, Policy
from openfang.demo import DemoShop
from openfang.host.store import Store
from openfang.system.files import write_atomically
from openfang.system.home import Home
from openfang.system.ports import free_port
from tests.support.browsers import FULL_BROWSER, LIGHT_BROWSER
from tests.support.cli import Cli
from tests.support.model import StandInModel
from tests.support.offline import LOOPBACK_ONLY, OFFLINE
from tests.support.reused_tabs import ReusedTabs
from tests.support.site import Site

for _name in os.environ.keys() - {"OPENFANG_BROWSER"}:
    if _name.startswith("OPENFANG_") or _name.endswith("_API_KEY"):
        del os.environ[_name]
os.environ |= {
    **OFFLINE,
    "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",  # never touch the developer's own keyring
}


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def shop():
    with DemoShop() as shop:
        yield shop


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


@pytest.fixture(scope="session")
def browser_options():
    return BrowserOptions(executable_path=LIGHT_BROWSER, args=(LOOPBACK_ONLY,))


@pytest.fixture(scope="session")
async def empty_database(tmp_path_factory):
    async with await Store.open(None, home := Home(tmp_path_factory.mktemp("empty"))):
        return home.database


@pytest.fixture
async def store(home, empty_database):
    write_atomically(home.database, empty_database.read_bytes())  # quicker than running the migrations
    store = await Store.open(None, home)
    yield store
    await store.close()


@pytest.fixture(scope="session")
async def shared_browsers(tmp_path_factory):
    browsers = ReusedTabs(Home(tmp_path_factory.mktemp("browsers")))
    yield browsers
    await browsers.close()


@pytest.fixture
def browsers(shared_browsers):
    """One Chromium for the whole run: open throwaway tabs in it."""
    shared_browsers.next_test()
    return shared_browsers


@pytest.fixture
async def tab(browsers, browser_options):
    tab = await browsers.open_tab(None, browser_options)
    yield tab
    await tab.close()


@pytest.fixture
def model():
    with StandInModel() as model:
        yield model


@pytest.fixture(scope="session")
def cli(tmp_path_factory):
    """One home and daemon for all tests that leave its config alone."""
    with Cli(tmp_path_factory.mktemp("shared"), browser=LIGHT_BROWSER) as cli:
        yield cli


@pytest.fixture
def fresh_cli(tmp_path):
    with Cli(tmp_path, browser=FULL_BROWSER) as cli:
        yield cli


@pytest.fixture
def command(home, monkeypatch, capsys):
    """Runs `openfang ... --json` in this process, which has its libraries loaded. For commands with no daemon."""
    monkeypatch.setenv("OPENFANG_HOME", str(home.root))
    monkeypatch.setenv("OPENFANG_PORT", str(free_port()))

    def command(*words, code=0):
        assert main([*map(str, words), "--json"]) == code, capsys.readouterr()
        return json.loads(capsys.readouterr().out)

    return command


@pytest.fixture
def vault(home):
    from openfang.host.vault.vault import Vault

    return Vault(home)


@pytest.fixture
async def open_pages(home, browsers, store, vault):
    from openfang.web.door.open_pages import OpenPages

    open_pages = OpenPages(home, browsers, store, vault)
    yield open_pages
    await open_pages.close_all()


@pytest.fixture
def events():
    return []


@pytest.fixture
def guarded_page(open_pages, browser_options, events):
    """A page for direct commands, on a throwaway profile. For a task's rules, set its `policy`."""
    return open_pages.open("page:test", None, Policy(browser=browser_options), events.append)


@pytest.fixture
async def hand(home, store, browsers):
    from tests.support.hand import HandUnderTest

    hand = HandUnderTest(home, store, browsers)
    yield hand
    await hand.close()


@pytest.fixture(scope="session")
def postgres():
    from tests.support.postgres import Postgres, find_programs

    if not find_programs() and not os.environ.get("REQUIRE_POSTGRESQL"):
        pytest.skip("PostgreSQL is not installed")
    with Postgres() as postgres:
        yield postgres


@pytest.fixture
def database_url(postgres):
    """Of an empty PostgreSQL database."""
    return postgres.new_database()


@pytest.fixture(scope="module")
def browse_api(cli):
    """An HTTP client for the shared daemon's browse API, whose working folder is `cli.folder`."""
    port = free_port()
    cli.json("start", "--browse-api", port, env={"STAGING_PASSWORD": "from-the-shell"})
    with httpx.Client(base_url=f"http://localhost:{port}", trust_env=False, timeout=60) as client:
        yield client


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and the commands that tests interrupt would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
