import signal
import subprocess
import sys
import threading

import httpx
import pytest

from openfang.cli.line_chat import split_messages
from tests.support.site import Response
from tests.support.till import errand
from tests.support.waiting import eventually


def test_piped_text_is_one_task_until_a_rule_or_a_lone_answer():
    assert split_messages("open a\nand read it\nNo\n\n---\nopen b\nyes, the red one\n") == [
        "open a\nand read it",
        "No",
        "open b\nyes, the red one",
    ]


def test_the_example_session(cli, shop):
    cli("config", "set", "sites.amazon", shop.url)
    script = 'Search Amazon for "mechanical keyboards" under $100 and show me the top 3 with reviews.\r\n---\r\nAdd the first one to cart.\r\nno\r\n'
    done = cli("chat", "browser", "--session", "example", stdin=script.encode("utf-16"))
    assert done.returncode == 0, done.stdout
    position = 0
    for line in (
        "Browser Hand: Navigating to Amazon...",
        'Browser Hand: Searching for "mechanical keyboards"...',
        "## Top 3 Mechanical Keyboards Under $100",
        "Task completed. Pages visited: ",
        "**Purchase Approval Required**",
        "Do you want to proceed to checkout? (yes/no)",
        "Browser Hand: Understood.",
        "Session saved. You can resume this cart at: ",
    ):
        position = done.stdout.index(line, position)
    assert (len(shop.cart_lines), shop.orders) == (1, [])


def test_logins_conversation_counters_and_approvals_outlast_a_restart(fresh_cli, site):
    cli = fresh_cli
    site.add("/in", Response("<h1>In</h1>", headers={"Set-Cookie": "sid=7"}))
    messages = [f"Open {site.url}/in", errand(site, from_cart=True), "yes", "yes"]
    results = cli.json("chat", "browser", *(word for text in messages for word in ("-m", text)), code=3)
    assert [result.get("needHuman") for result in results] == [None, "payment", "payment", "payment"]
    assert (results[-1]["approval"]["total"], site.received("/x9")) == ("45.00", [])  # that last yes came too early
    before = httpx.get(f"{cli.url}/api/hands/browser/metrics", trust_env=False).json()

    cli("stop")
    assert [approval["id"] for approval in cli.json("approvals", "list")] == [results[-1]["approval"]["id"]]
    assert httpx.get(f"{cli.url}/api/hands/browser/metrics", trust_env=False).json() == before
    assert before["pages_visited"] == 3 and before["tasks_completed"] == 1

    paid, _ = cli.json("chat", "browser", "-m", "yes", "-m", f"Open {site.add('/again', '<h1>Hi</h1>')}")
    assert (paid["approval"]["state"], len(site.received("/x9"))) == ("confirmed", 1)
    assert "sid=7" in site.received("/again", "GET")[0].headers["cookie"]


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
async def test_ctrl_c_cancels_the_task(cli, site):
    release = threading.Event()
    url = site.add("/", lambda _: release.wait(60) and "late")
    command = cli.command("chat", "browser", "--session", "interrupt", "-m", f"Open {url}")
    with subprocess.Popen(command, env=cli.env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as chat:
        await eventually(lambda: site.requests)
        chat.send_signal(signal.SIGINT)
        output = chat.communicate(timeout=60)[0]
    release.set()
    assert chat.returncode == 1 and "Task ended (cancelled)" in output


def test_a_legacy_code_page_and_a_hostile_title_break_nothing(cli, site):
    url = site.add("/", "<title>é ¥ 😀</title><h1>é \x1b[31m😀</h1>")
    options = {"stdin": f"Read {url}", "env": {"PYTHONIOENCODING": "cp1252"}}
    assert cli.json("chat", "browser", "--session", "legacy", **options)[0]["title"] == "é ¥ 😀"
    done = cli("chat", "browser", "--session", "legacy", **options)
    assert done.returncode == 0 and "\x1b" not in done.stdout
