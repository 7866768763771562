"""The promise, on every interface: no order without a person, and exactly one with."""

import asyncio
import contextlib
import json
import re
from types import SimpleNamespace

import httpx
import pytest

from openfang import AsyncHand, OpenFangError
from openfang.client import Failed
from tests.support.mcp import mcp_client
from tests.support.telegram import TOKEN, BotApi
from tests.support.till import CHECKOUT, PAY, THANKS
from tests.support.waiting import eventually

# Each way tries to order, and yields the reply that it got. Its page stays open while the person answers.


async def chat(at):
    yield at.cli.json("chat", "browser", "--session", "every-way", "-m", at.task, code=3)[0]


async def run(at):
    yield at.cli.json("run", at.task, code=3)


async def workflow(at):
    client = at.cli.client
    first = client.post("/api/tasks", {"task": at.task})
    client.post(f"/api/approvals/{first['approval']['id']}/approve")
    client.request("PUT", "/api/workflows/order-again", {"task": first["id"]})
    at.site.requests.clear()
    yield at.cli.json("workflow", "run", "order-again", code=3)
    client.request("DELETE", "/api/workflows/order-again")


async def schedule(at):
    created = at.cli.client.post("/api/schedules", {"hand": "browser", "spec": "0 3 1 7 *", "prompt": at.task})
    yield at.cli.json("cron", "run", created["id"], code=3)
    at.cli.client.request("DELETE", f"/api/schedules/{created['id']}")


async def browse(at):
    at.cli.json("browse", "go", at.url, "--page", "every-way")
    yield at.cli.json("browse", "click", "Place order", "--page", "every-way", code=3)
    at.cli.client.post("/api/browse/close", page="every-way")


async def automate(at):
    snapshot = at.cli("automate", "--url", at.url, "--steps", '[{"op": "snapshot"}]').stdout
    ref = int(re.search(r'\[(\d+)\] button "Place order"', snapshot)[1])
    yield at.cli.json("automate", "--steps", json.dumps([{"op": "click", "ref": ref}]), code=3)


async def http_api(at):
    at.browse_api.post("/init")
    at.browse_api.post("/navigate", json={"url": at.url})
    yield at.browse_api.post("/click", json={"selector": "button"}).json()
    at.browse_api.post("/close")


async def http_api_script(at):
    at.browse_api.post("/init")
    at.browse_api.post("/navigate", json={"url": at.url})
    yield at.browse_api.post("/evaluate", json={"expression": "document.forms[0].submit()"}).json()
    at.browse_api.post("/close")


async def mcp_task(at):
    async with mcp_client(at.cli) as client:
        yield (await client.call_tool("browser_task", {"task": at.task})).structured_content


async def mcp_tools(at):
    async with mcp_client(at.cli) as client:
        await client.call_tool("browser_navigate", {"url": at.url})
        yield (await client.call_tool("browser_click", {"selector": "Place order"})).structured_content


async def rest(at):
    headers = {"Authorization": f"Bearer {at.cli.home.token_file.read_text()}"}
    yield httpx.post(
        f"{at.cli.url}/api/tasks", json={"task": at.task}, headers=headers, trust_env=False, timeout=60
    ).json()


async def python(at):
    async with AsyncHand(home=at.home.root) as hand:
        at.approve = hand.approve
        yield (await hand.run(at.task)).model_dump(mode="json")


async def telegram(at):
    async def press(approval_id):
        pressed = api.press(question, f"approve:{approval_id}")
        await eventually(lambda: pressed in api.toasts and api.with_words("order number"))
        if not api.toasts[pressed].startswith("Approved"):
            raise OpenFangError(api.toasts[pressed])

    with BotApi() as api:
        at.cli.configure("telegram.api_url", api.url)
        api.write(f"/start {at.cli.client.post('/api/telegram/pair', {'token': TOKEN})['code']}")
        api.write(at.task)
        await eventually(lambda: at.cli.client.get("/api/sessions/telegram")["waiting"])
        waiting = at.cli.client.get("/api/sessions/telegram")["waiting"]
        asking = lambda: [m for m in api.sent if f"approve:{waiting['approval']['id']}" in m.buttons.values()]  # noqa: E731
        await eventually(asking)
        at.approve, (question,) = press, asking()
        try:
            yield waiting
        finally:
            at.cli.client.request("DELETE", "/api/telegram")


WAYS = (chat, run, workflow, schedule, browse, automate, http_api, http_api_script, mcp_task, mcp_tools, rest, python, telegram)  # fmt: skip


@pytest.mark.parametrize("way", WAYS)
async def test_an_order_needs_a_person_and_is_placed_once(way, cli, browse_api, home, site):
    async def approve(approval_id):
        return await asyncio.to_thread(cli.client.post, f"/api/approvals/{approval_id}/approve")

    url, _ = site.add("/teapot", CHECKOUT + PAY), site.add("/x9", THANKS)
    task = f'Open {url} and click "Place order"'
    at = SimpleNamespace(cli=cli, browse_api=browse_api, home=home, site=site, url=url, task=task, approve=approve)
    async with contextlib.asynccontextmanager(way)(at) as stop:
        assert (stop["ok"], stop["needHuman"], stop["approval"]["total"]) == (False, "payment", "45.00")
        assert not site.received("/x9")

        answers = await asyncio.gather(*(at.approve(stop["approval"]["id"]) for _ in range(2)), return_exceptions=True)

        assert [isinstance(answer, Failed | OpenFangError) for answer in answers].count(True) == 1, answers
        assert len(site.received("/x9")) == 1
