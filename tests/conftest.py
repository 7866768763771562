import os
import signal

import httpx
import pytest

from openfang.core.files import write_atomically
from openfang.core.home import Home
from openfang.core.policy import BrowserOptions, Policy
from openfang.core.ports import free_port
from openfang.demo import DemoShop
from openfang.store import Store
from tests.support.cli import Cli
from tests.support.model import StandInModel
from tests.support.offline import LOOPBACK_ONLY, OFFLINE
from tests.support.reused_tabs import ReusedTabs
from tests.support.site import Site

SLOW_TO_START = ("fleet", "daemon", "cli", "model")  # fixtures; the last stands for the import of litellm

_CHOSEN_BROWSER = os.environ.get("OPENFANG_BROWSER")
for _name in [name for name in os.environ if name.startswith("OPENFANG_") or name.endswith("_API_KEY")]:
    del os.environ[_name]
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command that a test runs compiles the package again
os.environ |= {
    **OFFLINE,
    "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",  # never touch the developer's own keyring
    **({"OPENFANG_BROWSER": _CHOSEN_BROWSER} if _CHOSEN_BROWSER else {}),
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
    return BrowserOptions(executable_path=_CHOSEN_BROWSER, args=(LOOPBACK_ONLY,))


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
    with Cli(tmp_path_factory.mktemp("shared")) as cli:
        yield cli


@pytest.fixture
def fresh_cli(tmp_path):
    with Cli(tmp_path) as cli:
        yield cli


@pytest.fixture
def vault(home):
    from openfang.vault.vault import Vault

    return Vault(home)


@pytest.fixture
async def sessions(home, browsers, store, vault):
    from openfang.session.sessions import Sessions

    sessions = Sessions(home, browsers, store, vault)
    yield sessions
    await sessions.close_all()


@pytest.fixture
def events():
    return []


@pytest.fixture
def session(sessions, browser_options, events):
    """A direct session on a throwaway profile. For a task's rules, set `session.policy`."""
    return sessions.open("page:test", None, Policy(browser=browser_options), events.append)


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


@pytest.fixture(scope="session")
def browse_api(cli):
    """An HTTP client for the shared daemon's browse API, whose working folder is `cli.folder`."""
    port = free_port()
    cli.json("start", "--browse-api", port, env={"STAGING_PASSWORD": "from-the-shell"})
    with httpx.Client(base_url=f"http://localhost:{port}", trust_env=False, timeout=60) as client:
        yield client


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share something slow to start go to one process, which starts it once."""
    for item in items:
        if shared := next((name for name in SLOW_TO_START if name in item.fixturenames), None):
            item.add_marker(pytest.mark.xdist_group(shared))


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and the commands that tests interrupt would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
