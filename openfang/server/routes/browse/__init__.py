"""`openfang browse`: direct commands on named pages."""

from fastapi import APIRouter

from openfang.server.routes.browse import acting, audit, pages, reading, tools

router = APIRouter(prefix="/api/browse", tags=["browse"])
for _family in (reading, acting, pages, audit, tools):
    router.include_router(_family.router)
