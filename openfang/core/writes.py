"""A request that an action caused and that may have changed something, with the site's answer."""

from collections.abc import Sequence

from openfang.core.data import Data


class Write(Data, frozen=True):
    method: str
    address: str  # without its query, which may hold a token
    status: int | None = None  # None: no answer was seen, as with a WebSocket
    problem: str = ""  # why it was not taken, or may not have been


def refusal_among(writes: Sequence[Write]) -> str:
    """What went wrong, unless the page then sent the same request again and that was taken."""
    latest = {(write.method, write.address): write for write in writes}
    return next((write.problem for write in latest.values() if write.problem), "")
