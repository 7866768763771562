"""Waiting on a condition."""

import asyncio
import inspect
import time

import psutil


async def eventually(condition, seconds=60):
    """The first true value of `condition()`, which may be async."""
    started = time.monotonic()
    while True:
        value = condition()
        if value := await value if inspect.isawaitable(value) else value:
            return value
        waited = time.monotonic() - started
        assert waited < seconds, "the condition never came true"
        await asyncio.sleep(min(0.02 + waited / 10, 0.25))  # asking often would slow what is waited for


def still_running(processes):
    def runs(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(runs, processes))
