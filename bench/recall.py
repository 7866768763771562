"""Recall and graph queries at 100,000 rows against 10,000.

python -m bench.recall
"""

import asyncio
import random
import statistics
import tempfile
import time
from pathlib import Path

from openfang.core.data import now
from openfang.core.text import folded
from openfang.host.store import Store
from openfang.host.store.knowledge import entities, relations
from openfang.host.store.memory import memories
from openfang.system.home import Home

SIZES = (10_000, 100_000)
ROUNDS = 41
QUERIES = {
    "by key": lambda store: store.memory.get("browser", "fact 5000"),
    "by a rare word": lambda store: store.memory.search("browser", "zyzzyva"),
    "by a common word": lambda store: store.memory.search("browser", "price"),
    "3 hops": lambda store: store.knowledge.query(source="thing 1", max_depth=3),
}


def fill(db, size):
    dice, stamp = random.Random(1), {"origin": "bench", "seen_at": now(), "properties": {}}
    words = ["".join(dice.choices("abcdefghijklmnopqrstuvwxyz", k=7)) for _ in range(5000)]

    def value(number):
        return " ".join([*dice.choices(words, k=8), *["price"] * (number % 3 == 0), *["zyzzyva"] * (number == 77)])

    facts = [{"key": f"fact {n}", "value": value(n)} for n in range(size)]
    shared = {"hand": "browser", "source": "user", "updated_at": now()}
    db.execute(memories.insert(), [shared | f | {"folded": folded(f"{f['key']} {f['value']}")} for f in facts])
    things = range(1, size // 4 + 1)
    named = [{"id": n, "key": f"thing {n}", "name": f"thing {n}", "entity_type": "thing"} for n in things]
    db.execute(entities.insert(), [stamp | thing for thing in named])
    edges = [{"source_id": n, "target_id": target} for n in things for target in dice.sample(things, 4)]
    db.execute(relations.insert(), [stamp | {"relation": "near", "confidence": 1} | edge for edge in edges])


async def main():
    with tempfile.TemporaryDirectory() as folder:
        stores = [await Store.open(None, Home(Path(folder, str(size)))) for size in SIZES]
        for store, size in zip(stores, SIZES, strict=True):
            store.database.transact(lambda db, size=size: fill(db, size), writing=True)
        print("| query | 10,000 (ms) | 100,000 (ms) | ratio |\n|---|---|---|---|")
        for name, query in QUERIES.items():
            samples = [[], []]
            for _ in range(ROUNDS):
                for store, times in zip(stores, samples, strict=True):
                    started = time.perf_counter()
                    assert await query(store)
                    times.append((time.perf_counter() - started) * 1000)
            small, large = map(statistics.median, samples)
            print(f"| {name} | {small:.2f} | {large:.2f} | {large / small:.1f} |")


asyncio.run(main())
