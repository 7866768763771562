"""Choosing what to watch by pointing at a picture of the page."""

from fastapi import APIRouter
from pydantic import Field

from openfang.core.data import Data, Json
from openfang.core.schedules import Schedule
from openfang.server.runtime import TheRuntime
from openfang.server.state import CallersShell, TheDaemon
from openfang.web.skills.variant_prices import VariantOption
from openfang.web.watches.pointer import PointablePage, address_to_watch, look_at
from openfang.web.watches.pointing import Pointed
from openfang.web.workflows.library import Library

router = APIRouter(prefix="/api/pointing", tags=["pointing"])


class Looking(Data, frozen=True):
    url: str
    variant: list[VariantOption] = Field(default_factory=list, max_length=10)
    hand: str = "browser"


class NewWatch(Pointed, frozen=True):
    spec: str
    when: str = Field(min_length=1)
    hand: str = "browser"


@router.post("/look")
async def look(daemon: TheDaemon, shell: CallersShell, looking: Looking) -> PointablePage:
    """The page's picture, with what can be watched on it. A product's price is the first of `spots`."""
    config = daemon.services.config(shell, looking.hand)
    return await look_at(daemon.services, config, looking.url, looking.variant)


@router.post("/watch")
async def watch(runtime: TheRuntime, shell: CallersShell, new: NewWatch) -> Json:
    """A schedule whose steps are known already, so that none of its runs needs a model."""
    config = runtime.services.config(shell, new.hand)
    pointed = new.model_copy(update={"url": address_to_watch(new.url)})

    def save_steps(schedule: Schedule) -> None:
        Library(config.home).save(schedule.workflow, pointed.workflow.model_copy(update={"hand": schedule.hand}))

    return await runtime.services.schedules.create(config, new.spec, pointed.task, new.when, save_steps=save_steps)
