import asyncio
import base64
import subprocess
import sys
import threading

import pytest

from tests.support.mcp import mcp_client
from tests.support.till import CHECKOUT, PAY, THANKS
from tests.support.waiting import eventually


async def test_a_task_and_the_browser_tools(cli, site):
    url = site.add("/", "<title>Notes</title><h1>Notes</h1><input aria-label=Note><p>Tea at four.</p>")
    progress, release = [], threading.Event()

    async def on_progress(_count, _total, message):
        progress.append(message)

    async with mcp_client(cli) as client:
        tools = {tool.name.removeprefix("browser_"): tool for tool in (await client.list_tools()).tools}
        assert tools.keys() == {
            "task",
            "task_result",
            "task_cancel",
            "navigate",
            "click",
            "type",
            "act",
            "read_page",
            "screenshot",
            "close",
        }
        assert tools["task"].input_schema["properties"]["max_steps"]["maximum"] == 100

        for words, name, arguments in (
            ("max_steps", "browser_task", {"task": "Read it", "max_steps": 101}),
            ("max_seconds", "browser_task", {"task": "Read it", "max_seconds": "soon"}),
            ("no argument 'secret_origin'", "browser_task", {"task": "Sign in", "secret_origin": site.url}),
            ("OPENFANG_SECRET_ORIGIN", "browser_task", {"task": "Sign in", "password_env": "HOME"}),
            ("not on a share", "browser_task", {"task": "Sign in", "cookie_file": r"\\host.invalid\share\c.txt"}),
            ("selector", "browser_click", {}),
            ("no tool", "memory_recall", {}),
        ):
            refused = await client.call_tool(name, arguments)
            assert refused.is_error and words in refused.content[0].text

        task = {"task": "Read the page", "url": url, "format": "markdown"}
        done = await client.call_tool("browser_task", task, progress_callback=on_progress)
        assert done.structured_content["ok"] and "Tea at four." in done.structured_content["page"]["content"]
        assert progress and done.content[-1].type == "image"
        again = await client.call_tool("browser_task_result", {"id": done.structured_content["id"]})
        assert again.structured_content["answer"] == done.structured_content["answer"]

        assert 'textbox "Note"' in (await client.call_tool("browser_navigate", {"url": url})).content[0].text
        assert "milk" in (await client.call_tool("browser_type", {"selector": "Note", "text": "milk"})).content[0].text
        picture = (await client.call_tool("browser_screenshot", {})).content[-1]
        assert picture.mime_type == "image/png" and base64.b64decode(picture.data).startswith(b"\x89PNG")

        slow = site.add("/slow", lambda _: release.wait(60) and "")
        call = asyncio.create_task(client.call_tool("browser_task", {"task": f"Open {slow}"}))
        await eventually(lambda: site.received("/slow", "GET"))
        call.cancel()
        await eventually(lambda: cli.client.get("/api/tasks", limit=1)[0]["status"] == "cancelled")
        release.set()
    assert not [page for page in cli.client.get("/api/browse/pages") if page["name"].startswith("mcp")]


@pytest.mark.parametrize("protocol", ["auto", "legacy"])
async def test_elicitation_asks_only_where_the_user_turned_it_on(cli, site, protocol):
    from mcp.types import ElicitResult

    url, _ = site.add("/", CHECKOUT + PAY), site.add("/x9", THANKS)
    asked, answers = [], [("cancel", None), ("accept", {"approve": False}), *[("accept", {"approve": True})] * 2]

    async def person(_context, question):
        asked.append(question.message)
        action, content = answers.pop(0)
        return ElicitResult(action=action, content=content)

    async def state_after(name, **arguments):
        return (await client.call_tool(name, arguments)).structured_content["approval"]["state"]

    cli.client.get("/api/status")
    config = cli.home.config_file
    before = config.read_text() if config.exists() else ""
    async with mcp_client(cli, elicitation_callback=person, mode=protocol) as client:
        await client.call_tool("browser_navigate", {"url": url})
        assert await state_after("browser_click", selector="Place order") == "pending" and not asked
        try:
            config.write_text(f'{before}\n[approvals]\nchannels = ["mcp"]\n')
            assert [await state_after("browser_click", selector="Place order") for _ in range(2)] == [
                "pending",
                "rejected",
            ]
            assert not site.received("/x9") and "$45.00" in asked[0]
            assert await state_after("browser_click", selector="Place order") == "confirmed"
            url = site.add("/next", CHECKOUT + PAY)
            assert await state_after("browser_task", task=f'Open {url} and click "Place order"') == "confirmed"
        finally:
            config.write_text(before)
    assert len(site.received("/x9")) == 2


def test_a_missing_extra_names_its_fix(cli):
    script = "import sys; sys.modules['mcp'] = None; from openfang.cli.main import main; sys.exit(main(['mcp']))"
    done = subprocess.run([sys.executable, "-c", script], env=cli.env, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "") and "[mcp]" in done.stderr
