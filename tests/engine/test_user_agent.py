import re

from openfang import __version__
from openfang.core.actions import Navigate


async def test_the_browser_says_that_it_is_chrome_and_openfang(tab, site):
    await tab.perform(Navigate(url=site.add("/", "<p>Hello</p>")), None)

    sent = site.requests[0].headers["user-agent"]
    assert re.fullmatch(rf"Mozilla/5\.0 \(.+\) .+ Chrome/\d+\.0\.0\.0 Safari/537\.36 OpenFang/{__version__}", sent)
