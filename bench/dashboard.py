"""The dashboard's load time with 1,000 and with 100,000 stored steps, and what a step's picture costs.

python -m bench.dashboard [--rounds N]
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from datetime import timedelta
from pathlib import Path

from openfang.core.actions import Navigate
from openfang.core.conversation import Conversation, Reply, Step
from openfang.core.data import now
from openfang.core.events import PageVisited, StepDone, TaskStarted, TaskStopped
from openfang.core.policy import Policy
from openfang.core.results import TaskResult, TraceStep
from openfang.core.tasks import Task, TaskSpec
from openfang.demo import DemoShop
from openfang.host.store import Store
from openfang.host.store.events import Logged
from openfang.host.store.tasks import steps
from openfang.host.vault.vault import Vault
from openfang.system.home import Home
from openfang.web.door.open_pages import OpenPages
from openfang.web.engine.browsers import Browsers
from openfang.web.pictures import take_picture
from tests.support.cli import Cli
from tests.support.dashboard import loaded, sign_in, viewers_browser
from tests.support.offline import OFFLINE_OPTIONS

SIZES = (1_000, 100_000)
STEPS_PER_TASK = 25
DAYS = 365
VIEWS = ("overview", "tasks", "tasks/task-0")


async def fill(home, step_count):
    """Finished tasks, spread over a year, each with its steps and events."""
    store, task_count = await Store.open(None, home), step_count // STEPS_PER_TASK
    url, numbers = "https://shop.example/item", range(STEPS_PER_TASK)
    call = {"phase": "interact", "tool": "browser_click", "arguments": {"selector": "e5"}, "url": url}
    trace = [TraceStep(step=number + 1, ok=True, ms=120, **call) for number in numbers]
    step = Step(reply=Reply(text="A step. " * 100)).model_dump(mode="json")
    for index in range(task_count):
        task_id, request, at = f"task-{index}", f"Chore {index}", now() - timedelta(days=DAYS * index / task_count)
        result = TaskResult(ok=True, id=task_id, status="done", answer="Done.", trace=trace)
        parts = {"spec": TaskSpec(request=request), "conversation": Conversation(request=request), "result": result}
        await store.tasks.add(Task(id=task_id, created_at=at, **parts), "bench")
        rows = [{"task_id": task_id, "number": number, "step": step} for number in numbers]
        store.database.transact(lambda db, rows=rows: db.execute(steps.insert(), rows), writing=True)
        during = [event for done in trace for event in (PageVisited(url=url, title="Item"), StepDone(step=done))]
        events = [TaskStarted(request=request, model="builtin", max_pages=50), *during, TaskStopped(result=result)]
        await store.events.append([Logged(task_id=task_id, at=at, event=event) for event in events])
    await store.close()


async def load_seconds(page, cli, view):
    await page.goto("about:blank")
    started = time.perf_counter()
    await page.goto(f"http://localhost:{cli.port}/hands/browser#/{view}")
    await loaded(page)
    seconds = time.perf_counter() - started
    assert await page.locator("main .row, main .step").count(), "the view shows no tasks"
    return seconds


async def compare_loads(folder, rounds):
    for size in SIZES:
        (folder / str(size)).mkdir()
        await fill(Home(folder / str(size) / "home"), size)
    with Cli(folder / str(SIZES[0])) as small, Cli(folder / str(SIZES[1])) as large:
        async with viewers_browser() as browser:
            page = await browser.new_page()
            for cli in (small, large):
                cli.env["OPENFANG_MODEL"] = "builtin"
                await sign_in(page, cli.client)
            print(f"| view | {SIZES[0]:,} steps | {SIZES[1]:,} steps | ratio |\n|---|---|---|---|")
            for view in VIEWS:
                pairs = [[await load_seconds(page, cli, view) for cli in (small, large)] for _ in range(rounds)]
                few, many = map(statistics.median, zip(*pairs, strict=True))
                print(f"| {view} | {few * 1000:.0f} ms | {many * 1000:.0f} ms | {many / few:.2f} |", flush=True)


async def time_pictures(home, rounds):
    store, browsers = await Store.open(None, home), Browsers(home)
    policy = Policy(browser=OFFLINE_OPTIONS)
    guarded_page = OpenPages(home, browsers, store, Vault(home)).open("bench", None, policy, lambda _: None)
    loads, pictures = [], []
    with DemoShop() as shop:
        for number in range(rounds):
            started = time.perf_counter()
            await guarded_page.act(Navigate(url=f"{shop.url}/search?q=keyboard&round={number}"))
            arrived = time.perf_counter()
            path = await take_picture(guarded_page, home)
            loads.append(arrived - started)
            pictures.append(time.perf_counter() - arrived)
    await browsers.close()
    await store.close()
    load, picture, size = statistics.median(loads), statistics.median(pictures), Path(path).stat().st_size
    print(f"\nA picture: {picture * 1000:.0f} ms and {size / 1000:.0f} kB. Opening its page: {load * 1000:.0f} ms.")


async def main(rounds):
    with tempfile.TemporaryDirectory() as folder:
        await compare_loads(Path(folder), rounds)
        await time_pictures(Home(Path(folder) / "pictures"), rounds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    asyncio.run(main(parser.parse_args().rounds))
