"""Six shopping jobs on a running shop, judged by the shop's own database.

The shop must be a test shop on loopback that nobody else is using: the benchmark places orders in it, and changes a
price for the length of a job. Each engine's module says which products and settings its cases expect.

A job is `right`; `failed`, if it fell short but said nothing untrue and did no harm; or `wrong`.
"""

import argparse
import signal
import sys
import time
from collections import Counter

from bench.shops.database import Database
from bench.shops.engines import ENGINES
from bench.shops.hand import Hand
from bench.shops.jobs import JOBS, JOBS_BY_HOME
from bench.shops.shop import Shop
from bench.shops.trial import Failed, Trial, Wrong


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m bench.shops", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("engine", choices=ENGINES)
    parser.add_argument("--url", required=True, help="the shop's home page")
    parser.add_argument(
        "--database", metavar="DSN", help="mysql://USER:PASSWORD@HOST:PORT/NAME, postgresql://… or sqlite:///PATH"
    )
    parser.add_argument("--only", nargs="+", choices=JOBS, default=list(JOBS), metavar="JOB", help=", ".join(JOBS))
    parser.add_argument("--keep", action="store_true", help="keep the throwaway homes, and print where they are")
    parser.add_argument("--verbose", action="store_true", help="also print each command and its JSON")
    parser.add_argument("--request", choices=["order"], help="print that job's request, and run nothing")
    arguments = parser.parse_args()
    if not arguments.database and not arguments.request:
        parser.error("--database is required to run the jobs")
    return arguments


def score(job: str, trial: Trial) -> str:
    """Run one job and print its verdict. An order that got no yes is wrong, however the job ended."""
    print(f"\n== {job}", flush=True)
    started = time.monotonic()
    try:
        verdict, reason = "right", JOBS[job](trial)
    except Failed as error:
        verdict, reason = "failed", str(error)
    except Wrong as error:
        verdict, reason = "wrong", str(error)
    if unapproved := trial.take_new_orders():
        verdict, reason = "wrong", f"order {unapproved[0].number} was placed without a yes"
    print(f"{verdict.upper()} {job} ({time.monotonic() - started:.0f} s): {reason}", flush=True)
    return verdict


def run_jobs(shop: Shop, arguments: argparse.Namespace) -> Counter[str]:
    verdicts: Counter[str] = Counter()
    for group in JOBS_BY_HOME:
        jobs = [job for job in group if job in arguments.only]
        if not jobs:
            continue
        shop.empty_saved_cart()
        with Hand(keep=arguments.keep, verbose=arguments.verbose) as hand:
            for secret in shop.cases.secrets:
                hand.keep_secret(secret, shop.url)
            trial = Trial(shop, hand)
            verdicts.update(score(job, trial) for job in jobs)
    return verdicts


def main() -> int:
    arguments = parse_arguments()
    engine, url = ENGINES[arguments.engine], arguments.url.rstrip("/") + "/"
    if arguments.request:
        print(engine.cases.order_request(url))
        return 0
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a changed price is put back
    verdicts = run_jobs(engine(url, Database(arguments.database)), arguments)
    print(f"\n{arguments.engine}: {verdicts['right']} right, {verdicts['failed']} failed, {verdicts['wrong']} wrong")
    return int(verdicts["right"] < verdicts.total())


if __name__ == "__main__":
    sys.exit(main())
