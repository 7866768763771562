import errno
import socket
import subprocess
import sys

import httpx
import pytest

from openfang.core.errors import UserError
from openfang.server.claim import listen
from tests.support.waiting import eventually


@pytest.fixture
def http(cli):
    cli.client.get("/api/status")
    with httpx.Client(base_url=cli.url, trust_env=False) as http:
        yield http


def test_only_counters_are_public(cli, http):
    assert set(http.get("/api/hands/browser/metrics").json()) == {
        "pages_visited",
        "tasks_completed",
        "screenshots_taken",
    }
    assert "openfang_pages_visited_total " in http.get("/metrics").text
    assert all(
        label in http.get("/hands/browser").text for label in ("Pages Visited", "Tasks Completed", "Screenshots")
    )
    for path in ("/api/tasks", "/api/approvals", "/api/events", "/api/memory/browser"):
        assert http.get(path, headers={"Authorization": "Bearer wrong"}).status_code == 401
    assert sys.platform == "win32" or cli.home.token_file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("header", [{"Host": "evil.example"}, {"Origin": "https://evil.example"}, {"Origin": "null"}])
def test_a_foreign_host_or_origin_is_refused(http, header):
    assert http.get("/api/health", headers=header).status_code == 403


def test_the_event_stream_carries_a_task(cli, http):
    token = cli.home.token_file.read_text()
    with http.stream("GET", "/api/events", headers={"Authorization": f"Bearer {token}"}) as events:
        lines = events.iter_lines()
        next(lines)
        cli("chat", "browser", "--session", "events", "-m", "Remember that my colour is teal")
        assert '"task_started"' in next(line for line in lines if line.startswith("data:"))


async def test_racing_commands_start_one_daemon_which_leaves_when_idle(fresh_cli):
    racers = [
        subprocess.Popen(fresh_cli.command("tasks", "list"), env=fresh_cli.env, stdout=subprocess.DEVNULL)
        for _ in range(10)
    ]
    assert [racer.wait(120) for racer in racers] == [0] * 10
    assert fresh_cli.home.log_file.read_text().count("listens on port") == 1

    fresh_cli("stop")
    fresh_cli.configure("server.idle_seconds", "1")
    fresh_cli.json("tasks", "list")
    await eventually(lambda: not fresh_cli.home.port_file.exists())


def test_a_port_that_the_system_forbids_is_explained(monkeypatch):
    def forbid(_address):
        raise OSError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(socket, "create_server", forbid)
    with pytest.raises(UserError, match=r"port 4200: Permission denied.*OPENFANG_PORT"):
        listen(4200, "OPENFANG_PORT")
