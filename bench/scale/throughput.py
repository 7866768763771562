"""Tasks a minute with 1, 2 and 4 workers against a slow site, and what each task costs.

python -m bench.scale.throughput [--delay 8] [--rounds 4]
"""

import argparse
import asyncio
import contextlib
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import sqlalchemy as sa

from bench.scale.rig import load, megabytes, own_home, save_price_check
from openfang.host.store import Store
from tests.support.fleet import Fleet
from tests.support.postgres import Postgres
from tests.support.site import Site

SLOTS = 2
PAGE = "<h1>Blue mug</h1><p class=price>$12.00</p><button>Add to cart</button>"


def cpu_seconds(workers):
    """Of the workers and their browsers, those that have ended included."""
    total = 0
    for worker in map(psutil.Process, (each.pid for each in workers)):
        for process in [worker, *worker.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                total += sum(process.cpu_times()[:4])
    return total


def run_tasks(client, count):
    request = {"task": "workflow:price", "throwaway": True, "screenshot": "none"}
    with ThreadPoolExecutor(count) as pool:
        assert all(result["ok"] for result in pool.map(lambda _: client.post("/api/tasks", request), range(count)))


async def bytes_per_task(url, home):
    sizes = (f"(SELECT sum(pg_column_size(t.*)) FROM {table} t)" for table in ("tasks", "steps", "events"))
    query = sa.text(f"SELECT ({' + '.join(sizes)}) / (SELECT count(*) FROM tasks)")
    async with await Store.open(url, home) as store:
        return store.database.transact(lambda db: db.scalar(query), writing=False)


async def run(delay, rounds):
    with Postgres() as postgres, Site() as site, own_home() as cli:
        save_price_check(cli, site.add("/", lambda _: time.sleep(delay) or PAGE))
        with Fleet(cli, url := postgres.new_database(), lease_seconds=30) as fleet:
            cli("config", "set", "workers.per_site", 100)
            workers = []
            for size in (1, 2, 4):
                workers += await fleet.add(size - len(workers), SLOTS)
                run_tasks(cli.client, size * SLOTS)  # so that each has started its browser
                count, began, cpu = size * SLOTS * rounds, time.monotonic(), cpu_seconds(workers)
                run_tasks(cli.client, count)
                seconds, cpu = time.monotonic() - began, cpu_seconds(workers) - cpu
                print(
                    f"{size} workers: {count} tasks, {60 * count / seconds:.1f} a minute, "
                    f"{cpu / count:.2f} CPU s each, "
                    f"{megabytes(workers[0].pid)[1]} MB a worker, {load()}",
                    flush=True,
                )
            print(f"{await bytes_per_task(url, cli.home):.0f} bytes of rows a task")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--delay", type=float, default=8)
    parser.add_argument("--rounds", type=int, default=4)
    args = parser.parse_args()
    asyncio.run(run(args.delay, args.rounds))
