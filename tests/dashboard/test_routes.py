from pathlib import Path

import pytest

from openfang.client import Failed
from openfang.core import actions
from openfang.host import retention
from openfang.web import pictures
from tests.support.dashboard import say
from tests.support.till import fill


def test_a_hand_is_switched_and_set(client):
    assert [hand["id"] for hand in client.get("/api/hands")] == ["browser"]
    assert client.post("/api/hands/browser/deactivate")["switched_off"]
    assert client.post("/api/hands/browser/activate")["active"]

    def set_wait(value):
        return client.request("PUT", "/api/hands/browser/settings", {"default_wait": value})["settings"]["default_wait"]

    assert (set_wait(3), set_wait("")) == ("3", "auto")
    with pytest.raises(Failed, match="must be auto or 1 or 3"):
        set_wait("soon")
    with pytest.raises(Failed, match="There is no hand 'nope'"):
        client.get("/api/hands/nope")


def test_usage_and_events_tell_of_a_task(client, site):
    before = client.get("/api/usage", days=3)
    result = say(client, f"Open {site.add('/', '<h1>Hello</h1>')}", "usage")

    after = client.get("/api/usage", days=3)
    assert len(after["days"]) == 3
    assert after["totals"]["pages_visited"] - before["totals"]["pages_visited"] == 1
    kinds = [event["type"] for event in client.get(f"/api/tasks/{result['id']}/events")]
    assert [kind for kind in kinds if kind not in ("phase", "progress", "text")] == [
        "task_started",
        "page",
        "step",
        "result",
    ]
    with pytest.raises(Failed, match="There is no task"):
        client.get("/api/tasks/nope/events")


async def test_a_step_has_no_picture_once_a_password_was_typed(guarded_page, site, home):
    await guarded_page.act(actions.Navigate(url=site.add("/", "<label>Password <input type=password></label>")))
    assert Path(await pictures.take_picture(guarded_page, home)).read_bytes().startswith(b"\xff\xd8")
    assert guarded_page.screenshots == []

    await guarded_page.act(fill("Password", "correct horse"))

    assert await pictures.take_picture(guarded_page, home) is None


def test_only_the_newest_pictures_are_kept(home, monkeypatch):
    monkeypatch.setattr(retention, "KEPT_PICTURES", 2)
    home.pictures.mkdir(parents=True)
    for name in "312":
        (home.pictures / f"{name}.jpg").touch()

    retention.prune_pictures(home)

    assert sorted(path.stem for path in home.pictures.iterdir()) == ["2", "3"]
