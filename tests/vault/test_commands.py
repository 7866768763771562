"""Vault entries whose value a password manager gives."""

import asyncio
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile

import psutil
import pyotp
import pytest

from openfang.backup.archive import back_up, restore
from openfang.client import Failed
from openfang.core.errors import ActionError
from openfang.host.vault.command import CommandFailed, SecretCommand
from openfang.host.vault.vault import Vault
from openfang.system.home import Home
from tests.support.till import Till, fill, form
from tests.support.waiting import eventually, still_running

SEED = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"
SIGN_IN = form("<label>Password <input type=password name=p></label><button>Sign in</button>", action="/session")


def python(code, *words):
    return shlex.join([sys.executable, "-S", "-c", code, *map(str, words)])


@pytest.fixture
def till(site, open_pages, guarded_page):
    return Till(site, open_pages, guarded_page)


@pytest.fixture
def insert(monkeypatch):
    """Adds to a real store of `pass`."""
    if not shutil.which("pass") and not os.environ.get("REQUIRE_PASS"):
        pytest.skip("pass is not installed")
    with tempfile.TemporaryDirectory() as folder:  # short, for the path of gpg's socket
        places = {"GNUPGHOME": folder, "PASSWORD_STORE_DIR": f"{folder}/store"}
        for name, value in places.items():
            monkeypatch.setenv(name, value)

        def run(*words, text=""):
            subprocess.run(words, input=text.encode(), env=os.environ | places, check=True, capture_output=True)

        try:
            run("gpg", "--batch", "--passphrase", "", "--quick-generate-key", "ada@example.org", "future-default")
            run("pass", "init", "ada@example.org")
            yield lambda name, text: run("pass", "insert", "--multiline", "--force", name, text=text)
        finally:
            run("gpgconf", "--kill", "gpg-agent")


async def test_pass_is_asked_each_time_and_its_answer_is_masked_and_not_kept(
    insert, till, site, home, vault, command, monkeypatch
):
    insert("my shop", f"first hörse\nlogin: ada\notpauth://totp/A:ada?secret={SEED}&issuer=B\n")
    for name in ("shop", "shop-totp"):
        await asyncio.to_thread(command, "vault", "set", name, "--origin", site.url, "--command", "pass show 'my shop'")
    for name in ("GNUPGHOME", "PASSWORD_STORE_DIR"):  # as in a daemon that was started at login
        monkeypatch.delenv(name)
    assert pyotp.TOTP(SEED).verify(await vault.value_of(vault.secrets()["shop-totp"]), valid_window=1)

    site.add("/session", lambda request: f"<p>You sent {request.form['p']}</p>")
    for _ in range(2):
        await till.open(SIGN_IN)
        await till.page.act(fill("Password", "{{vault:shop}}", submit=True))
        assert "You sent {{vault:shop}}" in await till.page.text()
        insert("my shop", "second horse\n")

    assert [request.form["p"] for request in site.received("/session")] == ["first hörse", "second horse"]
    assert "horse" not in till.page.mask("second horse") and "hörse" not in till.page.mask("first hörse")
    assert Vault(home).secrets()["shop"].value == ""


async def test_it_is_not_run_for_another_site_and_a_model_does_not_see_its_complaint(till, site, vault, tmp_path):
    ran = tmp_path / "ran"
    code = "import os, sys; p = sys.argv[1]; again = os.path.exists(p); open(p, 'a').write('x'); print('pw'); sys.exit('t0ken' if again else 0)"
    await vault.set_command("shop", SecretCommand.from_shell(python(code, ran)), [site.other_origin])
    await till.open(SIGN_IN)
    with pytest.raises(ActionError, match="this field is on"):
        await till.page.act(fill("Password", "{{vault:shop}}"))
    assert ran.read_text() == "x"

    vault.put(vault.secrets()["shop"].model_copy(update={"origins": [site.url]}))
    with pytest.raises(ActionError, match="ended with status 1") as failure:
        await till.page.act(fill("Password", "{{vault:shop}}"))
    assert "t0ken" not in str(failure.value)


