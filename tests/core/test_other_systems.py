"""What differs on macOS and Windows, with that system's part played here."""

import socket
import sys
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from openfang.core.conversation import Conversation
from openfang.core.data import now
from openfang.core.errors import ActionError
from openfang.core.results import TaskResult
from openfang.core.tasks import Task, TaskSpec
from openfang.host.config import Config, Shell
from openfang.host.tools import files
from openfang.system import command_lines, processes

DEAD = "4194303/1700000000"  # a pid and its start


async def test_a_run_that_crashed_under_another_host_name_is_ended_and_a_live_one_is_not(hand, store):
    owners = {"crashed": f"Adas-MacBook.local/{DEAD}", "live": "dhcp-17/" + processes.this_process().split("/", 1)[1]}
    for task_id, owner in owners.items():
        result = TaskResult(ok=False, id=task_id, status="running")
        spec, conversation = TaskSpec(request="Read it"), Conversation(request="Read it")
        await store.tasks.add(
            Task(id=task_id, spec=spec, conversation=conversation, result=result, created_at=now()), owner
        )

    await hand.runtime.tasks.report_interrupted()

    assert list(await store.tasks.running()) == ["live"]


def test_in_a_shared_database_a_mac_goes_by_its_hardware(monkeypatch):
    ioreg = """print('+-o J314sAP  <class IOPlatformExpertDevice>\\n  {\\n    "IOPlatformUUID" = "0A1B-2C3D"\\n  }')"""
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(processes, "_DESCRIBE_MAC", (sys.executable, "-c", ioreg))
    monkeypatch.setattr(processes, "_this_machine", processes._this_machine.__wrapped__)
    at_home = processes.this_process.__wrapped__()
    monkeypatch.setattr(socket, "gethostname", lambda: "dhcp-17.office.example")

    assert processes.is_alive(at_home, is_local=False)
    assert not processes.is_alive(f"{at_home.split('/')[0]}/{DEAD}", is_local=False)
    assert processes.is_alive(f"another-machine/{DEAD}", is_local=False)


def test_on_windows_browser_arguments_keep_their_backslashes(home, monkeypatch):
    monkeypatch.setattr(command_lines, "sys", SimpleNamespace(platform="win32"))
    line = r'--disk-cache-dir=D:\cache\new --load-extension="\\nas\My Tools\" --x=#1'
    assert Config.load(home, Shell({"OPENFANG_BROWSER_ARGS": line})).browser.args == (
        r"--disk-cache-dir=D:\cache\new",
        "--load-extension=\\\\nas\\My Tools\\",
        "--x=#1",
    )


@pytest.fixture
def on_windows(monkeypatch):
    """Gives `allowed_path`, and the paths that it has asked the system about."""
    touched = []

    class WindowsPath(PureWindowsPath):
        def expanduser(self):
            return self

        def resolve(self):
            touched.append(str(self))
            return self

    monkeypatch.setattr(files, "Path", WindowsPath)
    root = WindowsPath(r"C:\Users\ada\.openfang")
    task = SimpleNamespace(
        config=SimpleNamespace(
            home=SimpleNamespace(root=root, workspace=root / "workspace"),
            folders=(WindowsPath(r"\\nas\papers\bills"),),
        )
    )
    return lambda name: str(files.allowed_path(task, name)), touched


@pytest.mark.parametrize(
    "name",
    [
        r"\\other\share\a.txt",
        "//other/share/a",
        r"\\?\UNC\other\share\a",
        r"\\other@SSL\DavWWWRoot\a",
        r"\\.\pipe\other",
        r"\\nas\other\a",
        r"Z:\other",
    ],
)
def test_on_windows_a_share_is_refused_before_it_is_touched(on_windows, name):
    allowed_path, touched = on_windows
    with pytest.raises(ActionError, match="outside the workspace"):
        allowed_path(name)
    assert not [path for path in touched if "other" in path]


def test_on_windows_the_workspace_and_an_allowed_share_are_reached(on_windows):
    allowed_path, _ = on_windows
    assert allowed_path("notes/a.txt") == r"C:\Users\ada\.openfang\workspace\notes\a.txt"
    assert allowed_path(r"\\NAS\papers\bills\may.pdf") == r"\\NAS\papers\bills\may.pdf"
