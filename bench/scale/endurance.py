"""Many replayed tasks through one daemon, then its memory at rest.

python -m bench.scale.endurance [--tasks 1000]
"""

import argparse
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import psutil

from bench.scale.rig import load, megabytes, own_home, save_price_check
from openfang.demo import DemoShop

AT_A_TIME = 4
IDLE_SECONDS = 20


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--tasks", type=int, default=1000)
    count = parser.parse_args().tasks
    with DemoShop() as shop, own_home() as cli:
        save_price_check(cli, f"{shop.url}/product/blue-mug")
        pid, client = cli.json("start")["pid"], cli.client
        print(f"started: daemon and all, in MB: {megabytes(pid)}", flush=True)
        began, right = time.monotonic(), 0
        request, batch = {"task": "workflow:price", "screenshot": "none"}, count // 10
        with ThreadPoolExecutor(AT_A_TIME) as pool:
            for number in range(batch, count + 1, batch):
                results = pool.map(lambda _: client.post("/api/tasks", request), range(batch))
                right += sum(result["ok"] and "12.00" in result["answer"] for result in results)
                seconds = time.monotonic() - began
                print(f"after {number}: {megabytes(pid)}, {right} right, {seconds:.0f} s, {load()}", flush=True)
        stored = Counter(row["status"] for row in client.get("/api/tasks", limit=1000))
        print(f"{right} of {count} read the right price; stored: {dict(stored)}", flush=True)

        cli.json("chat", "browser", "-m", f"open {shop.url}")
        cli.json("config", "set", "server.browser_idle_seconds", IDLE_SECONDS)
        print(f"with a chat's tab open: {megabytes(pid)}")
        began = time.monotonic()
        while (children := psutil.Process(pid).children()) and time.monotonic() - began < 10 * IDLE_SECONDS:
            time.sleep(1)
        print(f"after {time.monotonic() - began:.0f} s idle: {megabytes(pid)}, {len(children)} child processes")


if __name__ == "__main__":
    main()
