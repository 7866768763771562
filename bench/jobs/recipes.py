"""The five recipes of docs/recipes.md, done through the command line and judged by the sites' own records.

    uv run bench/jobs/oscar_shop.py --port 8001 --seed 1     # and two more, with other ports and seeds
    OPENFANG_MODEL=MODEL python -m bench.jobs.recipes groceries prices invoices slot forms --shops URL URL URL

Prints each stage's model calls and tokens, and each check. Every command and its output go to stderr.
The shops are reset.
"""

import argparse
import asyncio
import csv
import json
import os
import subprocess
import sys
import tempfile
from decimal import Decimal
from itertools import cycle, product
from pathlib import Path

import httpx

from bench.jobs.recipe_sites import Clinic, CourseOffice, Portal
from tests.support.cli import Cli
from tests.support.offline import OFFLINE_BROWSER
from tests.support.waiting import eventually

ADA = "Ada Example, ada@example.com, 1 Mill Lane, Springfield, 62701, United States"


class User(Cli):
    """Someone at a terminal, with no time limit, who keeps count of what the model was asked."""

    def __init__(self, folder):
        super().__init__(folder)
        self.env |= OFFLINE_BROWSER
        self.counted, self.failed = set(), 0
        self("config", "set", "default_model.timeout_seconds", 900)

    def does(self, *words):
        done = subprocess.run(self.command(*words, "--json"), env=self.env, cwd=self.folder, capture_output=True)
        print("$ openfang", *words, "\n", done.stdout.decode(), file=sys.stderr, flush=True)
        return json.loads(done.stdout)

    def schedules(self, request):
        self.does("chat", "browser", "-m", request)
        self.stage("asking in chat")
        return self.does("cron", "list")[0]["id"]

    def news(self):
        """The notices since the last look."""
        return [f"{notice['title']}\n{notice['body']}" for notice in self.does("inbox", "--unread")]

    def stage(self, name):
        """The model calls since the last stage."""
        new = {task["id"] for task in self.client.get("/api/tasks", limit=200)} - self.counted
        self.counted |= new
        tasks = [self.client.get(f"/api/tasks/{task_id}") for task_id in new]
        calls, read, written = (
            sum(task["usage"][key] for task in tasks) for key in ("model_calls", "input_tokens", "output_tokens")
        )
        print(f"  {name}: {calls} model calls, {read:,} tokens in, {written:,} out", flush=True)
        return calls

    def check(self, claim, holds):
        print(f"    {'ok  ' if holds else 'FAIL'}  {claim}", flush=True)
        self.failed += not holds


def groceries(user, shop, *_):
    stocked = [p for p in shop.get("_products").json() if p["category"] in ("Groceries", "Pantry") and p["in_stock"]]
    wanted = dict(zip((p["title"] for p in stocked[:30]), cycle((1, 2, 1, 1, 3))))
    listed = "\n".join(f"{count} x {title}" for title, count in wanted.items())
    job = user.schedules(f"Every Monday at 8am, order these from {shop.base_url} as a guest, for {ADA}:\n{listed}")

    def orders():
        return [{line["title"]: line["quantity"] for line in order["lines"]} for order in shop.get("_orders").json()]

    def up_to_payment():
        result = user.does("cron", "run", job)
        if (result["approval"] or {}).get("kind") == "checkout":
            result = user.does("approvals", "approve", result["approval"]["id"])["task"]
        user.check("it stops for the yes, and for nothing else", result.get("needHuman") == "payment")
        return result["approval"]["id"]

    payment = up_to_payment()
    user.check("nothing is ordered before the yes", orders() == [])
    user.does("approvals", "approve", payment)
    user.stage("first week")
    user.check("one order, of the 30 lines", orders() == [wanted])

    gone, dearer = stocked[4], stocked[11]
    price = Decimal(dearer["price"]) + 2
    shop.post("_stock", json={"title": gone["title"], "count": 0})
    shop.post("_price", json={"title": dearer["title"], "price": str(price)})
    user.news()
    user.does("approvals", "reject", up_to_payment())
    user.check("no model", not user.stage("second week, declined"))
    lines = "\n".join(user.news()).splitlines()
    user.check("the question names what is sold out", any(gone["title"] in at and "sold out" in at for at in lines))
    user.check("and what is dearer", any(dearer["title"] in at and dearer["price"] in at for at in lines))
    user.does("approvals", "approve", up_to_payment())
    user.check("no model", not user.stage("second week, run again"))
    del wanted[gone["title"]]
    user.check("the second order has 29 lines, none doubled", orders()[1:] == [wanted])


def prices(user, *shops):
    title = "Norvane Noise-Cancelling Wireless Headphones"
    for shop, price in zip(shops, ("189.00", "179.00", "199.00"), strict=True):
        shop.post("_price", json={"title": title, "price": price})
        shop.post("_stock", json={"title": title, "count": 5})
    sites = ", ".join(str(shop.base_url) for shop in shops)
    job = user.schedules(
        f"Every morning check the price of {title} on {sites}. Tell me when it drops, and where it is cheapest."
    )

    def run(stage, shop=None, price=None):
        if shop:
            shop.post("_price", json={"title": title, "price": price})
        user.does("cron", "run", job)
        return user.stage(stage), "\n".join(user.news())

    def calls_cheapest(news, shop, price):
        lines = [line for line in news.splitlines() if "cheapest" in line.lower() or "lowest" in line.lower()]
        return any(str(shop.base_url.port) in line and price in line for line in lines)

    run("first run")
    user.check("no model and no notice", run("no change") == (0, ""))
    user.check("no model and no notice", run("one shop is dearer", shops[0], "195.00") == (0, ""))
    calls, news = run("the dearest drops a little", shops[2], "185.00")
    user.check("the drop is told, with no model", "185.00" in news and not calls)
    user.check("with the shop that is still cheapest", calls_cheapest(news, shops[1], "179.00"))
    calls, news = run("another drops below all", shops[0], "159.00")
    user.check("it is named as the cheapest, with no model", calls_cheapest(news, shops[0], "159.00") and not calls)


