"""The routes that get past a password page and its second factor."""

import asyncio
import re

from fastapi import APIRouter
from pydantic import Field
from starlette.responses import JSONResponse

from openfang.core import actions
from openfang.core.data import Json
from openfang.core.secrets import placeholder
from openfang.core.urls import origin_of
from openfang.server.browse_api.routes import Milliseconds, Selector, target_of
from openfang.server.browse_api.visits import ApiRefusal, Body, TheVisit, TheVisits, Visits
from openfang.web.door.page import GuardedPage
from openfang.web.skills import second_factor

router = APIRouter(prefix="/auth")


class AuthBody(Body, frozen=True):
    type: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9 _.-]{0,50}$")
    password: str | None = Field(default=None, repr=False)
    password_selector: Selector = Field(default='input[type="password"]', alias="passwordSelector")
    submit_selector: str | None = Field(default=None, alias="submitSelector")

    @property
    def variable(self) -> str:
        """The name of the password in the environment and in the vault: MY_SITE_PASSWORD for the type my-site."""
        return re.sub(r"\W", "_", self.type).upper() + "_PASSWORD"


class SavePasswordBody(Body, frozen=True):
    name: str = Field(alias="envVarName", pattern=r"^[A-Z0-9_]+_PASSWORD$")
    password: str = Field(repr=False)


class SecondFactorBody(Body, frozen=True):
    timeout: Milliseconds = 120_000
    expected_url: re.Pattern[str] | None = Field(default=None, alias="expectedUrlPattern")


@router.post("")
async def sign_in(visits: TheVisits, visit: TheVisit, body: AuthBody) -> Json:
    async with visit.operation("auth", type=body.type) as page:
        password = await _password_to_type(page, visits, body)
        if password is None:
            prompt = f"Please enter the password for {body.type}:"
            return {"needsPassword": True, "envVarName": body.variable, "type": body.type, "prompt": prompt}
        field = await page.first_match(target_of(body.password_selector))
        await page.act(actions.Fill(target=field, text=password))
        reply: Json = {"ok": True}
        if body.password:
            reply |= {"shouldSavePassword": True, "envVarName": body.variable}
        if not body.submit_selector:
            return reply
        answer = await second_factor.submit_password(page, await page.first_match(target_of(body.submit_selector)))
        if answer == "refused":
            raise ApiRefusal(401, "Authentication failed", "The site refused the password, so it is not tried again.")
        if answer == "needs_second_factor":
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
        is_completed = await second_factor.wait_for_second_factor(page, body.timeout / 1000, body.expected_url)
    if not is_completed:
        error = f"2FA was not completed within the timeout of {body.timeout:g} ms"
        return JSONResponse({"ok": False, "completed": False, "error": error, "url": page.url}, 408)
    return JSONResponse({"ok": True, "completed": True, "message": "2FA completed successfully", "url": page.url})


async def _password_to_type(page: GuardedPage, visits: Visits, body: AuthBody) -> str | None:
    """Return a placeholder for the body's password, else the variable's, else the vault's for this origin."""
    name, origin = body.variable, origin_of(page.url)
    saved = (await asyncio.to_thread(visits.services.vault.secrets)).get(name)
    if password := body.password or (await visits.settings()).get(name):
        return page.credentials.keep("password", password, origin)
    if saved and origin in saved.origins and not saved.refused:
        return placeholder(name)
    return None
