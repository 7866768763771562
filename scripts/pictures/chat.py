"""Makes docs/images/chat.png from a real run on the demo shop, with the built-in planner.

python -m scripts.pictures.chat
"""

import asyncio
import re
import tempfile
from pathlib import Path

from openfang.demo import DemoShop
from openfang.tui.app import ChatApp
from openfang.tui.approval import ApprovalDialog
from tests.support.cli import Cli
from tests.support.dashboard import viewers_browser
from tests.support.offline import OFFLINE
from tests.support.waiting import eventually

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "chat.png"


async def screen_as_svg(cli):
    app = ChatApp(cli.client)
    app.theme, app.ansi_color = "nord", False  # a picture has no terminal to take colours from
    async with app.run_test(size=(100, 34)) as pilot:
        app.composer.insert('Search Harbour for "mechanical keyboards" under $100 and show me the top 2.')
        await pilot.press("enter")
        await eventually(lambda: app.last_done, 90)
        app.composer.insert("Add the Tern K2 to cart.")
        await pilot.press("enter")
        await eventually(lambda: isinstance(app.screen, ApprovalDialog) and app.screen.is_armed, 90)
        await pilot.pause()
        return re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(), flags=re.DOTALL)


async def main():
    with tempfile.TemporaryDirectory() as folder, DemoShop() as shop, Cli(Path(folder)) as cli:
        cli.env |= OFFLINE
        cli("config", "set", "sites.harbour", shop.url)
        svg = await screen_as_svg(cli)
        async with viewers_browser() as browser:
            page = await browser.new_page(viewport={"width": 1280, "height": 1000})
            await page.set_content(svg.replace("Fira Code", "DejaVu Sans Mono"))
            await page.locator("svg").screenshot(path=PICTURE, omit_background=True)
    print(PICTURE)


if __name__ == "__main__":
    asyncio.run(main())
