"""`openfang browse`: direct commands on named pages."""

from fastapi import APIRouter

from openfang.server.routes.browse import acting, pages, reading

router = APIRouter(prefix="/api/browse", tags=["browse"])
for _family in (reading, acting, pages):
    router.include_router(_family.router)
