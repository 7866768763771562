"""Pairing a Telegram account. A signed-in dashboard cannot: it would hand its right to approve to another."""

from fastapi import APIRouter
from pydantic import Field

from openfang.core.data import Data, Json
from openfang.server.state import TheDaemon

router = APIRouter(prefix="/api/telegram", tags=["telegram"])


class Bot(Data, frozen=True):
    token: str = Field(repr=False, max_length=200)


@router.get("")
async def pairing(daemon: TheDaemon) -> Json:
    return daemon.telegram.status()


@router.post("/pair")
async def pair(daemon: TheDaemon, bot: Bot) -> Json:
    """Keeps the token in the vault, and gives the `code` that the user sends the bot after `/start`."""
    return await daemon.telegram.pair(bot.token)


@router.delete("")
async def unpair(daemon: TheDaemon) -> Json:
    await daemon.telegram.unpair()
    return {"ok": True}
