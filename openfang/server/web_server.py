"""uvicorn, as the daemon runs it on each of its ports."""

import contextlib

import uvicorn
from starlette.types import ASGIApp

MAX_HEADER_BYTES = 1_000_000  # a request carries its shell's environment


class WebServer(uvicorn.Server):
    def __init__(self, app: ASGIApp) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                log_config=None,
                access_log=False,
                lifespan="off",
                ws="none",
                proxy_headers=False,
                timeout_graceful_shutdown=3,
                h11_max_incomplete_event_size=MAX_HEADER_BYTES,
            )
        )

    def capture_signals(self) -> contextlib.nullcontext[None]:  # type: ignore[override]
        """The daemon handles them, so that it can close the browser first."""
        return contextlib.nullcontext()
