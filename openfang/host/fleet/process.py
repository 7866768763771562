"""A worker's process: its own folder, its lease, and its end."""

import asyncio
import contextlib
import itertools
import logging
import os
import signal
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from filelock import FileLock, Timeout

from openfang.core.data import new_id
from openfang.core.tasks import WORKER_PREFIX
from openfang.host.config.main_file import read_main_file
from openfang.host.fleet.queue import Queue
from openfang.host.fleet.shared import fleet_cipher
from openfang.host.fleet.worker import Worker
from openfang.host.retention import prune_screenshots
from openfang.host.runtime import FORGET_SECONDS, Runtime, every
from openfang.host.store.fleet import LeaseLost
from openfang.system.home import Home
from openfang.system.processes import end_now

NOTE_SECONDS = 0.5

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class WorkerHome(Home):
    """Settings, vault and profiles are copies of its own. What tasks write goes to the machine's home."""

    machine: Home

    @property
    def workspace(self) -> Path:
        return self.machine.workspace

    @property
    def workflows(self) -> Path:
        return self.machine.workflows

    @property
    def pictures(self) -> Path:
        return self.machine.pictures


async def work(machine: Home, slots: int, open_runtime: Callable[[Home], AbstractAsyncContextManager[Runtime]]) -> None:
    """Take tasks until SIGINT or SIGTERM, after which the tasks under way finish. A second signal ends it at once.

    Ending at once skips the clean-up, which would tell the queue that its jobs are finished.
    """
    name = f"{WORKER_PREFIX}{socket.gethostname()[:64]}/{os.getpid()}/{new_id()[:4]}"
    lease = timedelta(seconds=read_main_file(machine).workers.lease_seconds)
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def on_signal(*_: object) -> None:
        if stop.is_set():
            end_now("Stopped at once; other workers take up its tasks.")
        loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, on_signal)
    with _own_home(machine) as home:
        async with open_runtime(home) as runtime, Queue.open(runtime.store) as queue:
            runtime.tasks.owner, workers = name, runtime.store.workers
            worker = Worker(runtime, await fleet_cipher(machine, runtime.store))

            async def renew_lease() -> None:
                try:
                    await workers.renew(name, lease, list(worker.busy_with))
                    await queue.sweep(lease)
                except LeaseLost as lost:
                    end_now(str(lost))

            async def forget_screenshots() -> None:
                await prune_screenshots(machine, runtime.store, read_main_file(machine).retention)

            await workers.join(name, slots, lease)
            chores = [
                asyncio.create_task(every(lease.total_seconds() / 6, renew_lease)),
                asyncio.create_task(every(NOTE_SECONDS, worker.read_notes)),
                asyncio.create_task(every(FORGET_SECONDS, forget_screenshots)),
                asyncio.create_task(_end_after_a_freeze(lease.total_seconds())),
            ]
            log.info("%s takes %d tasks at a time from %s", name, slots, runtime.store.database.name)
            await queue.work(name, slots, lease, worker.carry_out, stop)
            for chore in chores:
                chore.cancel()
            await runtime.services.toolkit.release_all()
            await runtime.services.bus.flush()
            await workers.leave(name)


@contextlib.contextmanager
def _own_home(machine: Home) -> Iterator[Home]:
    """Take the first folder that no other worker has, so that a dead one's is used again."""
    for number in itertools.count(1):
        root = machine.data / "workers" / str(number)
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            held = FileLock(root / "lock").acquire(blocking=False)
        except Timeout:
            continue
        with held:
            yield WorkerHome(root, machine)
        return


async def _end_after_a_freeze(lease_seconds: float) -> None:
    """End a process that stood still past its lease. It might click on before the database refuses it."""
    while True:
        before = time.monotonic()
        await asyncio.sleep(NOTE_SECONDS)
        if time.monotonic() - before > lease_seconds:
            end_now("This worker was frozen for longer than its lease, and others have taken its tasks.")
