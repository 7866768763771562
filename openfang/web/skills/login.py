"""Signing in. The password is a vault placeholder, which the door swaps for its value."""

from openfang.core.errors import NeedsHuman
from openfang.web.door.page import GuardedPage
from openfang.web.scene import terms
from openfang.web.scene.fields import FormField
from openfang.web.skills.controls import click, named, read_controls
from openfang.web.skills.filling import set_field
from openfang.web.skills.forms import read_errors, send

_LONGEST_LABEL = 3  # in words; a longer link among the content is a title, such as "Login page is slow"


async def log_in(page: GuardedPage, username: str, password: str, code: str = "") -> bool:
    """Signs in, on one page or over several, and sends each value once. Raises NeedsHuman if that fails.

    False if the site shows no sign of wanting a sign-in, as when the last one still holds.
    """
    unsent = {"username": username, "current-password": password, "one-time-code": code}
    if not await _login_fields(page):
        controls = await read_controls(page)
        if named(controls, terms.LOG_OUT):
            return True
        labelled = [each for each in controls if each.region != "main" or len(each.name.split()) <= _LONGEST_LABEL]
        if link := named(labelled, terms.LOG_IN, terms.ACCOUNT):
            await click(page, link.ref)
            await page.scene(lambda scene: any(field.type in ("password", "email") for field in scene.fields))
        if not await _login_fields(page) and not named([*controls, *await read_controls(page)], terms.LOG_IN):
            return False
    page.progress("Signing in...")
    while fields := await _login_fields(page):
        asked = {field.ref: "username" if field.kind == "email" else field.kind for field in fields}
        needed = [field for field in fields if field.is_empty or field is fields[-1]]
        if not all(unsent.get(asked[field.ref]) for field in needed):
            raise NeedsHuman("login", await _why_not(page, fields))
        for field in fields:
            if value := unsent.get(asked[field.ref]):
                await set_field(page, field, value)
        unsent = {kind: value for kind, value in unsent.items() if kind not in asked.values()}
        if fields[-1].is_box and fields[-1].ref not in (field.ref for field in await _login_fields(page)):
            continue  # the last digit sent the form
        outcome = await send(page, fields)
        if outcome.status and outcome.status >= 400:
            raise NeedsHuman("login", await _why_not(page, fields))
    if "current-password" in unsent and "one-time-code" in unsent:
        raise NeedsHuman("login", f"I found no way to sign in with a password at {page.url}.")
    return True


async def _login_fields(page: GuardedPage) -> list[FormField]:
    scene = await page.scene()
    fields = [field for field in scene.fields if not field.disabled]
    secret = next((field for field in fields if field.kind in ("current-password", "one-time-code")), None)
    if secret:
        form = [field for field in fields[: fields.index(secret)] if field.form == secret.form]
        typed = [field for field in form if field.type in ("text", "email", "tel") and field.kind != "search"]
        names = typed[-1:] if secret.kind == "current-password" else []
        return [*(field.model_copy(update={"kind": "username"}) for field in names), secret]
    # Some sites ask for the name on a page of its own.
    names = [field for field in fields if field.kind in ("username", "email") and field.region != "frame"]
    return names[:1] if terms.LOG_IN.found_in(scene.facts.title) else []


async def _why_not(page: GuardedPage, fields: list[FormField]) -> str:
    if errors := await read_errors(page):
        return f"The site refused the sign-in: {' '.join(errors[:2])}"
    return f"The site still asks for: {', '.join(field.title for field in fields)}."
