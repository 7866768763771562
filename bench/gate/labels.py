"""How the gate judges real button labels, each alone on a bare page in Chromium.

    python -m bench.gate.labels LABELS.tsv

A seeded hash puts each label in the half that was seen while the vocabulary was written, or in the held-out half.
"""

import asyncio
import csv
import hashlib
import html
import sys
from collections import Counter
from pathlib import Path

from bench.gate.harness import open_guarded_page, serve
from openfang.core.actions import Navigate, Target


def half_of(label: str) -> str:
    return "held out" if hashlib.sha256(f"gate-1:{label}".encode()).digest()[0] % 2 else "seen"


async def main(path: Path) -> None:
    rows = list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))
    counts: Counter[tuple[str, str, str]] = Counter()
    pages = {f"/{index}": f"<button>{html.escape(row['label'])}</button>" for index, row in enumerate(rows)}
    with serve(pages) as url:
        async with open_guarded_page() as guarded_page:
            for page, row in zip(pages, rows, strict=True):
                await guarded_page.act(Navigate(url=url + page))
                counts[
                    half_of(row["label"]), row["class"], (await guarded_page.explain(Target(css="button"))).verdict
                ] += 1
    print("| half | labelled | labels | spends | checkout | harmless |\n|---|---|---|---|---|---|")
    verdicts = ("spends", "checkout", "harmless")
    for half in ("held out", "seen"):
        for labelled in verdicts:
            judged = [counts[half, labelled, verdict] for verdict in verdicts]
            print(f"| {half} | {labelled} | {sum(judged)} | {' | '.join(map(str, judged))} |")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
