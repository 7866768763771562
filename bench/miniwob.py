"""MiniWoB++ through the agent loop, scored by each page's own reward.

    uv pip install --no-deps --target DIR miniwob==1.1.0
    OPENFANG_MODEL=MODEL python -m bench.miniwob DIR/miniwob/html results.jsonl --count 40

Each episode is appended to the results file, and a second run skips what it holds. `--rerun TASK...` plays tasks again;
a task's first episode stays its first try. The payment gate is answered with yes, as nothing here costs money.
"""

import argparse
import asyncio
import contextlib
import functools
import json
import os
import random
import tempfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from openfang.core.actions import Evaluate, Navigate
from openfang.core.results import Usage
from openfang.core.tasks import TaskSpec
from openfang.host.config import Shell
from openfang.host.config.main_file import set_value
from openfang.system.home import Home
from openfang.web.toolkit import open_runtime
from tests.support.offline import OFFLINE_BROWSER

EPISODE_SECONDS = 1800
MAX_STEPS = 30
ENDED = "/ended"
# The scoreboard and the click trace are for people, and no part of a task.
START = """
    document.querySelectorAll("#reward-display, #click-canvas").forEach((el) => (el.style.display = "none"));
    const end = core.endEpisode;
    core.endEpisode = (...args) => { end(...args); new Image().src = "%s"; };
    core.startEpisode = () => {};
    core.EPISODE_MAX_TIME = %d;
    Math.seedrandom("%d");
    core.startEpisodeReal();
    while (!WOB_TASK_READY) await new Promise((resolve) => setTimeout(resolve, 50));
    const said = core.getUtterance();
    return said.utterance ?? said;
"""


@contextlib.contextmanager
def serving(html, on_ended):
    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if self.path != ENDED:
                return super().do_GET()
            on_ended()
            self.send_response(204)
            return self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=html)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


async def stop_tasks_after(ended, runtime):
    """An episode is over once the page has scored it, so the model gets no turn for a closing word."""
    await ended.wait()
    while True:  # a yes at the gate starts the task again
        for task_id in list(runtime.tasks.running):
            await runtime.tasks.cancel(task_id)
        await asyncio.sleep(0.01)


async def play(runtime, html, task, seed):
    services, ended = runtime.services, asyncio.Event()
    policy = services.config(Shell()).policy("task", ("127.0.0.1",))
    guarded_page = services.open_pages.open(f"chat:{task}", None, policy, lambda _: None)
    with serving(html, functools.partial(asyncio.get_running_loop().call_soon_threadsafe, ended.set)) as origin:
        await guarded_page.act(Navigate(url=f"{origin}/miniwob/{task}.html"))
        tab = await guarded_page.tab()
        goal = (await tab.perform(Evaluate(code=START % (ENDED, EPISODE_SECONDS * 1000, seed)), None)).result
        request = f"On the open page of {origin}: {goal}"  # a password is typed only on a site that the user named
        stopping = asyncio.create_task(stop_tasks_after(ended, runtime))
        spec = TaskSpec(request=request, chat=task, profile=None, max_steps=MAX_STEPS, use_memory=False)
        result, approvals = await (await runtime.tasks.start(spec)).wait(), 0
        while result.need_human == "payment" and result.status == "needs_human":
            result, approvals = (await runtime.approvals.approve(result.approval.id, "python")).result, approvals + 1
        stopping.cancel()
        reward = (await tab.perform(Evaluate(code="window.WOB_RAW_REWARD_GLOBAL ?? 0"), None)).result
    await services.open_pages.close(guarded_page.key)
    return {
        "task": task,
        "reward": reward,
        "ended_by": "page" if ended.is_set() else result.status,
        "steps": len(result.trace),  # without one that the episode's end cut short
        "approvals": approvals,
        "usage": result.usage.model_dump(),
    }


async def play_all(html, tasks, seed, results):
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        set_value(home, "default_model.timeout_seconds", str(EPISODE_SECONDS))
        async with open_runtime(home) as runtime:
            for task in tasks:
                episode = await play(runtime, html, task, seed)
                print(f"{task}: reward {episode['reward']}, ended by {episode['ended_by']}", flush=True)
                with results.open("a", encoding="utf-8") as file:
                    print(json.dumps(episode), file=file)


def read_episodes(results):
    return [json.loads(line) for line in results.read_text("utf-8").splitlines()] if results.exists() else []


def report(title, episodes):
    """Only the full reward is a success."""
    failed = [episode["task"] for episode in episodes if episode["reward"] < 1]
    usage = sum((Usage(**episode["usage"]) for episode in episodes), Usage())
    steps, approvals = (sum(episode[key] for episode in episodes) for key in ("steps", "approvals"))
    cost = "unknown" if usage.cost_usd is None else f"${usage.cost_usd:.4f}"
    print(f"{title}: {len(episodes) - len(failed)} of {len(episodes)}; failed: {', '.join(failed) or 'none'}")
    print(f"  {steps} steps, {usage.model_calls} model calls, {approvals} yeses at the payment gate")
    print(f"  {usage.input_tokens:,} tokens in, {usage.output_tokens:,} out, cost {cost}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("html", type=Path, help="the miniwob package's html folder")
    parser.add_argument("results", type=Path)
    parser.add_argument("--count", type=int, default=40, help="how many task types")
    parser.add_argument("--skip", type=int, default=0, metavar="N", help="leave out the first N of those")
    parser.add_argument("--seed", type=int, default=1, help="of the order and of each episode")
    parser.add_argument("--shard", type=int, nargs=2, default=(0, 1), metavar=("K", "N"), help="every Nth, from K")
    parser.add_argument("--rerun", nargs="+", default=[], metavar="TASK")
    args = parser.parse_args()
    order = sorted(page.stem for page in args.html.glob("miniwob/*.html"))
    if not order:
        parser.error(f"{args.html} has no miniwob/*.html")
    if unknown := set(args.rerun) - set(order):
        parser.error(f"no such task: {', '.join(sorted(unknown))}")
    if not os.environ.get("OPENFANG_MODEL"):
        parser.error("set OPENFANG_MODEL")
    os.environ.update(OFFLINE_BROWSER)

    random.Random(args.seed).shuffle(order)
    played = {episode["task"] for episode in read_episodes(args.results)}
    first, stride = args.shard
    if tasks := args.rerun or [task for task in order[args.skip + first : args.count : stride] if task not in played]:
        asyncio.run(play_all(args.html, tasks, args.seed, args.results))

    episodes = read_episodes(args.results)
    first_tries = {episode["task"]: episode for episode in reversed(episodes)}
    report("first try", list(first_tries.values()))
    if len(first_tries) < len(episodes):
        report("latest try", list({episode["task"]: episode for episode in episodes}.values()))


if __name__ == "__main__":
    main()
