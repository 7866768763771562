"""Scores the reading skills on labelled public pages, forms and prices, served on loopback.

    python -m bench.extraction DATA [--misses]

DATA holds pages/ (with expected.json and index.tsv), forms/ (with forms.json) and prices.tsv.
"""

import argparse
import asyncio
import csv
import json
import re
import tempfile
import threading
from collections import Counter
from decimal import Decimal
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urljoin

from openfang.core.actions import Navigate
from openfang.core.money import parse_price
from openfang.system.home import Home
from openfang.web.engine.browsers import Browsers
from openfang.web.skills.content import read_markdown
from openfang.web.skills.forms import read_form
from openfang.web.skills.listing import read_listing
from openfang.web.skills.product import read_product
from tests.support.offline import OFFLINE_OPTIONS


class Score:
    def __init__(self):
        self.counts = {}
        self.misses = []

    def add(self, measure, right, out_of=1, miss=""):
        self.counts.setdefault(measure, Counter()).update(right=int(right), out_of=out_of)
        if miss and right < out_of:
            self.misses.append(f"{measure}: {miss}")

    def table(self):
        rows = [
            f"| {measure} | {count['right']:,} of {count['out_of']:,} | {count['right'] / count['out_of']:.1%} |"
            for measure, count in self.counts.items()
        ]
        return "\n".join(["| measure | right | share |", "|---|---|---|", *rows])


class QuietHandler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return "text/html; charset=utf-8"

    def log_message(self, *_):
        pass


def score_prices(data, score):
    with (data / "prices.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            price = parse_price(row["text"])
            expected = Decimal(row["amount"]) if row["amount"] else None
            score.add("price strings", (price and price.amount) == expected, miss=f"{row['text']!r} gave {price}")


async def score_product(page, name, expected, score):
    product = await read_product(page)
    for fact, value in {**expected, "price": Decimal(expected["price"])}.items():
        score.add(f"product {fact}", getattr(product, fact) == value, miss=f"{name} gave {getattr(product, fact)}")


async def score_listing(page, name, expected, score):
    items = (await read_listing(page)).items
    wanted = {urljoin(page.url, item["url"]): item for item in expected["items"]}
    found = {item.url: item for item in items}
    for url, item in wanted.items():
        got = found.get(url)
        is_right = bool(got) and (got.title, got.price) == (item["title"], Decimal(item["price"]))
        score.add("listing items (title, price and link)", is_right, miss=f"{name} {item} gave {got!r}")
        score.add("listing currencies", bool(got) and got.currency == item["currency"], miss=f"{name} {url}")
    for item in items:
        score.add("listed items that are no strays", item.url in wanted, miss=f"{name} {item.title}")


async def score_article(page, name, expected_text, score):
    markdown = re.sub(r"\]\(\S*\)", "", await read_markdown(page))
    found, wanted = (Counter(re.findall(r"[^\W_]+", text.lower())) for text in (markdown, expected_text))
    shared = (found & wanted).total()
    score.add("article words kept", shared, wanted.total(), f"{name} {shared / wanted.total():.0%}")
    score.add("Markdown words that are the article's", shared, found.total(), f"{name} {shared / found.total():.0%}")


async def score_form(page, form, score):
    fields = (await read_form(page)).fields
    for expected in form["fields"]:
        key = "name" if expected["name"] else "id"
        field = next((field for field in fields if getattr(field, key) == expected[key]), None)
        is_right = bool(field) and field.kind in (expected["kind"], *expected.get("also", ()))
        gave = f"{field.kind} for {field.label!r}" if field else "no field"
        score.add("form fields", is_right, miss=f"{form['file']} {expected[key]} is {expected['kind']}, gave {gave}")


async def score_pages(data, url, home, score):
    browsers = Browsers(home)
    try:
        # The reading skills only call into the page, so a bare tab serves as their session.
        page = await browsers.open_tab(None, OFFLINE_OPTIONS)
        for name, expected in json.loads((data / "pages/expected.json").read_text("utf-8")).items():
            await page.perform(Navigate(url=f"{url}/pages/{name}"), None)
            if "price" in expected:
                await score_product(page, name, expected, score)
            elif "items" in expected:
                await score_listing(page, name, expected, score)
            elif "text" in expected:
                await score_article(page, name, (data / "pages" / expected["text"]).read_text("utf-8"), score)
        for form in json.loads((data / "forms/forms.json").read_text("utf-8")):
            await page.perform(Navigate(url=f"{url}/forms/{form['file']}"), None)
            await score_form(page, form, score)
    finally:
        await browsers.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--misses", action="store_true", help="list each wrong answer")
    args = parser.parse_args()
    score = Score()
    score_prices(args.data, score)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=args.data))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, tempfile.TemporaryDirectory() as home:
        asyncio.run(score_pages(args.data, f"http://127.0.0.1:{server.server_port}", Home(Path(home)), score))
        server.shutdown()
    print(score.table())
    if args.misses:
        print("\n".join(score.misses))


if __name__ == "__main__":
    main()
