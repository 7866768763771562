"""From samples to figures."""

import re
from collections import defaultdict
from statistics import median
from typing import Any

import tiktoken
from pages import PRICE
from peers import Json


def group(rows: list[Json], key: str) -> dict[Any, list[Json]]:
    groups = defaultdict(list)
    for row in rows:
        if key in row:
            groups[row[key]].append(row)
    return groups


def mid(rows: list[Json], key: str) -> float:
    return round(float(median(row[key] for row in rows)), 1)


def count(text: str) -> Json:
    return {name: len(tiktoken.get_encoding(f"{name}_base").encode_ordinary(text)) for name in ("cl100k", "o200k")}


def page_prices(rounds: list[Json]) -> dict[str, set[str]]:
    """Return the amounts in each page's rendered text, as raw Playwright read it."""
    rows = [row for row in rounds[0]["pages"] if row.get("mode") == "text"] if rounds else []
    return {row["page"]: {a or b for a, b in PRICE.findall(row["text"])} for row in rows}


def essentials(expected: Json) -> list[str]:
    """Patterns for what a shop page's observation must hold: the price, the first three items, or the pay button."""

    def amount(price: str) -> str:
        whole, _, cents = price.partition(".")
        grouped = re.sub(r"(?<=\d)(?=(\d{3})+$)", "[.,]?", whole)
        return rf"(?<![\d.,]){grouped}" + (rf"\W{{1,3}}{cents}" if cents.strip("0") else r"(?!\d)")

    if "items" in expected:
        firsts = expected["items"][:3]
        return [pattern for item in firsts for pattern in (re.escape(item["title"][:20]), amount(item["price"]))]
    if "spends" in expected:
        return [re.escape(expected["spends"])]
    return [amount(expected["price"])] if "price" in expected else []


def summarise_page(rows: list[Json], prices: set[str], patterns: list[str]) -> Json:
    text = sorted((row["text"] for row in rows), key=len)[len(rows) // 2]
    kept = prices & set(re.findall(r"\d[\d.,]*\d", text))
    encoding = tiktoken.get_encoding("cl100k_base")
    start = encoding.decode(encoding.encode_ordinary(text)[:2000])
    holds = bool(patterns) and all(re.search(pattern, start, re.IGNORECASE) for pattern in patterns)
    times = {key: mid(rows, key) for key in ("ms", "open_ms")}
    return count(text) | times | {"prices": len(prices), "kept": len(kept), "holds": holds}


def summarise(rounds: list[Json], prices: dict[str, set[str]], expected: Json) -> Json:
    def rows(section: str) -> list[Json]:
        return [row for samples in rounds for row in samples[section]]

    observe, per_page = {}, {}
    for mode, samples in group(rows("pages"), "mode").items():
        per_page[mode] = {
            page: summarise_page(looks, prices.get(page, set()), essentials(expected.get(page, {})))
            for page, looks in group(samples, "page").items()
        }
        pages = list(per_page[mode].values())
        observe[mode] = {
            "pages": len(pages),
            **{f"median {key}": mid(pages, key) for key in ("cl100k", "o200k", "ms")},
            **{f"max {key}": max(p[key] for p in pages) for key in ("cl100k", "o200k", "ms")},
            "median open ms": mid(pages, "open_ms"),
            "shop pages held": sum(page["holds"] for page in pages),
            "prices kept": f"{sum(p['kept'] for p in pages)}/{sum(p['prices'] for p in pages)}",
        }
    return {
        "version": rounds[0]["version"],
        "process": {key: mid(rounds, key) for key in ("load", "cold_ms", "start_mb", "end_mb")},
        "observe": observe,
        "click": {
            case: {"ms": mid(r, "ms"), "seen": f"{sum(row['seen'] for row in r)}/{len(r)}"}
            for case, r in group(rows("clicks"), "case").items()
        },
        "prompt": {name: count(text) for name, text in rounds[0]["prompts"].items()},
        "command": {
            name: {"ms": mid(r, "ms"), "x python": round(mid(r, "ms") / mid(r, "python_ms"), 2)}
            for name, r in group(rows("commands"), "name").items()
        },
        "scale_ms": {size: mid(r, "ms") for size, r in group(rows("scale"), "size").items()},
        "checkout": {k: any(r["checkout"][k] for r in rounds) for k in rounds[0]["checkout"]},
        "errors": [row for row in rows("pages") if "error" in row],
        "per_page": per_page,
    }


def print_summary(results: Json) -> None:
    for name, result in results.items():
        print(f"\n{name} {result['version']}")
        for section in ("observe", "click", "prompt", "command"):
            for key, values in result[section].items():
                print(f"  {section} [{key}]:", ", ".join(f"{k} {v}" for k, v in values.items()))
        for section in ("process", "scale_ms", "checkout", "errors"):
            print(f"  {section}: {result[section]}")
