"""The vault, whose values go in and never come out, and the window in which a person signs in."""

import asyncio
import contextlib

from fastapi import APIRouter
from pydantic import Field

from openfang.core.actions import Navigate
from openfang.core.data import Data, Json
from openfang.core.errors import Blocked, NeedsHuman, OpenFangError
from openfang.core.policy import DEFAULT_PROFILE
from openfang.core.secrets import SecretKind
from openfang.core.tasks import NAME_PATTERN
from openfang.core.urls import web_url
from openfang.host.vault.vault import VaultEntry
from openfang.server.runtime import TheRuntime
from openfang.server.state import CallersShell, TheDaemon
from openfang.system.desktop import display_of
from openfang.web.door.open_pages import DIRECT_PAGE

router = APIRouter(prefix="/api", tags=["vault"])
_LOGIN_PAGE = f"{DIRECT_PAGE}login-window"


class NewSecret(Data, frozen=True):
    value: str = Field(repr=False)
    origins: list[str]
    kind: SecretKind | None = None
    http_user: str | None = None


class LoginBody(Data, frozen=True):
    url: str
    profile: str = Field(default=DEFAULT_PROFILE, pattern=NAME_PATTERN)


@router.get("/vault")
async def entries(runtime: TheRuntime) -> list[VaultEntry]:
    await asyncio.to_thread(runtime.services.vault.unlock)
    return await asyncio.to_thread(runtime.services.vault.entries)


@router.put("/vault/{name:path}")
async def set_secret(runtime: TheRuntime, name: str, body: NewSecret) -> VaultEntry:
    """A value only. An entry that runs a command is set on the command line, which writes the vault itself."""
    vault = runtime.services.vault
    return await asyncio.to_thread(vault.set, name, body.value, body.origins, body.kind, body.http_user)


@router.delete("/vault/{name:path}")
async def remove_secret(runtime: TheRuntime, name: str) -> Json:
    await asyncio.to_thread(runtime.services.vault.remove, name)
    return {"ok": True}


@router.post("/login")
async def open_window(daemon: TheDaemon, shell: CallersShell, body: LoginBody) -> Json:
    """Restarts the profile's browser with a window."""
    services, url = daemon.services, web_url(body.url)
    if daemon.runtime.is_busy:
        raise OpenFangError("A task is running, and would lose its page.", fix="Wait for it, or cancel it.")
    policy = services.config(shell).policy()
    window = policy.browser.model_copy(update={"headless": False, "display": display_of(shell.environ)})
    policy = policy.model_copy(update={"browser": window})
    page = services.open_pages.open(_LOGIN_PAGE, body.profile, policy, services.bus.emitter(_LOGIN_PAGE))
    try:
        with contextlib.suppress(NeedsHuman, Blocked):  # the person is here to answer just that
            await page.act(Navigate(url=url))
    except OpenFangError:
        await services.open_pages.close(_LOGIN_PAGE)
        raise
    return {"ok": True, "url": page.url}


@router.get("/login")
async def window_is_open(daemon: TheDaemon) -> bool:
    page = daemon.services.open_pages.get(_LOGIN_PAGE)
    return page is not None and page.is_open


@router.delete("/login")
async def close_window(daemon: TheDaemon) -> Json:
    await daemon.services.open_pages.close(_LOGIN_PAGE)
    await daemon.services.browsers.close_idle(0)  # which writes the login to the profile
    return {"ok": True}
