"""Notices on their way out: to stand-ins for services, and to one for the desktop on a real session bus."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from types import SimpleNamespace

import pytest

from openfang.core.errors import OpenFangError
from openfang.host.schedule.notices import desktop_notices
from openfang.host.schedule.notices.sending import MAX_PARTS, check, send
from tests.support.site import Response

LINK = "Answer at https://hand.example/approve/0123456789abcdef"
BUS = """<busconfig><type>session</type><listen>unix:dir={}</listen><policy context="default">
<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""


def clauses(count):
    return "\n".join([*(f"Clause {number}: we take returns for 14 days." for number in range(count)), LINK])


@pytest.fixture
def misskey(site, monkeypatch):
    """It takes 512 characters at a time."""
    monkeypatch.setattr("apprise.plugins.base.NotifyBase.request_rate_per_sec", 0)
    site.add("/api/notes/create", {})

    def parts(body):
        send(site.url.replace("http://", "misskey://token@"), "Terms", body)
        return [request.json["text"] for request in site.received("/api/notes/create")]

    return parts


def test_a_long_notice_arrives_whole_in_parts(misskey):
    parts = misskey(clauses(50))
    assert max(map(len, parts)) <= 512 and all(
        f"Clause {number}:" in " ".join(" ".join(parts).split()) for number in range(50)
    )


def test_a_huge_one_says_where_its_middle_is_and_keeps_its_link(misskey):
    parts = misskey(clauses(2000))
    assert len(parts) <= MAX_PARTS + 1 and "Clause 0" in parts[0]
    assert " ".join(" ".join(parts).split()).endswith(f"the rest is in `openfang inbox`] {LINK}")


@pytest.fixture
def bus(monkeypatch):
    if not shutil.which("dbus-daemon") and not os.environ.get("REQUIRE_DBUS"):
        pytest.skip("dbus-daemon is not installed")
    with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile("w") as config:
        print(BUS.format(folder), file=config, flush=True)
        words = ["dbus-daemon", "--config-file", config.name, "--print-address", "--nofork"]
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as daemon:
            monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", daemon.stdout.readline().strip())
            yield
            daemon.terminate()


@pytest.fixture
def screen(bus):
    """The titles and bodies that were shown."""
    from jeepney import HeaderFields, MessageType, message_bus, new_method_return
    from jeepney.io.blocking import open_dbus_connection

    shown, connection = [], open_dbus_connection()
    connection.send_and_get_reply(message_bus.RequestName("org.freedesktop.Notifications"))

    def serve():
        with connection, pytest.raises(ConnectionError):  # when the bus ends
            while call := connection.receive():
                if call.header.message_type != MessageType.method_call:
                    continue
                if call.header.fields[HeaderFields.member] == "Notify":
                    shown.append(call.body[3:5])
                    connection.send(new_method_return(call, "u", (1,)))
                else:
                    connection.send(new_method_return(call, "as", (["body", "body-markup"],)))

    threading.Thread(target=serve, daemon=True).start()
    return shown


@pytest.mark.parametrize("url", ["desktop://", "dbus://", "gnome://"])
def test_a_desktop_notice_needs_nothing_more_installed_and_stays_text(screen, url):
    check(url)
    send(url, "Tea\0pot", "<a href=x>Mugs</a> & more\n" + clauses(100))
    ((title, body),) = screen
    assert title == "Teapot" and body.startswith("&lt;a href=x&gt;Mugs&lt;/a&gt; &amp; more") and body.endswith(LINK)


def test_doctor_names_what_a_desktop_notice_lacks(bus, command, monkeypatch, tmp_path):
    command("config", "set", "notify.urls", "desktop://")
    assert "No notification service" in command("doctor", code=1)["error"]
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={tmp_path}/none")
    with pytest.raises(OpenFangError, match="no desktop session"):
        check("desktop://")


def test_on_a_mac_the_texts_are_arguments_and_no_part_of_the_script(tmp_path, monkeypatch):
    (osascript := tmp_path / "osascript").write_text(
        f"#!{sys.executable}\nimport json, sys; json.dump(sys.argv[1:], open(sys.argv[0] + '.json', 'w'))"
    )
    osascript.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(desktop_notices, "sys", SimpleNamespace(platform="darwin"))
    send("macosx://", "-e", body := '" & (do shell script "id") & "')
    *script, first, title, text = json.loads((tmp_path / "osascript.json").read_text())
    assert (first, title, text) == ("OpenFang", "-e", body) and "shell" not in str(script)


def test_notify_test_says_how_each_address_did_and_shows_no_token(fresh_cli, site):
    assert "config set notify.urls" in fresh_cli.json("notify", "test", code=2)["error"]
    site.add("/t0ken-good", {})
    site.add("/t0ken-bad", Response("", 403))
    hooks = [site.url.replace("http", "json") + f"/t0ken-{end}" for end in ("good", "bad")]
    fresh_cli.configure("notify.urls", json.dumps([*hooks, "nothing://t0ken", "t0ken"]))

    reply = fresh_cli.json("notify", "test", code=1)

    assert [address["ok"] for address in reply["addresses"]] == [True, False, False, False]
    assert "403" in reply["addresses"][1]["error"] and "t0ken" not in str(reply)
    assert [request.json["title"] for request in site.received("/t0ken-good")] == ["A test from OpenFang"]
