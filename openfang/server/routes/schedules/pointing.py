"""Choosing what to watch by pointing at a picture of the page."""

from fastapi import APIRouter

router = APIRouter(prefix="/api/pointing", tags=["pointing"])
