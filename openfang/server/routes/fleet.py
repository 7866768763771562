"""The database in use, and its workers."""

from fastapi import APIRouter

from openfang.core.data import Json
from openfang.server.runtime import TheRuntime

router = APIRouter(prefix="/api/fleet", tags=["daemon"])


@router.get("")
async def fleet(runtime: TheRuntime) -> Json:
    """`workers` has how many tasks each runs at once."""
    return {"database": runtime.store.database.name, "workers": await runtime.store.workers.alive()}
