"""Lighthouse's scores, where the user has installed it. It starts a Chromium of its own."""

import asyncio
import contextlib
import json
import shutil
from collections.abc import Mapping
from pathlib import Path

import psutil

from openfang.core.data import Json
from openfang.core.policy import BrowserOptions
from openfang.core.text import one_line
from openfang.web.engine.locate import find_browser
from openfang.web.engine.sandbox import NO_SANDBOX, why_unsandboxed

_SECONDS = 180


async def run_lighthouse(url: str, options: BrowserOptions, environ: Mapping[str, str]) -> Json:
    """Run Lighthouse. Gives `scores`, from 0 to 100 by category; or `skipped`, with the reason."""
    if not (command := _command(environ.get("PATH", ""))):
        return {"skipped": "it is not installed (npm install -g lighthouse)"}
    if options.proxy:
        return {"skipped": "it would not go through your proxy"}
    sandbox = [NO_SANDBOX] if why_unsandboxed(options) else []
    flags = " ".join(["--headless=new", *sandbox, *map(_quoted, options.args)])
    process = await asyncio.create_subprocess_exec(
        *(*command, url, "--output=json", "--quiet", "--no-enable-error-reporting", f"--chrome-flags={flags}"),
        env={**environ, "CHROME_PATH": find_browser(options.executable_path)},
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        report, errors = await asyncio.wait_for(process.communicate(), _SECONDS)
    except TimeoutError:
        return {"skipped": f"it did not finish within {_SECONDS} seconds"}
    finally:
        if process.returncode is None:
            _end_with_children(process.pid)
    if process.returncode:
        return {"skipped": f"it failed: {one_line(errors.decode(errors='replace'))}"}
    scores = {name: category["score"] for name, category in json.loads(report)["categories"].items()}
    return {"scores": {name: round(100 * score) for name, score in scores.items() if score is not None}}


def _command(path: str) -> list[str]:
    found = shutil.which("lighthouse", path=path)
    if found and found.lower().endswith(".cmd"):  # cmd.exe would run what follows an & in the URL
        return ["node", str(Path(found).parent / "node_modules" / "lighthouse" / "cli" / "index.js")]
    return [found] if found else []


def _quoted(flag: str) -> str:
    name, _, value = flag.partition("=")
    return f'{name}="{value}"' if " " in value else flag


def _end_with_children(pid: int) -> None:
    with contextlib.suppress(psutil.Error):
        parent = psutil.Process(pid)
        for process in (*parent.children(recursive=True), parent):
            with contextlib.suppress(psutil.Error):
                process.kill()
