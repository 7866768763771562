"""Getting past a password page, and waiting while a person gives the second factor."""

import asyncio
import re
import time
from urllib.parse import urlsplit

from fastapi import APIRouter
from pydantic import Field
from starlette.responses import JSONResponse

from openfang.core import actions
from openfang.core.data import Json
from openfang.core.errors import NeedsHuman
from openfang.core.secrets import placeholder
from openfang.core.urls import origin_of
from openfang.server.browse_api.routes import Milliseconds, Selector
from openfang.server.browse_api.visits import ApiRefusal, Body, TheVisit, TheVisits, first_match
from openfang.web.door.page import GuardedPage
from openfang.web.gate import challenges
from openfang.web.scene.facts import Arrival

router = APIRouter(prefix="/auth")

_POLL_SECONDS = 0.5
_SECOND_FACTOR = re.compile(
    r"\b(?:2fa|mfa|verify|two-factor|(?:authentication|verification|security) code)\b"
    r"|[二2]段階認証|(?:認証|確認|セキュリティ)コード|ワンタイムパスワード",
    re.IGNORECASE | re.ASCII,
)


class AuthBody(Body, frozen=True):
    type: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9 _.-]{0,50}$")
    password: str | None = Field(default=None, repr=False)
    password_selector: Selector = Field(default='input[type="password"]', alias="passwordSelector")
    submit_selector: str | None = Field(default=None, alias="submitSelector")


class SavePasswordBody(Body, frozen=True):
    name: str = Field(alias="envVarName", pattern=r"^[A-Z0-9_]+_PASSWORD$")
    password: str = Field(repr=False)


class SecondFactorBody(Body, frozen=True):
    timeout: Milliseconds = 120_000
    expected_url: re.Pattern[str] | None = Field(default=None, alias="expectedUrlPattern")


@router.post("")
async def sign_in(visits: TheVisits, visit: TheVisit, body: AuthBody) -> Json:
    name = re.sub(r"\W", "_", body.type).upper() + "_PASSWORD"
    async with visit.operation("auth", type=body.type) as page:
        origin = origin_of(page.url)
        saved = (await asyncio.to_thread(visit.services.vault.secrets)).get(name)
        if password := body.password or (await visits.settings()).get(name):
            text = page.credentials.keep("password", password, origin)
        elif saved and origin in saved.origins and not saved.refused:
            text = placeholder(name)
        else:
            prompt = f"Please enter the password for {body.type}:"
            return {"needsPassword": True, "envVarName": name, "type": body.type, "prompt": prompt}
        await page.act(actions.Fill(target=await first_match(page, body.password_selector), text=text))
        reply: Json = {"ok": True} | ({"shouldSavePassword": True, "envVarName": name} if body.password else {})
        if body.submit_selector and await _submit_asks_for_more(page, body.submit_selector):
            reply |= {"requires2FA": True, "message": "Complete 2FA in the browser, and call /auth/wait-2fa."}
        return reply


@router.post("/save")
async def save(visit: TheVisit, body: SavePasswordBody) -> Json:
    async with visit.operation("auth/save", envVarName=body.name) as page:
        origin = origin_of(page.url)
        await asyncio.to_thread(visit.services.vault.set, body.name, body.password, [origin], "password")
    return {"ok": True, "message": f"Password saved to the vault as {body.name}, for {origin} only"}


@router.post("/wait-2fa")
async def wait_for_second_factor(visit: TheVisit, body: SecondFactorBody | None = None) -> JSONResponse:
    body = body or SecondFactorBody()
    async with visit.operation("auth/wait-2fa") as page:
        began_at, deadline = page.url, time.monotonic() + body.timeout / 1000
        while not await _is_past(page, began_at, body.expected_url):
            if time.monotonic() >= deadline or not page.is_open:
                error = f"2FA was not completed within the timeout of {body.timeout:g} ms"
                return JSONResponse({"ok": False, "completed": False, "error": error, "url": page.url}, 408)
            await asyncio.sleep(_POLL_SECONDS)
    return JSONResponse({"ok": True, "completed": True, "message": "2FA completed successfully", "url": page.url})


async def _submit_asks_for_more(page: GuardedPage, selector: str) -> bool:
    try:
        await page.act(actions.Click(target=await first_match(page, selector)))
    except NeedsHuman as stop:
        if stop.need != "login":
            raise
        return True
    arrival = await page.arrival()
    if arrival and challenges.refuses_password(arrival):
        raise ApiRefusal(401, "Authentication failed", "The site refused the password, so it is not tried again.")
    return arrival is not None and _wants_second_factor(arrival)


def _wants_second_factor(page: Arrival) -> bool:
    mentions_it = page.is_short and _SECOND_FACTOR.search(f"{page.title}\n{page.text}")
    return bool(mentions_it) or challenges.asks_second_factor(page)


async def _is_past(page: GuardedPage, began_at: str, expected_url: re.Pattern[str] | None) -> bool:
    if expected_url:
        return bool(expected_url.search(page.url))
    if (arrival := await page.arrival()) is None:
        return False
    has_moved = urlsplit(arrival.url)[:3] != urlsplit(began_at)[:3]
    return not (challenges.asks_second_factor(arrival) if has_moved else _wants_second_factor(arrival))
