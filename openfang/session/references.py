"""A password or cookies that a task is given by reference, so that no argument ever holds the value."""

import asyncio
from collections.abc import Mapping
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from openfang.core.data import Json
from openfang.core.errors import UserError
from openfang.core.files import decode
from openfang.core.tasks import SecretReferences
from openfang.core.urls import origin_of, web_url
from openfang.session.session import Session

_COOKIES = TypeAdapter(list[Json] | Json, config={"hide_input_in_errors": True})


async def use_references(
    session: Session, references: SecretReferences, environ: Mapping[str, str], folder: Path
) -> list[str]:
    """Seeds the cookies, and gives the password's placeholder, if there is one."""
    origin = origin_of(web_url(references.origin))
    password = await asyncio.to_thread(_read, references.password_file, references.password_env, environ, folder)
    cookie_text = await asyncio.to_thread(_read, references.cookie_file, references.cookie_env, environ, folder)
    if cookie_text:
        cookies = _cookies_in(cookie_text)
        for value in cookies.values():
            session.credentials.keep("cookie", value, origin)
        seeded = [{"name": name, "value": value, "url": origin, "httpOnly": True} for name, value in cookies.items()]
        await (await session.tab()).add_cookies(seeded)
    return [session.credentials.keep("password", password, origin, "task-password")] if password else []


def _read(file: str | None, variable: str | None, environ: Mapping[str, str], folder: Path) -> str | None:
    if file and variable:
        raise UserError("A secret is given both by file and by environment variable.", fix="Give one of the two.")
    if not (file or variable):
        return None
    try:
        value = decode((folder / Path(file).expanduser()).read_bytes()) if file else environ.get(variable or "", "")
    except (OSError, UnicodeError) as error:
        raise UserError(f"{file} cannot be read: {getattr(error, 'strerror', 'it is not text')}.") from None
    if not (value := value.strip("\n")):
        raise UserError(f"{file} is empty." if file else f"The environment variable {variable} is not set.")
    return value


def _cookies_in(text: str) -> dict[str, str]:
    """`name=value; other=value`, or JSON objects with `name` and `value`."""
    try:
        if text.lstrip().startswith(("[", "{")):
            listed = _COOKIES.validate_json(text)
            return {str(one["name"]): str(one["value"]) for one in (listed if isinstance(listed, list) else [listed])}
        pairs = (pair.strip().split("=", 1) for pair in text.replace("\n", ";").split(";") if pair.strip())
        return dict(pairs)
    except (ValidationError, KeyError, ValueError):
        raise UserError("The cookies cannot be read.", fix="Write name=value, or JSON with name and value.") from None
