"""Whether the daemon is there, and is this home's."""

from fastapi import APIRouter

from openfang import __version__
from openfang.client.proof import proof
from openfang.core.data import Json
from openfang.server.state import TheDaemon

router = APIRouter(tags=["daemon"])


@router.get("/api/health")
async def health(daemon: TheDaemon, challenge: str = "") -> Json:
    """With `challenge`, also proves that it knows the token, so that a client need not send it to a stranger."""
    return {"ok": True, "version": __version__} | (
        {"proof": proof(daemon.token, daemon.port, challenge)} if challenge else {}
    )
