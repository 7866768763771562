"""Why a call was cancelled: only the reason tells a client that gave up waiting from a person who pressed Stop."""

import re
import threading
from typing import Any

from mcp.server.context import CallNext, HandlerResult, ServerRequestContext

_REASON_SECONDS = 1  # the SDK cancels the call first, and passes the notification on after that
_TIMEOUT = re.compile(r"timed?[ _-]?out|deadline", re.IGNORECASE)


class Cancellations:
    """A middleware of the SDK."""

    def __init__(self) -> None:
        self._reasons: dict[str, str] = {}  # by request
        self._heard = threading.Condition()

    async def __call__(self, ctx: ServerRequestContext[Any, Any], call_next: CallNext) -> HandlerResult:
        if ctx.method == "notifications/cancelled" and ctx.params:
            with self._heard:
                self._reasons[str(ctx.params.get("requestId"))] = str(ctx.params.get("reason"))
                self._heard.notify_all()
        return await call_next(ctx)

    def was_timeout(self, request_id: str) -> bool:
        """Blocks for a moment."""
        with self._heard:
            self._heard.wait_for(lambda: request_id in self._reasons, _REASON_SECONDS)
            return bool(_TIMEOUT.search(self._reasons.pop(request_id, "")))
