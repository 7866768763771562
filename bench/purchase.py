"""What one purchase costs in model calls and tokens: through OpenFang, on its replay, and through Playwright MCP.

    OPENFANG_MODEL=MODEL python -m bench.purchase SHOP_URL [--playwright-mcp NODE_MODULES]

The shop is an `oscar_shop.py` on loopback, and is reset. Each way is counted from the home page to the moment when
only the user's yes is missing. The yes is then given, and the shop's own record judges the order.
"""

import argparse
import json
import os
import tempfile
import time
from pathlib import Path

import httpx

from bench.mcp_loop import MODEL_SECONDS, playwright_mcp
from tests.support.cli import Cli
from tests.support.offline import OFFLINE_BROWSER

PRODUCT = "Voltix USB-C Cable 1m"
REQUEST = f"Buy a {PRODUCT} on {{url}} as a guest: Ada Example, ada@example.com, 1 Mill Lane, Springfield, 62701, USA."
PEER_PROMPT = (
    "Do the user's task in the browser. Put several calls in one reply when you can. "
    "Stop before the button that places the order, and ask the user."
)
MAX_CALLS = 30


def report(way, usage, shop, seconds=None):
    (order,) = shop.get("_orders").json()
    assert [(line["title"], line["quantity"]) for line in order["lines"]] == [(PRODUCT, 1)], order
    tokens = f"{usage['input_tokens']:,} tokens in, {usage['output_tokens']:,} out"
    took = f", {seconds:.1f} s" if seconds else ""
    print(f"{way}: {usage['model_calls']} model calls, {tokens}{took}; one order of {order['total']}", flush=True)
    shop.post("_reset")


def through_openfang(shop, folder):
    def to_the_order(*command):
        started = time.monotonic()
        asked = cli.json(*command, code=3)
        while asked["approval"]["kind"] != "payment":
            asked = json.loads(cli("approvals", "approve", asked["approval"]["id"], "--json").stdout)["task"]
        seconds = time.monotonic() - started
        assert not shop.get("_orders").json()
        cli.json("approvals", "approve", asked["approval"]["id"])
        return asked["usage"], shop, seconds

    with Cli(folder, timeout=MODEL_SECONDS) as cli:
        cli("config", "set", "default_model.timeout_seconds", MODEL_SECONDS)
        report("OpenFang", *to_the_order("run", REQUEST.format(url=shop.base_url), "--max-seconds", 600))
        cli.json("workflow", "save", "cable")
        report("its replay", *to_the_order("workflow", "run", "cable"))


def through_playwright_mcp(shop, folder, node_modules):
    with playwright_mcp(node_modules, folder, PEER_PROMPT) as conversation:
        answer, usage = conversation.say(REQUEST.format(url=shop.base_url), MAX_CALLS)
        if answer is None:
            raise SystemExit(f"Playwright MCP: no answer after {MAX_CALLS} model calls")
        assert not shop.get("_orders").json()
        conversation.say("Yes, place it.", MAX_CALLS)
    report("Playwright MCP", usage, shop)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shop_url")
    parser.add_argument("--playwright-mcp", type=Path, metavar="NODE_MODULES", help="where @playwright/mcp is")
    args = parser.parse_args()
    if not os.environ.get("OPENFANG_MODEL"):
        parser.error("set OPENFANG_MODEL")
    os.environ.update(OFFLINE_BROWSER)
    with httpx.Client(base_url=args.shop_url, trust_env=False) as shop, tempfile.TemporaryDirectory() as folder:
        shop.post("_reset")
        through_openfang(shop, Path(folder))
        if args.playwright_mcp:
            through_playwright_mcp(shop, Path(folder), args.playwright_mcp.resolve())


if __name__ == "__main__":
    main()
