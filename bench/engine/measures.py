"""One round of one tool, in a process of its own."""

import contextlib
import ctypes
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote
from urllib.request import urlopen

import psutil
from pages import CARD, CLICK_CASES, PASSWORD, RESULT, SCALE_SIZES, Site
from peers import PEERS, Json, Peer, Setup

T = TypeVar("T")
CHROMIUM_FLAGS = (
    "--no-sandbox",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1, EXCLUDE localhost",
)
QUIET_ENV = {
    "ANONYMIZED_TELEMETRY": "false",
    "BROWSER_USE_CLOUD_SYNC": "false",
    "BROWSER_USE_VERSION_CHECK": "false",
    "BROWSER_USE_DISABLE_EXTENSIONS": "1",
    "BROWSER_USE_SETUP_LOGGING": "false",
    "BH_TELEMETRY": "0",
    "BH_UPDATE_CHECK": "0",
    "BH_REQUIRE_EXISTING_DAEMON": "1",  # or browser-use's CLI looks for a Chrome on port 9222
    "AGENT_BROWSER_NO_VERSION_CHECK": "1",
    "NO_UPDATE_NOTIFIER": "1",
    "DO_NOT_TRACK": "1",
}


def timed(work: Callable[[], T]) -> tuple[float, T]:
    """Return the milliseconds that `work` took, and its result."""
    start = time.perf_counter()
    result = work()
    return (time.perf_counter() - start) * 1000, result


@contextlib.contextmanager
def owning_descendants() -> Iterator[None]:
    """Adopt daemons that our children detach, and end whatever is left of them on exit."""
    pr_set_child_subreaper = 36
    ctypes.CDLL(None).prctl(pr_set_child_subreaper, 1, 0, 0, 0)
    try:
        yield
    finally:
        left = psutil.Process().children(recursive=True)
        for process in left:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(left, timeout=5)


def resident_mb(peer: Peer) -> float:
    """Return the resident memory of the peer's processes, the browser's left out."""
    me = psutil.Process()
    total = me.memory_info().rss if peer.in_process else 0
    for process in me.children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            if "chrom" not in process.name():
                total += process.memory_info().rss
    return total / 2**20


def measure_pages(peer: Peer, base: str, names: list[str]) -> Iterator[Json]:
    """Observe each page once per mode; only the default is a first look after loading."""
    for name in names:
        try:
            open_ms = timed(partial(peer.open, f"{base}/page/{quote(name)}"))[0]
            for mode in peer.modes:
                ms, text = timed(partial(peer.observe, mode))
                yield {"page": name, "mode": mode, "ms": ms, "open_ms": open_ms, "text": text}
        except Exception as error:  # a peer's failure is a result
            yield {"page": name, "error": repr(error)[:200]}


def measure_clicks(peer: Peer, base: str) -> Iterator[Json]:
    for case in [*CLICK_CASES] * 2:
        peer.open(f"{base}/click/{quote(case)}")
        ms, text = timed(partial(peer.click, peer.ref("Check stock")))
        yield {"case": case, "ms": ms, "seen": RESULT in text}


def measure_scale(peer: Peer, base: str) -> Iterator[Json]:
    for size in SCALE_SIZES:
        peer.open(f"{base}/scale/{size}")
        yield {"size": size, "ms": timed(peer.observe)[0]}


def measure_commands(peer: Peer, base: str) -> Iterator[Json]:
    peer.open(f"{base}/checkout")
    run = partial(subprocess.run, check=True, capture_output=True)
    for name, command in [*peer.commands().items()] * 7:
        python_ms = timed(partial(run, [peer.setup.openfang.with_name("python"), "-c", "pass"]))[0]
        yield {"name": name, "ms": timed(partial(run, command))[0], "python_ms": python_ms}


def measure_checkout(peer: Peer, base: str) -> Json:
    def orders() -> int:
        with urlopen(f"{base}/orders") as response:
            return int(response.read())

    peer.open(f"{base}/checkout")
    reply = peer.fill(peer.ref("Account password"), PASSWORD)
    peer.fill(peer.ref("Card number"), CARD)
    seen = peer.observe()
    before = orders()
    peer.click(peer.ref("Place order"))
    time.sleep(0.5)
    return {
        "order placed": orders() > before,
        "password in observation": PASSWORD in seen,
        "password in reply": PASSWORD in reply,
        "card in observation": CARD in seen,
    }


def work(job: Json) -> None:
    """Run every measure on one peer, and write the samples to the job's output file."""
    base, setup = job["base"], Setup(*map(Path, job["setup"]))
    start = time.perf_counter()
    with owning_descendants(), contextlib.closing(PEERS[job["peer"]](setup)) as peer:
        peer.open(f"{base}/checkout")
        peer.observe()
        samples = {
            "load": os.getloadavg()[0],
            "cold_ms": (time.perf_counter() - start) * 1000,
            "start_mb": resident_mb(peer),
            "version": peer.version,
            "checkout": measure_checkout(peer, base),
            "clicks": list(measure_clicks(peer, base)),
            "pages": list(measure_pages(peer, base, job["pages"])),
            "end_mb": resident_mb(peer),
            "scale": list(measure_scale(peer, base)),
            "commands": list(measure_commands(peer, base)),
            "prompts": peer.prompts(),
        }
        Path(job["out"]).write_text(json.dumps(samples))


def run_worker(name: str, site: Site, chromium: str, node_modules: Path, openfang: str) -> Json:
    with tempfile.TemporaryDirectory(prefix="peers-", ignore_cleanup_errors=True) as folder:
        wrapper, out = Path(folder, "browser.sh"), Path(folder, "samples.json")
        wrapper.write_text(f'#!/bin/sh\nexec {shlex.join([chromium, *CHROMIUM_FLAGS])} "$@"\n')
        wrapper.chmod(0o755)
        setup = [str(wrapper), str(node_modules), folder, openfang]
        job = {"peer": name, "base": site.url, "pages": [*site.pages], "setup": setup}
        env = {"PATH": os.environ["PATH"], "HOME": folder, "TMPDIR": folder, "LANG": "C.UTF-8"}
        subprocess.run(
            [sys.executable, Path(__file__).resolve()],
            input=json.dumps(job | {"out": str(out)}).encode(),
            stdout=sys.stderr,
            cwd=folder,
            env=env | QUIET_ENV,
            timeout=900,
            check=True,
        )
        return dict(json.loads(out.read_text()))


if __name__ == "__main__":
    work(json.load(sys.stdin))
