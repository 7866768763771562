"""The bookkeeping of `run --each`, for 10,000 rows and for 100,000.

    python -m bench.scale.rows [--rounds N]

Everything but the tasks is real: reading the CSV, the keys, each write and fsync, the progress bar.
A task answers at once.
"""

import argparse
import contextlib
import os
import statistics
import tempfile
import time
from pathlib import Path

from openfang.cli.batch import RowBatch, task_for
from openfang.cli.row_keys import Job
from openfang.cli.rows import read_rows

SIZES = (10_000, 100_000)
TASK = "Fill out the form with name: {name}, email: {email}"


class InstantDaemon:
    def __init__(self):
        self.tasks = 0

    def post(self, path, request, **more):
        self.tasks += 1
        return {"ok": True, "status": "done", "submitted": True, "answer": "Thank you.", "data": {}}


def run_batch(path, daemon):
    started = time.perf_counter(), time.process_time()
    job = Job(TASK, "shop.example", {}, {"name", "email"})
    results = path.with_suffix(".results.csv")
    with Path(os.devnull).open("w") as nowhere, contextlib.redirect_stderr(nowhere):
        RowBatch(daemon, job, read_rows(path), results, lambda row: {"task": task_for(TASK, row)}, None).run(1)
    return time.perf_counter() - started[0], time.process_time() - started[1]


def measure(size):
    """The wall and CPU seconds of a first run, and of a second that finds every row done."""
    with tempfile.TemporaryDirectory() as folder:
        path, daemon = Path(folder, "people.csv"), InstantDaemon()
        path.write_text("name,email\n" + "".join(f"Person {n},p{n}@example.com\n" for n in range(size)))
        seconds = (*run_batch(path, daemon), *run_batch(path, daemon))
    assert daemon.tasks == size
    return seconds


def main(rounds):
    timings = [[measure(size) for size in SIZES] for _ in range(rounds)]
    print("| | 10,000 rows | 100,000 rows | ratio |\n|---|---|---|---|")
    for index, title in enumerate(("first run, wall", "first run, CPU", "second run, wall", "second run, CPU")):
        few, many = (statistics.median(each[size][index] for each in timings) for size in range(len(SIZES)))
        print(f"| {title} | {few:.2f} s | {many:.2f} s | {many / few:.1f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    main(parser.parse_args().rounds)
