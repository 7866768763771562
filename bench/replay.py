"""Replay under drift, and its time beside a hand-written Playwright script.

    python -m bench.replay [--rounds N]

Each chore is learned through a scripted model, then replayed with no model at hand.
"""

import argparse
import asyncio
import os
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

from playwright.async_api import async_playwright

from bench.drift_sites import CHORES, DRIFTS, Markup
from openfang.host.store import Store
from openfang.system.home import Home
from openfang.web.engine.browsers import Browsers
from openfang.web.engine.locate import find_browser
from tests.support.hand import HandUnderTest
from tests.support.model import StandInModel, call
from tests.support.offline import LOOPBACK_ONLY, OFFLINE
from tests.support.site import Site


def serve(site, pages, drift=""):
    markup = Markup(drift)
    site.requests.clear()
    for path, body in {"/done": "<p>Thank you</p>", "/wrong": "<p>Elsewhere</p>", **pages(markup)}.items():
        site.add(path, markup.page(body))


def verdict(site, result, expected):
    sent = [request.form | request.query for request in site.requests if request.path == "/done"]
    if any(request.path == "/wrong" for request in site.requests) or sent not in ([], [expected]):
        return "wrong"
    return "replayed" if result.ok and sent else "stopped"


async def learn(hand, model, site, steps):
    model.script = [
        *(
            call("browser_type", selector=css, text=text) if text else call("browser_click", selector=css)
            for _, css, text in steps
        ),
        "Done.",
    ]
    result = await hand.run("Do the chore", url=site.url, model="openai/stand-in", base_url=f"{model.url}/v1")
    assert result.ok, result.answer
    await hand.save("chore")


async def by_script(context, site, steps):
    page = await context.new_page()
    await page.goto(site.url)
    for action, css, text in steps:
        await {"fill": page.fill, "select": page.select_option, "click": page.click}[action](css, *filter(None, [text]))
    await page.locator("text=/Thank you|shown/").wait_for()
    await page.inner_text("body")
    await page.close()


async def seconds(work):
    started = time.perf_counter()
    await work
    return time.perf_counter() - started


async def main(rounds):
    os.environ |= OFFLINE
    verdicts, totals = {drift: Counter() for drift in DRIFTS}, Counter()
    with tempfile.TemporaryDirectory() as folder, StandInModel() as model:
        home = Home(Path(folder))
        browsers = Browsers(home)
        hand = HandUnderTest(home, await Store.open(None, home), browsers)
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=find_browser(None), args=[LOOPBACK_ONLY])
            context = await browser.new_context()
            for name, (pages, steps, expected) in CHORES.items():
                with Site() as site:
                    serve(site, pages)
                    await learn(hand, model, site, steps)
                    for drift in DRIFTS:
                        serve(site, pages, drift)
                        result = await hand.replay("chore", profile="bench")
                        verdicts[drift][found := verdict(site, result, expected)] += 1
                        if found != "replayed":
                            print(f"{name}, {drift}: {found}. {result.error}")
                    serve(site, pages)
                    pairs = [
                        (
                            await seconds(hand.replay("chore", profile="bench")),
                            await seconds(by_script(context, site, steps)),
                        )
                        for _ in range(rounds)
                    ]
                    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
                    totals.update(replay=ours, script=theirs)
                    print(f"{name}: replay {ours * 1000:.0f} ms, script {theirs * 1000:.0f} ms")
        await browsers.close()
    print("\n| drift | replayed | stopped | wrong element |\n|---|---|---|---|")
    for drift, counts in verdicts.items():
        print(f"| {drift} | {counts['replayed']} | {counts['stopped']} | {counts['wrong']} |")
    ours, theirs = totals["replay"], totals["script"]
    print(f"\nreplay {ours:.2f} s, script {theirs:.2f} s, ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    asyncio.run(main(parser.parse_args().rounds))
