"""Schedules, how a watch is chosen, and what they find: notices, prices and values."""

from fastapi import APIRouter

from openfang.server.routes.schedules import book, inbox, pointing, prices

router = APIRouter()
for _part in (book, inbox, pointing, prices):
    router.include_router(_part.router)
