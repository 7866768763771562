"""A password or cookies that a task is given by reference, so that no argument ever holds the value."""

import asyncio
from collections.abc import Mapping
from pathlib import Path

from openfang.core.errors import UserError
from openfang.core.tasks import SecretReferences
from openfang.core.urls import origin_of, web_url
from openfang.system.text_files import read_unicode
from openfang.web.door.cookie_files import cookies_for
from openfang.web.door.page import GuardedPage

MAX_BYTES = 10_000_000  # a browser's whole storage state fits


async def use_references(
    page: GuardedPage, references: SecretReferences, environ: Mapping[str, str], folder: Path
) -> list[str]:
    """Seeds the cookies, and gives the password's placeholder, if there is one."""
    origin = origin_of(web_url(references.origin))
    password = await asyncio.to_thread(_read, references.password_file, references.password_env, environ, folder)
    cookie_text = await asyncio.to_thread(_read, references.cookie_file, references.cookie_env, environ, folder)
    if cookie_text:
        cookies = cookies_for(origin, cookie_text)
        for cookie in cookies:
            page.credentials.keep("cookie", cookie["value"], origin)
        await (await page.tab()).add_cookies(cookies)
    return [page.credentials.keep("password", password, origin, "task-password")] if password else []


def _read(file: str | None, variable: str | None, environ: Mapping[str, str], folder: Path) -> str | None:
    if file and variable:
        raise UserError("A secret is given both by file and by environment variable.", fix="Give one of the two.")
    if not (file or variable):
        return None
    try:
        value = read_unicode(folder / Path(file).expanduser(), MAX_BYTES) if file else environ.get(variable or "", "")
    except OSError as error:
        raise UserError(f"{file} cannot be read: {error.strerror}.") from None
    if not (value := value.strip("\n")):
        raise UserError(f"{file} is empty." if file else f"The environment variable {variable} is not set.")
    return value
