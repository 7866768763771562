"""The login service, in a throwaway HOME and against stand-ins for the managers."""

import os
import plistlib
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import psutil
import pytest

from openfang.core.errors import SetupError
from openfang.system.home import Home
from openfang.system.login_service import manager_for
from openfang.system.login_service.launchd import Launchd
from openfang.system.login_service.systemd import Systemd
from openfang.system.login_service.task_scheduler import TaskScheduler
from tests.support import service_managers
from tests.support.cli import Cli
from tests.support.waiting import eventually, still_running

ODD = "Ada & Zoë's \"100%h $HOME <b>\\"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the command picks its manager by the system")


@pytest.fixture(autouse=True)
def state(tmp_path, monkeypatch):
    (programs := tmp_path / "bin").mkdir()
    for name in ("systemctl", "launchctl", "schtasks"):
        stand_in = shlex.join([sys.executable, "-I", "-S", service_managers.__file__, name])
        (programs / name).write_text(f'#!/bin/sh\nexec {stand_in} "$@"\n')
        (programs / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{programs}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    (state := tmp_path / "manager").mkdir()
    return state


@on_linux
async def test_it_takes_over_with_the_shell_s_settings_and_ends_the_hint(tmp_path, state):
    (folder := tmp_path / ODD).mkdir()
    create = ("cron", "create", "browser", "every day at 4am", "Remember that it is late")
    with Cli(folder) as cli:
        assert "openfang service install" in cli(*create).stdout
        on_demand = cli.json("status")["pid"]

        installed = cli.json("service", "install", env={"OPENFANG_FLEET_KEY": "k3y", "OPENAI_API_KEY": "sk-mine"})

        service, daemon = psutil.Process(int((state / "pid").read_text())), psutil.Process(cli.json("status")["pid"])
        assert daemon.pid != on_demand and daemon.parent() == service
        assert daemon.environ()["OPENFANG_FLEET_KEY"] == "k3y" and "OPENAI_API_KEY" not in daemon.environ()
        assert installed["enabled"] and "OPENAI_API_KEY" in installed["notes"][0]
        assert "k3y" not in Path(installed["place"]).read_text()
        assert cli.json(*create)["hint"] is None
        assert cli.json("service", "status", env={"OPENFANG_PORT": "1"})["running"]

        removed = cli.json("service", "uninstall")
        assert (removed["removed"], removed["installed"], removed["running"]) == (True, False, False)
        await eventually(lambda: not still_running([service]))
        assert not [*tmp_path.glob(".config/**/*.service"), *cli.home.data.glob("service.json")]


@on_linux
def test_with_no_session_nothing_is_left_behind(command, state):
    (state / "no-session").touch()
    assert "start --foreground" in command("service", "install", code=2)["error"]
    assert not command("service", "status")["installed"] and not command("service", "uninstall")["removed"]


@on_linux
def test_a_unit_written_by_hand_counts_and_is_left_alone(command, tmp_path, monkeypatch):
    monkeypatch.delenv("OPENFANG_HOME")
    (unit := tmp_path / ".config/systemd/user/openfang.service").parent.mkdir(parents=True)
    unit.write_text("[Service]\nEnvironment=MY_KEY=1\n")
    for verb in ("install", "uninstall"):
        assert "left alone" in command("service", verb, code=2)["error"]
    assert command("service", "status")["installed"] and "MY_KEY" in unit.read_text()
    assert not manager_for(Home(tmp_path / "another")).is_installed()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_itself_reads_the_unit(tmp_path):
    manager = Systemd("openfang", Home(tmp_path / ODD))
    manager.register()
    environ = os.environ | {"XDG_RUNTIME_DIR": str(tmp_path), "SYSTEMD_LOG_LEVEL": "debug"}
    read = subprocess.run(
        ["systemd-analyze", "--user", "verify", manager.place], env=environ, capture_output=True, text=True
    )
    line = next(line for line in read.stdout.splitlines() if "Command Line:" in line and "at_login" in line)
    assert read.returncode == 0 and f"{manager.place}:" not in read.stderr
    assert shlex.split(line.partition(":")[2].replace("\\$\\$", "$")) == manager.command()


def test_a_launch_agent_is_replaced_turned_on_and_removed(tmp_path, state):
    manager = Launchd("openfang", Home(tmp_path / ODD))
    for _ in range(2):
        manager.register()
        (state / "disabled").write_text("openfang")
        assert not manager.is_enabled()
        assert manager.start() and manager.is_enabled() and not manager.is_foreign()
    assert shlex.split((state / "job").read_text())[-1] == str(tmp_path / ODD)
    assert plistlib.loads(manager.definition())["KeepAlive"] == {"SuccessfulExit": False}

    manager.remove()
    assert not manager.is_installed() and not (state / "job").exists()

    (state / "no-session").touch()  # as over SSH
    manager.register()
    assert not manager.start() and manager.is_installed()


def test_a_scheduled_task_needs_no_administrator_and_has_no_time_limit(tmp_path):
    manager = TaskScheduler("openfang", Home(tmp_path / "Ada & Zoë <100%>"))
    manager.register()
    assert manager.start() and manager.is_enabled() and not manager.is_foreign()
    task = ElementTree.fromstring(manager.definition())
    assert task.findtext(".//{*}Arguments").endswith(f' "{tmp_path}/Ada & Zoë <100%>"')
    assert task.findtext(".//{*}ExecutionTimeLimit") == "PT0S"
    manager.remove()
    assert not manager.is_installed()


@pytest.mark.parametrize(
    ("kind", "folder"), [(Systemd, "a\nExecStartPre=b"), (Launchd, "a\x01"), (TaskScheduler, "%TEMP%")]
)
def test_a_path_that_a_manager_would_not_take_as_text_is_refused(tmp_path, kind, folder):
    manager = kind("openfang", Home(tmp_path / folder))
    with pytest.raises(SetupError, match="Rename the folder"):
        manager.register()
    assert not manager.is_installed()
