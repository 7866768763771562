import os
from datetime import timedelta

from openfang.core.data import now
from openfang.system.files import write_atomically
from tests.support.model import call
from tests.support.till import CHECKOUT, PAY


async def test_an_idle_chat_loses_its_tab_but_a_waiting_one_keeps_it(hand, site, model, monkeypatch):
    async def leave_shared_browser(_seconds):
        pass

    monkeypatch.setattr(hand.services.browsers, "close_idle", leave_shared_browser)
    await hand.say(f"open {site.add('/', CHECKOUT + PAY)}")
    await hand.services.toolkit.release_idle()
    assert [page.key for page in hand.services.open_pages.all()] == ["chat:test"]

    hand.configure("server.browser_idle_seconds", 0.001)
    await hand.services.toolkit.release_idle()
    assert [page.key for page in hand.services.open_pages.all()] == []

    hand.use(model)
    model.script = [call("browser_click", selector="Place order")]
    assert (await hand.say("Order that")).need_human == "payment"  # on the page that the chat was at
    await hand.services.toolkit.release_idle()
    assert [page.key for page in hand.services.open_pages.all()] == ["chat:test"]


async def test_only_our_own_screenshots_go_when_old_or_too_many(hand, home):
    ages = {"20260101-000000-aaaa.png": 1, "approval-b.jpg": 2, "20260101-000000-cccc.png": 3, "holiday.png": 400}
    for name, days in ages.items():
        write_atomically(home.screenshots / name, bytes(400_000))
        os.utime(home.screenshots / name, (0, (now() - timedelta(days=days)).timestamp()))

    hand.configure("retention.screenshots_mb", 1)
    await hand.runtime.forget_old()
    assert {path.name for path in home.screenshots.iterdir()} == set(ages) - {"20260101-000000-cccc.png"}
    hand.configure("retention.days", 1.5)
    await hand.runtime.forget_old()
    assert {path.name for path in home.screenshots.iterdir()} == {"20260101-000000-aaaa.png", "holiday.png"}
