"""Makes docs/images/dashboard.png from a real run on the demo shop, with the built-in planner.

python -m scripts.pictures.dashboard
"""

import asyncio
import tempfile
from pathlib import Path

from openfang.demo import DemoShop
from tests.support.cli import Cli
from tests.support.dashboard import remember_customer, say, sign_in, viewers_browser
from tests.support.offline import OFFLINE

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "dashboard.png"
PRICES = ("179.00", "184.00", "169.00", "172.00", "149.00")


def shop_for_a_while(cli, shop):
    """Ends with a payment that waits for a yes."""
    cli.env |= OFFLINE
    cli("config", "set", "sites.harbour", shop.url)
    cli("hand", "config", "browser", "--set", "screenshot_on_action=true")
    client = cli.client
    remember_customer(client)
    watch = {"spec": "every morning", "prompt": "Check the price of Hush Buds Pro on Harbour", "when": "below $160"}
    schedule = client.post("/api/schedules", watch)
    for price in PRICES:
        shop.set_price("Hush Buds Pro", price)
        client.post(f"/api/schedules/{schedule['id']}/run")
    say(client, 'Search Harbour for "mechanical keyboards" under $100 and show me the top 3 with reviews.')
    checkout = say(client, "Add the Tern K2 to cart.")["approval"]
    client.post(f"/api/approvals/{checkout['id']}/approve")


async def main():
    with tempfile.TemporaryDirectory() as folder, DemoShop() as shop, Cli(Path(folder)) as cli:
        shop_for_a_while(cli, shop)
        async with viewers_browser() as browser:
            page = await browser.new_page(viewport={"width": 1280, "height": 860}, device_scale_factor=1.5)
            await sign_in(page, cli.client)
            await page.locator(".approval:has(img[src]) .primary:enabled").wait_for()
            await page.screenshot(path=PICTURE, animations="disabled")
    print(PICTURE)


if __name__ == "__main__":
    asyncio.run(main())
