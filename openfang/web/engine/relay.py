"""Stands between Playwright and the user's Chrome, and shows Playwright only the tabs that we opened.

Left to itself Playwright takes over every tab: it dismisses their dialogs, and waits for ever on a frozen one.
"""

import asyncio
import contextlib
import itertools
import json
import secrets

from websockets.asyncio.client import ClientConnection
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from openfang.core.data import Json

_FIRST_OWN_ID = 2**30  # of the relay's own commands, far above Playwright's


class Relay:
    url: str
    _server: Server

    def __init__(self, chrome: ClientConnection) -> None:
        self._chrome = chrome
        self._path = f"/{secrets.token_hex(16)}"
        self._ids = itertools.count(_FIRST_OWN_ID)
        self._own_targets: set[str] = set()
        self._creating: set[int] = set()  # the ids of unanswered Target.createTarget commands
        self._undecided: list[Json] = []  # tabs announced meanwhile: one of them is the answer

    async def start(self) -> None:
        self._server = await serve(self._serve, "127.0.0.1", 0, max_size=None, compression=None, ping_interval=None)
        self.url = f"ws://127.0.0.1:{next(iter(self._server.sockets)).getsockname()[1]}{self._path}"

    async def close(self) -> None:
        await self._chrome.close()
        self._server.close()
        await self._server.wait_closed()

    async def _serve(self, playwright: ServerConnection) -> None:
        if playwright.request and playwright.request.path == self._path:
            await asyncio.gather(self._carry_commands(playwright), self._carry_answers(playwright))

    async def _carry_commands(self, playwright: ServerConnection) -> None:
        with contextlib.suppress(ConnectionClosed):
            async for text in playwright:
                command = json.loads(text)
                if command["method"] == "Target.createTarget":
                    self._creating.add(command["id"])
                    command["params"]["background"] = True  # the user stays on the tab that they are using
                await self._chrome.send(json.dumps(command))
        await self._chrome.close()

    async def _carry_answers(self, playwright: ServerConnection) -> None:
        with contextlib.suppress(ConnectionClosed):
            async for text in self._chrome:
                message = json.loads(text)
                if "sessionId" in message and message.get("id", 0) < _FIRST_OWN_ID:
                    await playwright.send(text)
                    continue
                for shown in await self._messages_for_playwright(message):
                    await playwright.send(json.dumps(shown))
        await playwright.close()

    async def _messages_for_playwright(self, message: Json) -> list[Json]:
        """Return what Playwright gets to hear, now that Chrome has said this."""
        if message.get("id", 0) >= _FIRST_OWN_ID:
            return []
        if message.get("method") == "Target.attachedToTarget":
            self._undecided.append(message)
            return await self._decide()
        if message.get("id") in self._creating:
            self._creating.remove(message["id"])
            self._own_targets.add(message.get("result", {}).get("targetId", ""))
            return [*await self._decide(), message]
        return [message]

    async def _decide(self) -> list[Json]:
        """Return the announcements of tabs that are known to be ours, and let go of those known not to be."""
        ours = []
        announcements, self._undecided = self._undecided, []
        for announcement in announcements:
            target, cdp = announcement["params"]["targetInfo"], announcement["params"]["sessionId"]
            if target["type"] == "browser" or {target["targetId"], target.get("openerId")} & self._own_targets:
                self._own_targets.add(target["targetId"])
                ours.append(announcement)
            elif self._creating:
                self._undecided.append(announcement)
            else:
                await self._command(method="Runtime.runIfWaitingForDebugger", sessionId=cdp)
                await self._command(method="Target.detachFromTarget", params={"sessionId": cdp})
        return ours

    async def _command(self, **command: object) -> None:
        await self._chrome.send(json.dumps({"id": next(self._ids), **command}))
