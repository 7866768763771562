"""Products with their shops, and watched values, for charts."""

from fastapi import APIRouter

router = APIRouter(prefix="/api/prices", tags=["prices"])
