"""What the dashboard relies on while no task runs."""

from datetime import timedelta

FORM = "<h1>Contact</h1><form method=post><label>Subject <input name=s required></label><button>Send</button></form>"


async def test_a_task_that_waits_keeps_the_daemon_up_for_as_long_as_its_tab(hand, site, monkeypatch):
    assert not await hand.runtime.is_needed()

    assert (await hand.say(f"Fill out the form at {site.add('/', FORM)} and submit it")).need_human == "question"
    assert await hand.runtime.is_needed()

    monkeypatch.setattr("openfang.host.runtime.WAITING_TAB_LIFETIME", timedelta(0))
    assert not await hand.runtime.is_needed()


async def test_headless_applies_to_a_chats_next_task_which_returns_to_its_page(hand, browsers, site, monkeypatch):
    asked_for, open_tab = [], browsers.open_tab

    async def open_unseen(profile, options):
        asked_for.append(options.headless)
        return await open_tab(profile, options.model_copy(update={"headless": True, "display": ()}))

    monkeypatch.setattr(browsers, "open_tab", open_unseen)
    await hand.say(f"Open {site.add('/', '<title>News</title><h1>News</h1>')}")
    await hand.say("Take a screenshot")
    hand.set(headless=False)

    assert (await hand.say("Take a screenshot")).title == "News"
    assert asked_for == [True, False]
