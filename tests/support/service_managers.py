"""Plays systemctl, launchctl or schtasks, by the name that it is run under, with the refusals that the real ones have.

Its state is in $HOME/manager. Only as systemctl does it start the program.
"""

import contextlib
import os
import plistlib
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

STATE = Path.home() / "manager"


def systemctl(_user, verb, *words):
    if (STATE / "no-session").exists():
        sys.exit("Failed to connect to bus: No medium found")
    if verb == "daemon-reload":
        return
    unit = Path.home() / ".config/systemd/user" / words[-1]
    link = unit.parent / "default.target.wants" / unit.name
    if verb == "enable" and not link.is_symlink():
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(unit)
    elif verb == "disable":
        link.unlink()
    elif verb == "restart":
        line = next(line for line in unit.read_text().splitlines() if line.startswith("ExecStart="))
        command = shlex.split(line.removeprefix("ExecStart=").replace("%%", "%").replace("$$", "$"))
        bare = {name: os.environ[name] for name in ("HOME", "PYTHONPATH") if name in os.environ}
        with (STATE / "journal").open("a") as journal:
            process = subprocess.Popen(command, env=bare, cwd="/", stdout=journal, stderr=journal)
        (STATE / "pid").write_text(str(process.pid))


def launchctl(verb, target, file=None):
    job, leaving, disabled = STATE / "job", STATE / "leaving", STATE / "disabled"
    if (STATE / "no-session").exists():
        sys.exit("Could not find domain for user gui")
    if verb == "print" and target.count("/") == 2:
        if not (job.exists() or leaving.exists()):
            sys.exit("Could not find service")
        leaving.unlink(missing_ok=True)
    elif verb == "print-disabled" and disabled.exists():
        print(f'disabled services = {{\n\t"{disabled.read_text()}" => disabled\n}}')
    elif verb == "enable":
        disabled.unlink(missing_ok=True)
    elif verb == "bootout":
        with contextlib.suppress(FileNotFoundError):
            job.rename(leaving)
    elif verb == "bootstrap":
        if job.exists() or leaving.exists() or disabled.exists():
            sys.exit("Bootstrap failed: 5: Input/output error")
        job.write_text(shlex.join(plistlib.loads(Path(file).read_bytes())["ProgramArguments"]))


def schtasks(verb, _tn, name, *words):
    task = STATE / name
    if verb == "/create":
        if ElementTree.parse(words[1]).find(".//{*}LogonTrigger/{*}UserId") is None:
            sys.exit("ERROR: Access is denied.")
        task.write_bytes(Path(words[1]).read_text("utf-16").encode("utf-16"))
    elif not task.exists():
        sys.exit("ERROR: The system cannot find the file specified.")
    elif verb == "/query":
        sys.stdout.buffer.write(task.read_bytes())
    elif verb == "/delete":
        task.unlink()


if __name__ == "__main__":
    {"systemctl": systemctl, "launchctl": launchctl, "schtasks": schtasks}[sys.argv[1]](*sys.argv[2:])