async def test_words_stay_text_and_only_named_variables_are_passed(monkeypatch):
    monkeypatch.setenv("BW_SESSION", "open")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-mine")
    code = "import json, os, sys; print(json.dumps([sys.argv[1:], dict(os.environ)]))"
    command = SecretCommand.from_shell(python(code) + " $HOME `id` a;b *", ["BW_SESSION"])
    words, environ = json.loads((await command.lines())[0])
    assert words == ["$HOME", "`id`", "a;b", "*"]
    assert environ["BW_SESSION"] == "open" and "OPENAI_API_KEY" not in environ


async def test_a_manager_may_print_the_code_itself(vault):
    await vault.set_command("shop-otp", SecretCommand.from_shell(python("print('023456')")), ["shop.example"])
    assert await vault.value_of(vault.secrets()["shop-otp"]) == "023456"


@pytest.mark.parametrize(
    ("line", "code", "error"),
    [
        ("", 2, "is empty"),
        ("pass show 'shop", 2, "cannot be read"),
        ("no-such-manager get shop", 2, "no program 'no-such-manager'"),
        ("pass show shop | head -1", 2, "no shell"),
        (python("raise SystemExit('Vault is locked.')"), 1, "It said: Vault is locked."),
        (python("print()"), 1, "no value"),
        (python("input()"), 1, "EOFError"),
        (python("import os; os.write(1, bytes([255]))"), 1, "not UTF-8"),
        (python("while True: print('y' * 999)"), 1, "more than 65,536 bytes"),
    ],
)
def test_a_command_that_gives_no_value_replaces_nothing(command, vault, line, code, error):
    vault.set("shop", "correct horse", ["shop.example"])
    assert error in command("vault", "set", "shop", "--origin", "shop.example", "--command", line, code=code)["error"]
    assert vault.secrets()["shop"].value == "correct horse"


async def test_one_that_never_answers_is_ended(monkeypatch, tmp_path):
    code = "import os, sys, threading; open(sys.argv[1], 'w').write(str(os.getpid())); threading.Event().wait()"
    command = SecretCommand.from_shell(python(code, pid := tmp_path / "pid"))
    asking = asyncio.create_task(command.lines())
    process = psutil.Process(int(await eventually(lambda: pid.exists() and pid.read_text())))
    asking.cancel()
    await eventually(lambda: not still_running([process]))

    monkeypatch.setattr("openfang.host.vault.command.ANSWER_SECONDS", 0)
    with pytest.raises(CommandFailed, match="gave no answer"):
        await command.lines()


async def test_no_restore_and_no_order_to_a_worker_brings_one(home, store, vault, tmp_path):
    vault.set("shop", "older value", ["shop.example"])
    await back_up(home, None, older := tmp_path / "older.zip", "phrase")
    await vault.set_command("shop", SecretCommand.from_shell(python("print('pw')")), ["shop.example"])
    await back_up(home, None, newer := tmp_path / "newer.zip", "phrase")

    other = Home(tmp_path / "other")
    assert (await restore(other, None, newer, "phrase")).commands_left_out == ["shop"]
    edited = vault.secrets()["shop"].model_copy(update={"program": None})
    Vault(other).merge(f"[{edited.model_dump_json()}]".encode())
    assert Vault(other).names() == []
    for backup in (older, newer):
        assert (await restore(home, None, backup, "phrase")).commands_left_out == []
        assert vault.secrets()["shop"].command


@pytest.mark.parametrize("extra", [{"command": {"words": ["true"], "environ": {}}}, {"program": "true"}])
def test_no_route_takes_one(cli, extra):
    with pytest.raises(Failed, match="unknown name"):
        cli.client.request("PUT", "/api/vault/by-http", {"value": "x", "origins": ["shop.example"], **extra})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_piped_value_is_read_as_a_shell_wrote_it(cli, encoding):
    cli.json("vault", "set", "piped", "--origin", "shop.example", stdin=" pâss \r\n".encode(encoding))
    assert Vault(cli.home).secrets()["piped"].value == " pâss "
    cli.json("vault", "remove", "piped")
    assert "larger than" in cli("vault", "set", "piped", "--origin", "shop.example", stdin=b"x" * 200_000).stderr
