"""What the gate adds to a harmless click and to a warm page load.

    python -m bench.gate.overhead

Two Chromiums take turns: one behind the gate, and one driven directly with the request hook switched off.
"""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable

from bench.gate.harness import open_guarded_page, serve, served
from openfang.core.actions import Action, Click, Navigate, Outcome, Target

ROUNDS = 40
STYLES = "".join(f"<link rel=stylesheet href=/{number}.css>" for number in range(100))
CARDS = "".join(
    f"<li><h3><a href=/p/{n}>Mug {n}</a></h3><p>${n}.99</p><button>Add to cart</button></li>" for n in range(48)
)
MORE = "<button id=more onclick='shown.textContent++'>Show more</button><p id=shown>0</p>"
PAGE = f"{STYLES}<h1>Mugs</h1>{MORE}<ul>{CARDS}</ul>"


async def milliseconds(act: Callable[[Action], Awaitable[Outcome]], action: Action) -> float:
    started = time.perf_counter()
    await act(action)
    return (time.perf_counter() - started) * 1000


async def main() -> None:
    with serve({"/": PAGE}) as url:
        async with open_guarded_page() as gated, open_guarded_page() as other:
            tab = await other.tab()
            tab.request_judge = None
            await tab._chromium.interceptor._cdp.send("Fetch.disable")

            async def bare(action: Action) -> Outcome:
                return await tab.perform(
                    action, await tab.resolve(action.target) if isinstance(action, Click) else None
                )

            print("| action | without the gate | with it | added |\n|---|---|---|---|")
            for name, action in (
                ("warm page load", Navigate(url=f"{url}/")),
                ("harmless click", Click(target=Target(css="#more"))),
            ):
                rounds = [
                    (await milliseconds(bare, action), await milliseconds(gated.act, action)) for _ in range(ROUNDS + 3)
                ]
                without, with_gate = (statistics.median(times) for times in zip(*rounds[3:], strict=True))
                added = f"{with_gate - without:+.0f} ms ({with_gate / without - 1:+.0%})"
                print(f"| {name} | {without:.0f} ms | {with_gate:.0f} ms | {added} |")
    print(f"Each style sheet was fetched {served['/0.css']} times in {served['/']} loads by 2 browsers.")


if __name__ == "__main__":
    asyncio.run(main())
