"""A public name is judged by the address that it stands for. Here each stands for the test's own site."""

import pytest

from openfang.core.actions import Evaluate, Navigate
from openfang.core.errors import ActionError
from openfang.core.policy import Policy
from openfang.web.engine import resolver
from tests.support.offline import LOOPBACK_ONLY
from tests.support.site import Response


@pytest.fixture
def task(open_pages, browser_options):
    options = browser_options.model_copy(update={"args": (LOOPBACK_ONLY.replace("=", "=MAP *.example 127.0.0.1, "),)})
    policy = Policy(actor="task", browser=options, named_hosts=("named.example",))
    return open_pages.open("task:names", None, policy, lambda _: None)


async def test_after_the_internet_no_request_goes_to_a_name_with_a_private_address(task, site):
    named, hidden = (f"http://{name}.example:{site.server_port}" for name in ("named", "hidden"))
    site.add("/", "<p>Hello</p>")
    site.add("/hop", Response(status=302, headers={"Location": f"{hidden}/admin"}))
    task.note_internet()

    for url in (f"{hidden}/admin", f"{named}/hop"):
        with pytest.raises(ActionError, match=r"hidden\.example leads to a private address"):
            await task.act(Navigate(url=url))
    await task.act(Navigate(url=named))
    script = f"fetch('{hidden}/admin', {{mode: 'no-cors'}}).then(() => 'sent', () => 'stopped')"

    assert (await task.act(Evaluate(code=script))).result == "stopped"
    assert site.received("/", "GET") and not site.received("/admin", "GET")


async def test_a_private_site_may_lead_to_another_but_not_to_the_daemon(task, site):
    site.add("/", "<p>Hello</p>")
    for name in ("named", "sign-in"):
        await task.act(Navigate(url=f"http://{name}.example:{site.server_port}/"))
    task.policy = task.policy.model_copy(update={"own_ports": (site.server_port,)})

    with pytest.raises(ActionError, match="own control port"):
        await task.act(Navigate(url=f"http://named.example:{site.server_port}/again"))
    assert len(site.received("/", "GET")) == 2 and not site.received("/again", "GET")


async def test_a_name_is_looked_up_once_for_many_requests(monkeypatch):
    asked = []

    async def look_up(host):
        asked.append(host)
        return ("10.0.0.7",)

    monkeypatch.setattr(resolver, "look_up", look_up)
    names = resolver.Resolver()
    assert [await names.addresses_of("shop.example") for _ in range(2)] == [("10.0.0.7",)] * 2
    assert await resolver.Resolver([LOOPBACK_ONLY]).addresses_of("shop.example") == ()
    assert asked == ["shop.example"]
