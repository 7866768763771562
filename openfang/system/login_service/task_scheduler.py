"""A task of Windows's Task Scheduler."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from xml.etree import ElementTree

import psutil

from openfang.core.errors import SetupError
from openfang.system.login_service.manager import MARK, Manager

_NAMESPACE = "http://schemas.microsoft.com/windows/2004/02/mit/task"
# By default a task ends after three days or on battery, and runs below normal priority.
_SETTINGS = {
    "MultipleInstancesPolicy": "IgnoreNew",
    "DisallowStartIfOnBatteries": "false",
    "StopIfGoingOnBatteries": "false",
    "ExecutionTimeLimit": "PT0S",
    "Priority": "5",
    "RestartOnFailure": {"Interval": "PT1M", "Count": "3"},
}


class TaskScheduler(Manager):
    title = "Task Scheduler"

    @property
    def place(self) -> str:
        return f"the task {self.name}"

    def definition(self) -> bytes | None:
        found = self.ask("schtasks", "/query", "/tn", self.name, "/xml")
        return None if found.returncode else found.stdout

    def is_enabled(self) -> bool:
        return b"<Enabled>false</Enabled>" not in (self.definition() or b"").replace(b"\0", b"")

    def register(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "task.xml")).write_bytes(self._task())
            self.tell("schtasks", "/create", "/tn", self.name, "/xml", str(file), "/f")

    def start(self) -> bool:
        self.ask("schtasks", "/end", "/tn", self.name)
        self.tell("schtasks", "/run", "/tn", self.name)
        return True

    def remove(self) -> None:
        self.ask("schtasks", "/end", "/tn", self.name)
        self.tell("schtasks", "/delete", "/tn", self.name, "/f")

    def _task(self) -> bytes:
        windowless = Path(sys.executable).with_name("pythonw.exe")
        program, *arguments = words = self.command(str(windowless) if windowless.exists() else sys.executable)
        if variable := re.search(r"%[^%\\/]+%", "/".join(words)):
            raise SetupError(
                f"{self.title} would take {variable[0]} in a path for a variable.", fix="Rename the folder."
            )
        user = psutil.Process().username()  # a trigger for any user's login would need an administrator
        task = ElementTree.Element("Task", version="1.2", xmlns=_NAMESPACE)
        parts = {
            "RegistrationInfo": {"Description": MARK},
            "Triggers": {"LogonTrigger": {"UserId": user}},
            "Principals": {"Principal": {"UserId": user, "LogonType": "InteractiveToken"}},
            "Settings": _SETTINGS,
            "Actions": {"Exec": {"Command": f'"{program}"', "Arguments": subprocess.list2cmdline(arguments)}},
        }
        _add(task, parts)
        return bytes(ElementTree.tostring(task, encoding="UTF-16", xml_declaration=True))


def _add(parent: ElementTree.Element, children: Mapping[str, object]) -> None:
    for tag, content in children.items():
        child = ElementTree.SubElement(parent, tag)
        if isinstance(content, Mapping):
            _add(child, content)
        else:
            child.text = str(content)
