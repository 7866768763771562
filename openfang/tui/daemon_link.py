"""The chat's line to the daemon. The client blocks, so each call gets a thread that never holds up an exit."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from openfang.client import Client, Failed, Json

T = TypeVar("T")


async def in_thread(work: Callable[[], T]) -> T:
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)


class DaemonLink:
    def __init__(self, client: Client, on_event: Callable[[Json], object]) -> None:
        """`on_event` is called from another thread."""
        self.client = client
        self._on_event = on_event
        self._listening: tuple[str, Future[None]] | None = None

    async def request(self, method: str, path: str, body: object = None, **query: object) -> Any:
        return await in_thread(lambda: self.client.request(method, path, body, **query))

    async def send(self, path: str, body: Json) -> None:
        """What comes of a message arrives as events; this only waits for its end, or its error."""
        await in_thread(lambda: list(self.client.stream("POST", path, body)))

    async def listen(self, session: str) -> None:
        """Returns once no event of that chat can be missed. Starts the daemon again if it has stopped."""
        if not self._listening or self._listening[0] != session:
            self._listening = session, Future()
            threading.Thread(target=self._relay, args=(self._listening,), daemon=True).start()
        await asyncio.shield(asyncio.wrap_future(self._listening[1]))

    def _relay(self, mine: tuple[str, Future[None]]) -> None:
        session, ready = mine
        failure = Failed("The daemon stopped.")
        try:
            for event in self.client.stream("GET", "/api/events", session=f"chat:{session}"):
                if self._listening is not mine:
                    return
                if event["type"] == "listening":
                    ready.set_result(None)
                else:
                    self._on_event(event)
        except Failed as failed:
            failure = failed
        if self._listening is mine:
            self._listening = None
            self._on_event({"type": "disconnected"})
        if not ready.done():
            ready.set_exception(failure)
