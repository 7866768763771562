"""What was done, and what it cost."""

from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Query

from openfang.core.data import Json, now
from openfang.host.metrics import remembered_metrics
from openfang.host.store.events import COUNTERS
from openfang.server.runtime import TheRuntime

router = APIRouter(tags=["usage"])


@router.get("/api/usage")
async def usage(runtime: TheRuntime, days: Annotated[int, Query(ge=1, le=366)] = 14, hand: str | None = None) -> Json:
    """The counters over all time, and for each of the last UTC days, oldest first.

    With `hand`, they are that hand's alone, and the totals also hold the metrics that it remembers.
    """
    await runtime.services.bus.flush()
    dates = [now().date() - timedelta(days=back) for back in reversed(range(days))]
    daily = await runtime.store.events.daily(dates[0], hand)
    remembered = await remembered_metrics(runtime.services, hand) if hand else {}
    return {
        "totals": remembered | _figures(await runtime.store.events.totals(hand=hand)),
        "days": [{"day": day.isoformat(), **_figures(daily.get(day, dict.fromkeys(COUNTERS, 0)))} for day in dates],
    }


def _figures(counters: dict[str, int]) -> Json:
    figures: Json = dict(counters)
    ended = counters["tasks_completed"] + counters["tasks_failed"]
    figures["success_rate"] = counters["tasks_completed"] / ended if ended else None
    figures["cost_usd"] = figures.pop("cost_microusd") / 1e6
    return figures