def invoices(user, *_):
    with Portal() as portal:
        issued = [portal.issue(month) for month in ("August", "September", "October")]
        for name, value in {"user": portal.USER, "password": portal.PASSWORD, "totp": portal.SEED}.items():
            user("vault", "set", f"northwind-{name}", "--origin", portal.url, stdin=value)
        (folder := user.folder / "Invoices").mkdir()
        user("config", "set", "files.allow", folder)
        job = user.schedules(f"On the 3rd of every month, download my new invoices from {portal.url} into {folder}")

        def run(stage):
            user.does("cron", "run", job)
            calls = user.stage(stage)
            user.check("each invoice was fetched once, and nothing else", sorted(portal.fetched) == issued)
            user.check("the folder holds them", sorted(path.stem for path in folder.iterdir()) == issued)
            return calls, "\n".join(user.news())

        run("first run")
        user.check("no model and no notice", run("nothing new") == (0, ""))
        portal.open_pages.clear()
        issued += [portal.issue("November"), portal.issue("December")]
        calls, news = run("two new invoices")
        user.check("no model, and just those are told", [n for n in issued if n in news] == issued[3:] and not calls)


def slot(user, *_):
    with Clinic() as clinic:
        job = user.schedules(
            f"Check {clinic.url} every hour. As soon as there is an appointment after 16:00, book the earliest one "
            "for Ada Example, ada@example.com."
        )

        def run(stage, *opened):
            clinic.free |= set(opened)
            user.does("cron", "run", job)
            return user.stage(stage), "\n".join(user.news())

        user.check("no booking and no notice", not run("first run")[1] and not clinic.bookings)
        user.check("no model and no notice", run("no change") == (0, ""))
        clinic.free.remove(clinic.slot(0, "09:00"))
        user.check("no model and no notice", run("a slot is taken") == (0, ""))
        user.check(
            "no booking and no notice", not run("10:30 opens", clinic.slot(1, "10:30"))[1] and not clinic.bookings
        )
        _, news = run("two late slots open", earliest := clinic.slot(1, "17:15"), clinic.slot(2, "16:30"))
        user.check("the earliest is booked", clinic.bookings == [(earliest, "Ada Example", "ada@example.com")])
        user.check("and told", "17:15" in news)
        user.check("the schedule has stopped", not any(each["next_run"] for each in user.does("cron", "list")))


def forms(user, *_):
    surnames = ("Ng", "Okafor", "O'Neil", "Park", "Quist", "Roy", "Silva", "Tan", "Ueda", "Voß")
    names = product(("Ada", "Bo", "Chloé", "Dev", "Eun-ji"), surnames)
    people = [
        [first, last, f"p{n}@example.com", f"M-{1000 + n}", CourseOffice.COURSES[n % 3], "no" if n % 4 else "yes"]
        for n, (first, last) in enumerate(names)
    ]
    right = sorted(map(tuple, people))
    people[7][2], people[31][3] = "p7.example.com", "1031"

    def write():
        with (user.folder / "people.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([["first", "last", "email", "member", "course", "lunch"], *people])

    with CourseOffice() as office:
        command = ["run", "Enrol this person", "--url", f"{office.url}/enrol", "--each", "people.csv"]
        write()
        with subprocess.Popen(
            user.command(*command), env=user.env, cwd=user.folder, stdout=subprocess.DEVNULL
        ) as batch:
            asyncio.run(eventually(lambda: len(office.enrolled) >= 20 or batch.poll() is not None, 3600))
            batch.kill()
        user.stage("killed after 20 rows")
        user.does(*command)
        user.stage("the same command again")
        good = sorted(tuple(person) for person in people if tuple(person) in right)
        user.check("the 48 good rows arrived, once each", sorted(office.enrolled) == good)
        with (user.folder / "people.results.csv").open(encoding="utf-8-sig") as file:
            undone = [n for n, row in enumerate(csv.DictReader(file)) if row["status"] != "done"]
        user.check("the results name the two bad rows", undone == [7, 31])
        people[7][2], people[31][3] = "p7@example.com", "M-1031"
        write()
        user.does(*command)
        user.check("no model", not user.stage("the two rows corrected"))
        user.check("all 50 arrived, once each", sorted(office.enrolled) == right)


def main():
    jobs = {job.__name__: job for job in (groceries, prices, invoices, slot, forms)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("jobs", nargs="+", choices=jobs)
    parser.add_argument("--shops", nargs="+", default=[], metavar="URL", help="one for groceries, three for prices")
    args = parser.parse_args()
    if len(args.shops) < (needed := 3 if "prices" in args.jobs else "groceries" in args.jobs):
        parser.error(f"--shops needs {needed:d}")
    if not os.environ.get("OPENFANG_MODEL"):
        parser.error("set OPENFANG_MODEL")
    shops, failed = [httpx.Client(base_url=url, trust_env=False, timeout=120) for url in args.shops], 0
    for name in args.jobs:
        print(name, flush=True)
        for shop in shops:
            shop.post("_reset")
        with tempfile.TemporaryDirectory() as folder, User(Path(folder)) as user:
            try:
                jobs[name](user, *shops)
            except (LookupError, TypeError) as error:
                user.check(f"the job can go on ({error!r})", False)
            failed += user.failed
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
