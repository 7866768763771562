"""Tasks that outlast a call, and clients that show a model only one form of a result."""

import contextlib
import threading

import pytest

from tests.support.mcp import mcp_client
from tests.support.till import CHECKOUT, PAY, THANKS, errand
from tests.support.waiting import eventually

NO_WAIT = {"OPENFANG_MCP_WAIT_SECONDS": "0"}


@pytest.fixture
def release():
    yield (release := threading.Event())
    release.set()


@pytest.fixture
def slow(site, release):
    """The arguments of a task that ends only on `release`."""
    return {"task": f"Read {site.add('/slow', lambda _: release.wait(60) and '<p>Tea at four.</p>')}"}


def advice(result):
    """Which both forms must give."""
    assert result.structured_content["next"] in [block.text for block in result.content if block.type == "text"]
    return result.structured_content["next"]


async def ended(client, **arguments):
    async def result():
        reply = await client.call_tool("browser_task_result", arguments)
        return reply.structured_content["status"] != "running" and reply

    return await eventually(result)


async def test_a_long_task_comes_back_running_and_another_server_picks_it_up(cli, site, slow, release):
    async with mcp_client(cli, NO_WAIT) as client:
        first, again = [await client.call_tool("browser_task", slow) for _ in range(2)]
        task_id = first.structured_content["id"]
        assert not first.is_error and task_id in advice(first) and again.structured_content["id"] == task_id

        other = (await client.call_tool("browser_task", slow | {"throwaway": True})).structured_content["id"]
        cancelled = await client.call_tool("browser_task_cancel", {"id": other})
        assert not cancelled.is_error and cancelled.structured_content["status"] == "cancelled"

    async with mcp_client(cli) as client:
        release.set()
        done = await client.call_tool("browser_task_result", {"id": task_id})
        assert "Tea at four." in done.structured_content["answer"] and done.content[-1].type == "image"

        stop = await client.call_tool("browser_task", {"task": errand(site)})
        assert "NEEDS HUMAN" in advice(stop) and "do not repeat" in advice(stop)
        await client.call_tool("browser_task_cancel", {"id": stop.structured_content["id"]})
        await client.call_tool("browser_navigate", {"url": f"{site.url}/checkout"})
        stop = await client.call_tool("browser_click", {"selector": "Place order"})
        assert "NEEDS HUMAN" in advice(stop) and "do not repeat" in advice(stop)
        cli.client.post(f"/api/approvals/{stop.structured_content['approval']['id']}/reject")


@pytest.mark.parametrize("protocol", ["auto", "legacy"])
async def test_a_client_that_gives_up_does_not_end_the_task(cli, site, slow, release, protocol):
    from mcp.shared.exceptions import MCPError

    async with mcp_client(cli, mode=protocol) as client:
        await client.list_tools()
        with pytest.raises(MCPError, match="imed out"):
            await client.call_tool("browser_task", slow, read_timeout_seconds=1)
        await eventually(lambda: site.received("/slow", "GET"))
        release.set()
        assert "Tea at four." in (await ended(client)).structured_content["answer"]
    assert len(site.received("/slow", "GET")) == 1


async def test_a_yes_whose_payment_outlasts_the_call_is_not_asked_for_again(cli, site, release):
    from mcp.types import ElicitResult

    asked, request = [], f'Open {site.add("/next", CHECKOUT + PAY)} and click "Place order"'
    site.add("/x9", lambda _: release.wait(60) and THANKS)

    async def person(_context, question):
        asked.append(question)
        return ElicitResult(action="accept", content={"approve": True})

    with contextlib.ExitStack() as undo:
        config = cli.home.config_file
        undo.callback(config.write_text, config.read_text() if config.exists() else "")
        cli.configure("approvals.channels", "mcp")
        async with mcp_client(cli, NO_WAIT, elicitation_callback=person) as client:
            await client.call_tool("browser_task", {"task": request})

            async def is_paying():
                assert (await client.call_tool("browser_task_result", {})).structured_content["status"] == "running"
                return site.received("/x9")

            await eventually(is_paying)
            release.set()
            assert (await ended(client)).structured_content["approval"]["state"] == "confirmed"
    assert len(asked) == len(site.received("/x9")) == 1
