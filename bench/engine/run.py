"""Measures OpenFang and other browser tools for agents side by side. Linux only. See docs/benchmarks/engine.md.

One browser runs at a time. Each round starts each tool afresh, in rotating order, with an empty home folder,
telemetry off, and a Chromium that resolves no host but loopback. No model is called.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

from measures import owning_descendants, run_worker
from pages import Site
from peers import PEERS, Json
from summary import page_prices, print_summary, summarise


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages_dir", type=Path, help="a folder of saved *.html pages, with expected.json")
    parser.add_argument("--openfang", default=shutil.which("openfang"), help="the installed command")
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=list(PEERS))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--chromium", default="chromium")
    parser.add_argument("--node-modules", type=Path, default=Path("node_modules"))
    parser.add_argument("--samples", type=Path, help="keep raw samples here, and resume from them")
    parser.add_argument("--json", action="store_true", help="print JSON, with per-page figures")
    args = parser.parse_args()
    pages = {path.name: path.read_bytes() for path in sorted(args.pages_dir.glob("*.html"))}
    chromium, node_modules = shutil.which(args.chromium), args.node_modules.resolve()
    if not pages or not chromium or not args.openfang or args.rounds < 1:
        parser.error("needs a Chromium, openfang, at least one *.html page and at least one round")

    samples: dict[str, list[Json]] = {name: [] for name in args.peers}
    with owning_descendants(), Site(pages) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        for number in range(args.rounds):
            shift = number % len(args.peers)
            for name in args.peers[shift:] + args.peers[:shift]:
                kept = args.samples and args.samples / f"{name}-{number + 1}.json"
                if kept and kept.exists():
                    samples[name].append(json.loads(kept.read_text()))
                    continue
                print(f"round {number + 1}: {name}, load {os.getloadavg()[0]:.1f}", file=sys.stderr)
                try:
                    samples[name].append(run_worker(name, site, chromium, node_modules, args.openfang))
                except subprocess.SubprocessError as error:
                    print(f"{name} failed: {error}", file=sys.stderr)
                    continue
                if kept:
                    kept.parent.mkdir(parents=True, exist_ok=True)
                    kept.write_text(json.dumps(samples[name][-1]))
        site.shutdown()

    prices = page_prices(samples.get("playwright", []))
    expected = json.loads((args.pages_dir / "expected.json").read_bytes())
    results = {name: summarise(rounds, prices, expected) for name, rounds in samples.items() if rounds}
    if args.json:
        print(json.dumps(results, indent=1))
    else:
        print_summary(results)
    sys.exit(any(len(rounds) < args.rounds for rounds in samples.values()))


if __name__ == "__main__":
    main()
