"""The one event stream: every event goes to its listeners at once, and to the database in batches."""

import asyncio
import contextlib
import logging
from collections.abc import Iterator
from dataclasses import dataclass, field

from openfang.core.data import Json, now
from openfang.core.events import Emit, Event, TextDelta
from openfang.host.store import Store
from openfang.host.store.database import StoreError
from openfang.host.store.events import Logged

MAX_BACKLOG = 10_000
BATCH_SECONDS = 0.25

log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Listener:
    only: Json
    queue: asyncio.Queue[Json] = field(default_factory=lambda: asyncio.Queue(MAX_BACKLOG))


class EventBus:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._listeners: set[_Listener] = set()
        self.tap: Emit | None = None  # gets every event as it is
        self._unwritten: list[Logged] = []
        self._has_unwritten = asyncio.Event()
        self._writing = asyncio.Lock()

    @property
    def has_listeners(self) -> bool:
        return bool(self._listeners)

    def emitter(self, page_key: str, task_id: str | None = None) -> Emit:
        def emit(event: Event) -> None:
            logged = Logged(task_id=task_id, at=now(), event=event)
            if not isinstance(event, TextDelta):
                self._unwritten.append(logged)
                self._has_unwritten.set()
            if self.tap:
                self.tap(event)
            self.relay(logged, page_key)

        return emit

    def relay(self, logged: Logged, page_key: str) -> None:
        """To the listeners alone."""
        if self._listeners:
            self._send(as_message(logged) | {"session": page_key})

    @contextlib.contextmanager
    def listen(self, **only: str) -> Iterator[asyncio.Queue[Json]]:
        """A queue of events as JSON; narrow it by `task_id` or `session`."""
        listener = _Listener(only)
        self._listeners.add(listener)
        try:
            yield listener.queue
        finally:
            self._listeners.remove(listener)

    async def flush(self) -> None:
        async with self._writing:
            batch, self._unwritten = self._unwritten, []
            try:
                if batch:
                    await self._store.events.append(batch)
            except StoreError as error:
                log.error("events wait to be stored: %s", error)
                self._unwritten = (batch + self._unwritten)[-MAX_BACKLOG:]

    async def keep_flushing(self) -> None:
        while await self._has_unwritten.wait():
            await asyncio.sleep(BATCH_SECONDS)
            self._has_unwritten.clear()
            await self.flush()

    def _send(self, message: Json) -> None:
        for listener in self._listeners:
            if listener.only.items() <= message.items():
                if listener.queue.full():  # a viewer that stopped reading loses the oldest
                    listener.queue.get_nowait()
                listener.queue.put_nowait(message)


def as_message(logged: Logged) -> Json:
    return logged.event.model_dump(mode="json") | {"task_id": logged.task_id, "at": logged.at.isoformat()}
