"""The routes that go to a page, act on it and read it. Each names its body, its action and its reply."""

import re
from pathlib import PurePath
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field, field_validator

from openfang.core import actions
from openfang.core.actions import Target
from openfang.core.data import Json
from openfang.core.errors import ActionError
from openfang.core.secrets import PLACEHOLDER
from openfang.core.urls import web_url
from openfang.server.browse_api.visits import ApiRefusal, Body, TheVisit, TheVisits

router = APIRouter()

Selector = Annotated[str, Field(min_length=1)]
Milliseconds = Annotated[float, Field(ge=0, le=600_000)]

_SENSITIVE = re.compile(r"password|credit[\s_-]*card|(?<![a-z])ssn(?![a-z])|social[\s_-]*security", re.IGNORECASE)
_DANGEROUS = re.compile(r"delete|drop|remove|cookie|localStorage", re.IGNORECASE)
_WAIT_AFTER_NAVIGATING = {
    "load": actions.Wait(until="load", seconds=30),
    "networkidle": actions.Wait(until="network", seconds=30),
}


def target_of(selector: str) -> Target:
    """Parse a selector as Playwright does: CSS, or `text=words`."""
    if selector.startswith("text="):
        return Target(text=selector.removeprefix("text=").strip("'\""))
    return Target(css=selector)


class NavigateBody(Body, frozen=True):
    url: str
    until: Literal["commit", "domcontentloaded", "load", "networkidle"] = Field(default="commit", alias="waitUntil")


class ClickBody(Body, frozen=True):
    selector: Selector


class TypeBody(Body, frozen=True):
    selector: Selector
    text: str = Field(repr=False)
    press_enter: bool = Field(default=False, alias="pressEnter")


class WaitBody(Body, frozen=True):
    selector: Selector
    timeout: Milliseconds = 10_000

    @property
    def action(self) -> actions.Wait:
        words, seconds = target_of(self.selector).text, self.timeout / 1000
        if words is None:
            return actions.Wait(until="selector", value=self.selector, seconds=seconds)
        return actions.Wait(until="text", value=words, seconds=seconds)


class ScrapeBody(Body, frozen=True):
    selector: Selector
    limit: int | None = Field(default=None, ge=1)


class ScreenshotBody(Body, frozen=True):
    filename: str = Field(default="screenshot.png", min_length=1, max_length=120)
    full_page: bool = Field(default=False, alias="fullPage")

    @field_validator("filename")
    @classmethod
    def _stays_in_the_folder(cls, name: str) -> str:
        if re.search(r"\.\.|[/\\:\x00-\x1f]", name):
            raise ValueError("give a plain file name, with no folder and no '..'")
        return name if PurePath(name).suffix.lower() in (".png", ".jpg", ".jpeg") else f"{name}.png"


class EvaluateBody(Body, frozen=True):
    expression: str = Field(min_length=1)


@router.get("/health")
async def health(visits: TheVisits) -> Json:
    visit = visits.current
    return {
        "ok": True,
        "browser": visit is not None,
        "page": visit is not None and visit.page.is_open,
        "sessionId": visit.id if visit else None,
        "allowedDomains": (visit.policy if visit else await visits.policy()).allow,
    }


@router.post("/init")
async def init(visits: TheVisits) -> Json:
    return {"ok": True, "sessionId": (await visits.begin()).id}


@router.post("/close")
async def close(visits: TheVisits) -> Json:
    await visits.end()
    return {"ok": True}


@router.post("/navigate")
async def navigate(visit: TheVisit, body: NavigateBody) -> Json:
    async with visit.operation("navigate", needs_page=False, url=body.url) as page:
        try:
            outcome = await page.act(actions.Navigate(url=web_url(body.url)))
        except ActionError as error:
            if error.kind == "refused":
                raise ApiRefusal(403, "Domain not allowed", str(error)) from None
            raise
        if wait := _WAIT_AFTER_NAVIGATING.get(body.until):
            outcome = await page.act(wait)
    return {"ok": True, "url": outcome.url, "title": outcome.title}


@router.post("/click")
async def click(visit: TheVisit, body: ClickBody) -> Json:
    async with visit.operation("click", selector=body.selector) as page:
        outcome = await page.act(actions.Click(target=await page.first_match(target_of(body.selector))))
        if outcome.dialog is not None:  # no route could answer it
            await page.act(actions.AnswerDialog(accept=False))
            return {"ok": True, "dismissedDialog": outcome.dialog}
    return {"ok": True}


@router.post("/type")
async def type_text(visit: TheVisit, body: TypeBody) -> Json:
    async with visit.operation("type", selector=body.selector, length=len(body.text)) as page:
        if _SENSITIVE.search(body.text) or PLACEHOLDER.search(body.text):  # with no token, no use of the vault
            raise ApiRefusal(403, "Input blocked: it contains a sensitive pattern", "For a password, use /auth.")
        target = await page.first_match(target_of(body.selector))
        await page.act(actions.Fill(target=target, text=body.text, submit=body.press_enter))
    return {"ok": True}


@router.post("/wait")
async def wait_for(visit: TheVisit, body: WaitBody) -> Json:
    async with visit.operation("wait", selector=body.selector) as page:
        await page.act(body.action)
    return {"ok": True}


@router.post("/scrape")
async def scrape(visit: TheVisit, body: ScrapeBody) -> Json:
    async with visit.operation("scrape", selector=body.selector) as page:
        return {"ok": True, "data": await page.texts_matching(body.selector, body.limit)}


@router.post("/screenshot")
async def screenshot(visit: TheVisit, body: ScreenshotBody | None = None) -> Json:
    body = body or ScreenshotBody()
    async with visit.operation("screenshot", filename=body.filename) as page:
        path = await page.screenshot(path=visit.folder / body.filename, full=body.full_page)
    return {"ok": True, "path": str(path)}


@router.post("/content")
async def content(visit: TheVisit) -> Json:
    async with visit.operation("content") as page:
        return {"ok": True, "url": page.url, "title": await page.title(), "html": await page.html()}


@router.post("/evaluate")
async def evaluate(visit: TheVisit, body: EvaluateBody) -> Json:
    async with visit.operation("evaluate", expression=body.expression) as page:
        if word := _DANGEROUS.search(body.expression):
            raise ApiRefusal(403, f"Expression blocked: it contains {word[0]!r}", "For that, use `openfang browse js`.")
        return {"ok": True, "result": (await page.act(actions.Evaluate(code=body.expression))).result}
