"""Importing large libraries sooner. Light enough for the CLI to import."""

import contextlib
import gc
from collections.abc import Iterator


@contextlib.contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the garbage collector during imports, which make no garbage and lose up to a sixth of their time to it.

    What they made lasts, so it is kept out of later collections too: the first would take half a second.
    """
    if was_running := gc.isenabled():  # else it is the caller's, or another thread's, to resume
        gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.freeze()
            gc.enable()
