"""With the keyring out of reach, only what needs a secret stops."""

import math
import os
import socket
import sys
import threading

import keyring
import pytest
from keyring.backend import KeyringBackend

from openfang.backup.archive import back_up
from openfang.core.errors import ActionError
from openfang.host.fleet.orders import Settings
from openfang.host.vault import system_keyring
from openfang.host.vault.sealed_file import VaultLocked
from openfang.host.vault.vault import Vault
from openfang.system import desktop
from tests.support.till import Till, fill, form

SIGN_IN = "<title>Sign in</title>" + form(
    "<label>Password <input type=password name=p></label><button>Sign in</button>", action="/session"
)


class WindowsError1312(Exception):
    """As pywin32's error, it is neither a KeyringError nor an OSError."""


def over_ssh():
    raise WindowsError1312(1312, "CredRead", "A specified logon session does not exist.")


class Keyring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.keys, self.before_answer = {}, lambda: None

    def get_password(self, service, username):
        self.before_answer()
        return self.keys.get(username)

    def set_password(self, service, username, password):
        self.keys[username] = password


@pytest.fixture
def ring(monkeypatch):
    monkeypatch.setattr(system_keyring, "_PERSON_SECONDS", math.inf)
    before = keyring.get_keyring()
    keyring.set_keyring(ring := Keyring())
    yield ring
    keyring.set_keyring(before)


@pytest.fixture
def locked(ring, home, site):
    Vault(home).set("shop", "correct horse", [site.url])
    ring.before_answer = over_ssh
    return ring


async def test_a_task_that_needs_no_secret_is_done(locked, hand, site):
    result = await hand.run(f"Read {site.add('/', '<h1>Notes</h1><p>Tea at four.</p>')}")
    assert result.ok and "Tea at four." in result.answer


async def test_a_sign_in_names_the_keyring(locked, hand, site):
    result = await hand.run(f"Log in at {site.add('/', SIGN_IN)}")
    assert result.need_human == "login" and "keyring is out of reach" in result.answer


async def test_a_secret_is_typed_once_the_keyring_is_back(locked, site, open_pages, guarded_page):
    await Till(site, open_pages, guarded_page).open(SIGN_IN)
    with pytest.raises(ActionError, match="keyring is out of reach"):
        await guarded_page.act(fill("Password", "{{vault:shop}}"))
    locked.before_answer = lambda: None
    await guarded_page.act(fill("Password", "{{vault:shop}}", submit=True))
    assert site.received("/session")[0].form == {"p": "correct horse"}


async def test_it_is_neither_overwritten_nor_backed_up_as_empty(locked, home, store, vault, tmp_path):
    assert vault.entries() == [] and Settings.of(home, vault, "browser").vault == b"[]"
    with pytest.raises(VaultLocked):
        vault.set("other", "would replace it", ["shop.example"])
    with pytest.raises(VaultLocked):
        await back_up(home, None, tmp_path / "hand.zip", "phrase")
    locked.before_answer = lambda: None
    assert vault.names() == ["shop"]


def test_a_first_vault_gets_a_key_file_when_the_keyring_raises_its_own_error(ring, home):
    ring.before_answer = over_ssh
    Vault(home).set("shop", "correct horse", ["shop.example"])
    assert Vault(home).names() == ["shop"] and (home.root / "vault.key").exists()


def test_a_prompt_that_nobody_answers_is_opened_once(locked, home, monkeypatch):
    prompts, opened, answered = [], threading.Event(), threading.Event()
    locked.before_answer = lambda: (prompts.append(1), opened.set(), answered.wait())
    monkeypatch.setattr(system_keyring, "PROMPT_SECONDS", 0)
    try:
        assert Vault(home).entries() == [] and opened.wait(60)
        assert Vault(home).entries() == [] and prompts == [1]
    finally:
        answered.set()


def test_a_prompt_that_was_closed_is_not_opened_again_at_once(locked, home, monkeypatch):
    prompts = []
    locked.before_answer = lambda: (prompts.append(1), over_ssh())
    monkeypatch.setattr(system_keyring, "_PERSON_SECONDS", 0)
    monkeypatch.setattr(system_keyring, "_QUIET_SECONDS", math.inf)
    assert Vault(home).entries() == Vault(home).entries() == [] and prompts == [1]


@pytest.mark.skipif(sys.platform != "linux", reason="D-Bus")
def test_the_session_bus_is_found_where_a_client_left_its_address_out(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(desktop, "RUNTIME_FOLDERS", folders := tmp_path_factory.mktemp("run"))
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "")
    monkeypatch.delenv("XDG_RUNTIME_DIR", raising=False)
    (mine := folders / str(os.getuid())).mkdir()
    with socket.socket(socket.AF_UNIX) as bus:
        bus.bind(str(mine / "bus"))
        desktop.find_session_bus()
    assert os.environ["DBUS_SESSION_BUS_ADDRESS"] == f"unix:path={mine}/bus"
