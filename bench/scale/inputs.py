"""How soon the command answers input at and beyond its limits, with its memory capped. Linux only.

python -m bench.scale.inputs
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import openpyxl

MEMORY_CAP = 1_000_000_000
EACH = ("run", "Enrol", "--dry-run", "--each")


def write_workbook(path, rows):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(["name", "email", "age"])
    for number in range(rows):
        sheet.append([f"Person {number}", f"p{number}@example.com", number % 90])
    book.save(path)


def cases(folder):
    """Each one's title, words and standard input."""
    texts = {
        "100,000 rows": "name,email\n" + "".join(f"Person {n},p{n}@example.com\n" for n in range(100_000)),
        "4.9 million short rows": "a,b\n" + "1,2\n" * 4_900_000,
        "19 million blank lines": "a,b\n" + "\n" * 19_000_000,
        "one line of 19 million cells": "," * 19_000_000,
        "an open quote before 19 MB": 'a,b\n1,"2\n' + "1,2\n" * 4_900_000,
    }
    for title, text in texts.items():
        (folder / "rows.csv").write_text(text)
        yield f"CSV, {title}", (*EACH, "rows.csv"), os.devnull
    for rows in (100_000, 150_000):
        write_workbook(folder / "rows.xlsx", rows)
        yield f"workbook, {rows:,} rows", (*EACH, "rows.xlsx"), os.devnull
    (folder / "piped.txt").write_text("word\n" * 9_000_000)
    yield "45 MB piped to chat", ("chat", "browser"), folder / "piped.txt"
    yield "an endless file for --each", (*EACH, "/dev/zero"), os.devnull
    yield "an endless schema", ("run", "Enrol", "--schema", "/dev/zero"), os.devnull


def measure(folder, words, stdin):
    """Its exit code, seconds and last line on stderr."""
    started = time.perf_counter()
    with Path(stdin).open("rb") as piped:
        done = subprocess.run(
            [sys.executable, "-m", "openfang", *words],
            stdin=piped,
            capture_output=True,
            text=True,
            cwd=folder,
            env=os.environ | {"OPENFANG_HOME": str(folder / "home"), "OPENFANG_MODEL": "builtin"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP)),
        )
    return done.returncode, time.perf_counter() - started, done.stderr.strip().rpartition("\n")[2]


def main():
    print("| input | exit code | seconds | message |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        for title, words, stdin in cases(folder := Path(name)):
            code, seconds, said = measure(folder, words, stdin)
            print(f"| {title} | {code} | {seconds:.1f} | {said} |", flush=True)


if __name__ == "__main__":
    main()
