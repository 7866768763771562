"""From a command to the first observation and to the first model request, and the memory held then.

    python -m bench.start --playwright-mcp NODE_MODULES --release CHECKOUT [--rounds 7]

CHECKOUT holds an earlier version's source, which runs on this Python. The ways take turns, and each start is cold: no
daemon, no browser, and for OpenFang a home that has been used once before.
"""

import argparse
import contextlib
import json
import os
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import psutil

from bench.engine.peers import McpClient
from tests.support.cli import Cli
from tests.support.model import StandInModel
from tests.support.offline import LOOPBACK_ONLY, OFFLINE

PAGE = "<title>Desk</title><h1>Desk</h1><button>Open</button>"


def megabytes(pid):
    """Of a process and those under it, the browser's left out."""
    process = psutil.Process(pid)
    own = [each for each in [process, *process.children(recursive=True)] if "chrom" not in each.name()]
    return sum(each.memory_info().rss for each in own) / 2**20


def first_observation(cli, url):
    with cli:
        started = time.perf_counter()
        assert "Desk" in cli.json("browse", "go", url)["changes"]
        return {"s to the first observation": time.perf_counter() - started, "MB": megabytes(cli.json("status")["pid"])}


def first_model_request(cli, url, model):
    asked_at = []
    model.script = [lambda _: asked_at.append(time.perf_counter()) or "It is a desk."]
    with cli:
        started = time.perf_counter()
        cli.json("run", "What is this page?", "--url", url, env=model.env)
    return {"s to the first model request": asked_at[0] - started}


def through_playwright_mcp(node_modules, folder, url):
    launch = {"executablePath": shutil.which("chromium"), "args": [LOOPBACK_ONLY], "chromiumSandbox": os.geteuid() != 0}
    (config := folder / "mcp.json").write_text(json.dumps({"browser": {"launchOptions": launch}}))
    command = ["node", node_modules / "@playwright/mcp/cli.js", "--headless", "--isolated", f"--config={config}"]
    started = time.perf_counter()
    with contextlib.chdir(folder), contextlib.closing(McpClient(command)) as mcp:
        assert "Desk" in str(mcp.call("tools/call", name="browser_navigate", arguments={"url": url}))
        return {"s to the first observation": time.perf_counter() - started, "MB": megabytes(mcp.process.pid)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--playwright-mcp", type=Path, required=True, metavar="NODE_MODULES")
    parser.add_argument("--release", type=Path, required=True, metavar="CHECKOUT")
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    os.environ.update(OFFLINE)
    samples = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as name, StandInModel() as model:
        folder, url = Path(name), model.add("/desk", PAGE)
        clis = {}
        for way, source in {"now": Path(__file__).parents[1], "release": args.release.resolve()}.items():
            (folder / way).mkdir()
            clis[way] = Cli(folder / way)
            clis[way].env["PYTHONPATH"] = str(source)
        for round_number in range(args.rounds + 1):
            measured = {"Playwright MCP": through_playwright_mcp(args.playwright_mcp.resolve(), folder, url)}
            for way, cli in clis.items():
                measured[way] = first_observation(cli, url) | first_model_request(cli, url, model)
            for way, figures in measured.items():
                for measure, figure in figures.items():
                    samples[measure][way if round_number else f"{way}, very first"].append(figure)

    for measure, ways in samples.items():
        medians = {way: statistics.median(figures) for way, figures in ways.items()}
        base = "Playwright MCP" if "Playwright MCP" in medians else "release"
        print(f"{measure}, and times that of {base}:")
        for way, median in medians.items():
            print(f"  {way:<28}{median:8.2f}{median / medians[base]:8.2f}")


if __name__ == "__main__":
    main()
