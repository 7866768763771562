"""What a hand remembers."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from openfang.core.data import Data, Json
from openfang.core.errors import NotFoundError
from openfang.host.config.hands import load_hand
from openfang.host.store.memory import USER, Fact
from openfang.host.tools.memory import remember, stored_key
from openfang.server.lists import MAX_LISTED, first
from openfang.server.runtime import TheRuntime


async def _hand_exists(runtime: TheRuntime, hand: str) -> None:
    load_hand(runtime.services.home, hand)


router = APIRouter(prefix="/api/memory/{hand}", tags=["memory"], dependencies=[Depends(_hand_exists)])


class FactBody(Data, frozen=True):
    value: str
    overwrite: bool = True


class Remembered(Fact, frozen=True):
    previous: str | None  # the value that the key had


@router.get("")
async def facts(
    runtime: TheRuntime,
    response: Response,
    hand: str,
    query: str = "",
    limit: Annotated[int | None, Query(ge=1, le=MAX_LISTED)] = None,
) -> list[Fact]:
    """All facts, newest first; or with `query`, the best matches."""
    memory = runtime.store.memory
    if not (limit := limit or (20 if query else None)):
        return await memory.recent(hand)
    found = await (memory.search(hand, query, limit + 1) if query else memory.recent(hand, limit=limit + 1))
    return first(limit, found, response)


@router.get("/{key:path}")
async def fact(runtime: TheRuntime, hand: str, key: str) -> Fact:
    if found := await runtime.store.memory.get(hand, key):
        return found
    raise _unknown(hand, key)


@router.put("/{key:path}")
async def set_fact(runtime: TheRuntime, hand: str, key: str, body: FactBody) -> Remembered:
    """Without `overwrite`, a key that is in use keeps its value."""
    known = await runtime.store.memory.get(hand, stored_key(key))
    kept = known if known and not body.overwrite else await remember(runtime.store, hand, key, body.value, USER)
    return Remembered(**kept.model_dump(), previous=known.value if known else None)


@router.delete("/{key:path}")
async def forget(runtime: TheRuntime, hand: str, key: str) -> Json:
    if await runtime.store.memory.delete(hand, key):
        return {"ok": True}
    raise _unknown(hand, key)


def _unknown(hand: str, key: str) -> NotFoundError:
    return NotFoundError(f"Nothing is remembered under {key!r}.", fix=f"See `openfang memory list {hand}`.")
