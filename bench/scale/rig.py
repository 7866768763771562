"""What the scale benchmarks share: a home, its workflows, and a way to weigh processes."""

import contextlib
import os
import tempfile
from pathlib import Path

import psutil

from openfang.system.files import write_atomically
from tests.support.cli import Cli
from tests.support.offline import OFFLINE


@contextlib.contextmanager
def own_home():
    os.environ |= OFFLINE
    with tempfile.TemporaryDirectory() as folder, Cli(Path(folder)) as cli:
        yield cli


def save_price_check(cli, url):
    steps = f'[[steps]]\ndo = "navigate"\nurl = "{url}"\n[[steps]]\ndo = "read"\nwhat = "product"\n'
    write_atomically(cli.home.workflows / "price.toml", f"version = 1\n{steps}")


def megabytes(pid):
    """Of the process alone (resident), and of it with all its children (shared pages counted once)."""
    process, whole = psutil.Process(pid), 0
    for each in [process, *process.children(recursive=True)]:
        with contextlib.suppress(psutil.Error):
            whole += each.memory_full_info().pss
    return round(process.memory_info().rss / 1e6), round(whole / 1e6)


def load():
    return f"load {psutil.getloadavg()[0]:.1f} on {psutil.cpu_count()} cores"
