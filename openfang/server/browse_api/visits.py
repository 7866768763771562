"""A visit lasts from /init to /close, and has its own browser context, limits, folder and log."""

import asyncio
import contextlib
import io
import json
import time
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from dotenv import dotenv_values
from fastapi import Depends, Request
from pydantic import BaseModel

from openfang.core.answers import setting_state
from openfang.core.data import Json, now
from openfang.core.errors import OpenFangError, UserError
from openfang.core.policy import Policy
from openfang.host.config import Config, Shell
from openfang.system.desktop import display_of
from openfang.system.text_files import read_unicode
from openfang.web.door.open_pages import DIRECT_PAGE
from openfang.web.door.page import GuardedPage
from openfang.web.gate.domains import narrowed
from openfang.web.services import BrowserServices, give_second_reader

LIMITS = {"navigate": ("Navigation", 10), "click": ("Click", 50), "type": ("Type", 30)}  # a name for errors, the most


class Body(BaseModel, frozen=True, strict=True, hide_input_in_errors=True):
    """A request's body. Unknown keys pass, as they do in the servers that existing scripts were written for."""


class ApiRefusal(OpenFangError):
    """A refusal with its own HTTP status. Scripts match the message as it is, so the explanation is in `detail`."""

    def __init__(self, status: int, message: str, detail: str) -> None:
        super().__init__(message)
        self.status = status
        self.detail = detail


@dataclass
class Visit:
    services: BrowserServices
    id: str
    folder: Path
    policy: Policy
    config: Config
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def key(self) -> str:
        return f"{DIRECT_PAGE}browse-api-{self.id}"

    @property
    def page(self) -> GuardedPage:
        """The visit's page, bound to its policy anew each time, because a yes is carried out under the approver's."""
        page = self.services.open_pages.open(self.key, None, self.policy, self.services.bus.emitter(self.key))
        give_second_reader(page, self.services, self.config)
        return page

    @contextlib.asynccontextmanager
    async def operation(self, name: str, *, needs_page: bool = True, **details: object) -> AsyncIterator[GuardedPage]:
        """Logs what happens inside, and counts it toward its limit unless it fails."""
        page = self.page
        self.counts[name] += 1
        try:
            if needs_page and not page.is_open:
                raise ApiRefusal(400, "No active page", "Open one with /navigate.")
            self._check_limit(name)
            yield page
        except OpenFangError as error:
            self.counts[name] -= 1
            await self._log(page, name, details | {"ok": False, "error": str(error)})
            raise
        await self._log(page, name, details | {"ok": True})

    def _check_limit(self, name: str) -> None:
        if name not in LIMITS:
            return
        title, most = LIMITS[name]
        if self.counts[name] > most:
            raise ApiRefusal(429, f"{title} limit exceeded", f"A session allows {most}. Call /init again.")

    async def _log(self, page: GuardedPage, name: str, details: Json) -> None:
        entry = {"timestamp": now().isoformat(), "operation": name, **page.credentials.mask_all(details)}
        await asyncio.to_thread(self._append, json.dumps(entry))

    def _append(self, line: str) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with (self.folder / "operations.log").open("a", encoding="utf-8") as log:
                print(line, file=log)
        except OSError as error:
            raise OpenFangError(f"{self.folder} cannot be written: {error.strerror}.") from None


@dataclass
class Visits:
    services: BrowserServices
    shell: Shell = field(default_factory=lambda: Shell({}, Path.home()))
    current: Visit | None = None
    _changing: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def settings(self) -> dict[str, str]:
        """The environment over the working folder's .env, which is read afresh."""
        return await asyncio.to_thread(_read_env_file, self.shell.cwd / ".env") | dict(self.shell.environ)

    async def policy(self) -> Policy:
        settings, policy = await self.settings(), self.services.config(self.shell).policy()
        policy = policy.model_copy(update={"http_sign_in": False})  # with no token, no use of the vault
        if headless := settings.get("BROWSER_HEADLESS", "").strip().lower():
            window = {"headless": False, "display": display_of(self.shell.environ)}
            browser = policy.browser.model_copy(
                update=window if setting_state(headless) is False else {"headless": True}
            )
            policy = policy.model_copy(update={"browser": browser})
        return narrowed(policy, settings.get("BROWSER_ALLOWED_DOMAINS", "").replace(",", " ").split())

    async def begin(self) -> Visit:
        async with self._changing:
            await self._end()
            visit_id = str(time.time_ns() // 1_000_000)
            folder = self.shell.cwd / "artifacts" / "browser" / visit_id
            visit = Visit(self.services, visit_id, folder, await self.policy(), self.services.config(self.shell))
            async with contextlib.AsyncExitStack() as undo:
                undo.push_async_callback(self.services.open_pages.close, visit.key)
                async with visit.operation("init", needs_page=False) as page:
                    await page.start()
                undo.pop_all()
            self.current = visit
            return visit

    async def end(self) -> None:
        async with self._changing:
            await self._end()

    async def _end(self) -> None:
        visit, self.current = self.current, None
        if visit:
            with contextlib.suppress(OpenFangError):  # the folder may be gone
                async with visit.operation("close", needs_page=False):
                    await self.services.open_pages.close(visit.key)


def _read_env_file(path: Path) -> dict[str, str]:
    try:
        text = read_unicode(path) if path.is_file() else ""
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None
    return {name: value for name, value in dotenv_values(stream=io.StringIO(text), interpolate=False).items() if value}


async def _visits(request: Request) -> Visits:
    visits: Visits = request.app.state.visits
    return visits


async def _visit(request: Request) -> Visit:
    if visit := (await _visits(request)).current:
        return visit
    raise ApiRefusal(400, "Browser not initialized", "Call /init first.")


TheVisits = Annotated[Visits, Depends(_visits)]
TheVisit = Annotated[Visit, Depends(_visit)]
