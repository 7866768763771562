"""The zone in which times are read and shown."""

from fastapi import APIRouter

from openfang.core.data import Data, Json
from openfang.host.config.main_file import set_value
from openfang.server.runtime import TheRuntime
from openfang.server.state import CallersShell

router = APIRouter(prefix="/api/timezone", tags=["daemon"])


class TimezoneBody(Data, frozen=True):
    timezone: str


@router.get("")
def zone(runtime: TheRuntime, shell: CallersShell) -> Json:
    """`is_set` is false while config.toml names none, and the machine's is used."""
    config = runtime.services.config(shell)
    return {"timezone": str(config.timezone), "is_set": bool(config.file.timezone)}


@router.put("")
def change_zone(runtime: TheRuntime, shell: CallersShell, choice: TimezoneBody) -> Json:
    """Sets `timezone` in config.toml; an empty one removes it. A schedule keeps the zone that it was made in."""
    set_value(runtime.services.home, "timezone", choice.timezone)
    return zone(runtime, shell)
