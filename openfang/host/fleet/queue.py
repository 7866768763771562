"""Procrastinate, on a thread of its own: on Windows, psycopg and Playwright need different event loops."""

import asyncio
import contextlib
import logging
import threading
from collections.abc import AsyncIterator, Callable, Coroutine
from datetime import timedelta
from typing import Any, TypeVar

import procrastinate
import psycopg
from procrastinate.exceptions import ConnectorException

from openfang.core.tasks import WORKER_PREFIX
from openfang.host.store import Store
from openfang.host.store.database import POSTGRESQL_OPTIONS, StoreError

ANY_WORKER = "openfang"
POLL_SECONDS = 1
_JOB = "openfang.order"
_SCHEMA_LOCK, _SWEEP_LOCK = 0x0F_A6_03, 0x0F_A6_04

log = logging.getLogger(__name__)

T = TypeVar("T")
Handler = Callable[[str, str, int], Coroutine[Any, Any, None]]  # task id, sealed order, earlier attempts


class Queue:
    def __init__(self, store: Store, loop: asyncio.AbstractEventLoop) -> None:
        self._store = store
        self._loop = loop
        address = store.database.url.set(drivername="postgresql").render_as_string(hide_password=False)
        self._connector = procrastinate.PsycopgConnector(
            conninfo=address, kwargs=POSTGRESQL_OPTIONS, min_size=1, max_size=4
        )
        self._app = procrastinate.App(connector=self._connector)

    @classmethod
    @contextlib.asynccontextmanager
    async def open(cls, store: Store) -> AsyncIterator["Queue"]:
        loop = asyncio.SelectorEventLoop()
        threading.Thread(target=loop.run_forever, name="queue", daemon=True).start()
        queue = cls(store, loop)
        try:
            await queue._call(queue._set_up())
            yield queue
        finally:
            await queue._call(queue._app.close_async())
            loop.call_soon_threadsafe(loop.stop)

    async def put(self, task_id: str, order: str, *, lock: str, worker: str | None, urgent: bool) -> None:
        """Jobs with the same lock run one at a time. None is ever delayed, since that would hold up the others."""
        job = self._app.configure_task(_JOB, lock=lock, queue=worker or ANY_WORKER, priority=int(urgent))
        await self._call(job.defer_async(task_id=task_id, order=order))

    async def work(self, name: str, slots: int, lease: timedelta, handler: Handler, stop: asyncio.Event) -> None:
        """Runs `handler` on the caller's loop for each job. Once `stop` is set, those under way finish."""
        callers_loop = asyncio.get_running_loop()

        @self._app.task(name=_JOB, pass_context=True)
        async def run(context: procrastinate.JobContext, task_id: str, order: str) -> None:
            await _on(callers_loop, handler(task_id, order, context.job.attempts))

        async def until_stopped() -> None:
            stopped = asyncio.create_task(_on(callers_loop, stop.wait()))
            while not stopped.done():  # Procrastinate's worker ends when it loses the database
                working = asyncio.create_task(
                    self._app.run_worker_async(
                        queues=[ANY_WORKER, name],
                        concurrency=slots,
                        fetch_job_polling_interval=POLL_SECONDS,
                        update_heartbeat_interval=lease.total_seconds() / 4,
                        stalled_worker_timeout=lease.total_seconds(),
                        delete_jobs="always",
                        install_signal_handlers=False,
                    )
                )
                await asyncio.wait([working, stopped], return_when=asyncio.FIRST_COMPLETED)
                if not stopped.done():
                    log.warning("connecting to the queue again: %s", working.exception() or "its heartbeat failed")
                working.cancel()
                await asyncio.gather(working, return_exceptions=True)
                await asyncio.wait([stopped], timeout=POLL_SECONDS)

        await self._call(until_stopped())

    async def sweep(self, lease: timedelta) -> None:
        """Gives the jobs of dead workers to the others."""
        await self._call(self._requeue(await self._store.workers.expire(lease), lease))

    async def clear(self) -> list[tuple[str, int]]:
        """Take back the waiting orders if there is no worker at all, and return each with its earlier attempts."""
        rows = await self._call(
            self._connector.execute_query_all_async(
                "DELETE FROM procrastinate_jobs WHERE status = 'todo' AND task_name = %(job)s"
                " AND NOT EXISTS (SELECT 1 FROM workers) RETURNING args, attempts",
                job=_JOB,
            )
        )
        return [(row["args"]["order"], row["attempts"]) for row in rows]

    async def task_ids(self) -> set[str]:
        """Return the tasks whose jobs wait or run."""
        query = "SELECT args ->> 'task_id' AS id FROM procrastinate_jobs WHERE status IN ('todo', 'doing')"
        return {row["id"] for row in await self._call(self._connector.execute_query_all_async(query))}

    async def _requeue(self, alive: dict[str, list[str]], lease: timedelta) -> None:
        async with self._connector.pool.connection() as db:
            if await (await db.execute("SELECT pg_try_advisory_xact_lock(%s)", [_SWEEP_LOCK])).fetchone() != (True,):
                return
            for job in await self._app.job_manager.get_stalled_jobs(seconds_since_heartbeat=lease.total_seconds()):
                # A worker that has missed only the queue's heartbeat is not fenced, so it keeps its job.
                if not any(job.task_kwargs["task_id"] in task_ids for task_ids in alive.values()):
                    await self._app.job_manager.retry_job(job, queue=ANY_WORKER)
            await db.execute(
                "UPDATE procrastinate_jobs SET queue_name = %s"
                " WHERE status = 'todo' AND starts_with(queue_name, %s) AND queue_name <> ALL(%s)",
                [ANY_WORKER, WORKER_PREFIX, list(alive)],
            )

    async def _set_up(self) -> None:
        await self._app.open_async()
        async with self._connector.pool.connection() as db:
            await db.execute("SELECT pg_advisory_xact_lock(%s)", [_SCHEMA_LOCK])
            if not await self._app.check_connection_async():  # this asks whether its tables exist
                await self._app.schema_manager.apply_schema_async()

    async def _call(self, work: Coroutine[Any, Any, T]) -> T:
        try:
            return await _on(self._loop, work)
        except (ConnectorException, psycopg.Error) as error:
            cause = str(error.__cause__ or error).partition("\n")[0]
            raise StoreError(f"The queue in {self._store.database.name} cannot be used: {cause}.") from error


async def _on(loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, T]) -> T:
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, loop))
