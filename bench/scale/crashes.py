"""Orders on three workers, while one of them is killed every 20 seconds. The shop's ledger is the judge.

python -m bench.scale.crashes [--tasks 200] [--minutes 30]
"""

import argparse
import asyncio
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import psutil

from bench.scale.rig import load, own_home
from openfang.client import Failed
from tests.support.fleet import Fleet
from tests.support.postgres import Postgres
from tests.support.site import Site
from tests.support.till import CHECKOUT, THANKS, form
from tests.support.waiting import still_running
from tests.support.workflows import write_workflow

WORKERS = 3
KILL_SECONDS = 20
LEASE_SECONDS = 15
AT_A_TIME = 12
SHOP_SECONDS = 1  # between taking the money and saying so


def buy(client, number):
    """Plays the person too, who says yes to whatever the task asks."""
    request = {"task": "workflow:buy", "parameters": {"order": str(number)}, "throwaway": True, "screenshot": "none"}
    result = client.post("/api/tasks", request)
    while result["status"] == "needs_human":
        try:
            result = client.post(f"/api/approvals/{result['approval']['id']}/approve")["task"]
        except Failed as failed:
            return {"status": f"refused: {failed}", "submitted": False, "warnings": []}
    return result


async def run(count, minutes):
    with Postgres() as postgres, Site() as shop, own_home() as cli:
        shop.add("/", lambda asked: CHECKOUT + form("<button>Place order</button>", action=f"/x9?n={asked.query['n']}"))
        shop.add("/x9", lambda _: time.sleep(SHOP_SECONDS) or THANKS)
        write_workflow(cli.home, "buy", shop.url + "/?n={{order}}", "Place order", order="0")
        with Fleet(cli, postgres.new_database(), LEASE_SECONDS) as fleet, ThreadPoolExecutor(AT_A_TIME) as pool:
            cli("config", "set", "workers.per_site", AT_A_TIME)
            workers, chance, orphans, kills = await fleet.add(WORKERS), random.Random(1), [], 0
            began = time.monotonic()
            orders = [pool.submit(buy, cli.client, number) for number in range(count)]
            buying = list(map(asyncio.wrap_future, orders))
            while left := (await asyncio.wait(buying, timeout=KILL_SECONDS))[1]:
                if time.monotonic() - began > 60 * minutes:
                    pool.shutdown(wait=False, cancel_futures=True)  # no more begin
                victim = workers.pop(chance.randrange(WORKERS))
                orphans += psutil.Process(victim.pid).children(recursive=True) if victim.poll() is None else []
                victim.kill()
                workers.append(fleet.launch())
                kills += 1
                print(f"{time.monotonic() - began:.0f} s: {len(left)} tasks left, {load()}", flush=True)
            stored = Counter(row["status"] for row in cli.client.get("/api/tasks", limit=1000))
        ledger = Counter(int(charge.query["n"]) for charge in shop.received("/x9"))
    results = [order.result() for order in orders if not order.cancelled()]
    print(f"{len(results)} of {count} tasks begun, {kills} kills; stored: {dict(stored)}")
    outcomes = Counter((result["status"], result["submitted"], ledger[n]) for n, result in enumerate(results))
    for (status, submitted, charges), tasks in sorted(outcomes.items()):
        print(f"{tasks:4} {status}, says that it may have paid: {submitted}, charges at the shop: {charges}")
    print("started again:", sum(any(w["code"] == "taken_up_again" for w in each["warnings"]) for each in results))
    print("answers of those not done:", Counter(each.get("answer") for each in results if each["status"] != "done"))
    print("duplicates:", sum(charges > 1 for charges in ledger.values()))
    print("processes left behind:", len(still_running(orphans)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--tasks", type=int, default=200)
    parser.add_argument("--minutes", type=float, default=30)
    args = parser.parse_args()
    asyncio.run(run(args.tasks, args.minutes))
