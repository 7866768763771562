"""Entering a coupon, and seeing that it was taken."""

from openfang.core.actions import Press, Target
from openfang.core.errors import ActionError
from openfang.session.session import Session
from openfang.web.scene import terms
from openfang.web.scene.fields import FormField
from openfang.web.scene.matching import mentions
from openfang.web.scene.page import Page
from openfang.web.scene.summary import summarise
from openfang.web.skills.controls import click
from openfang.web.skills.filling import set_field
from openfang.web.skills.forms import read_errors


async def enter_coupon(session: Session, page: Page, code: str) -> bool:
    """False if this page has no place for one. Raises if the shop does not take it."""
    if _shows_as_taken(page, code):
        return True
    openers = [
        each for each in page.controls if not each.url.partition("#")[0] or each.url.startswith(f"{session.url}#")
    ]
    opener = next(
        (each for each in openers if (terms.COUPON & ~terms.REMOVE).found_in(each.name) and not each.submits), None
    )
    if not _coupon_field(page) and opener:
        await click(session, opener.ref)
        page = await session.scene(_coupon_field)
    if not (field := _coupon_field(page)):
        return False
    session.progress("Entering the coupon...")
    await set_field(session, field, code)
    filled = await session.scene()
    appliers = [
        each for each in filled.controls if not each.disabled and (terms.APPLY | terms.UPDATE).found_in(each.name)
    ]
    button = min(
        (each for each in appliers if each.form == field.form),
        key=lambda each: each.box.gap_to(field.box),
        default=None,
    )
    if not button and any(each.form == field.form and terms.CONTINUE.found_in(each.name) for each in filled.controls):
        return True  # the step's own button sends it, and the question shows the discount
    outcome = await (
        click(session, button.ref) if button else session.act(Press(target=Target(ref=field.ref), key="Enter"))
    )
    after = await session.scene(lambda after: _has_lowered(page, after))
    if _has_lowered(page, after) or _shows_as_taken(after, code):
        return True
    said = " ".join((outcome.alerts + await read_errors(session))[:2])
    raise ActionError(f'The coupon "{code}" did not lower the total, so I stopped. {said}'.strip(), "refused")


def _coupon_field(page: Page) -> FormField | None:
    boxes = [field for field in page.fields if field.type == "text" and not field.disabled]
    return next(
        (box for box in boxes if terms.COUPON.found_in(f"{box.label} {box.placeholder} {box.identifiers}")), None
    )


def _shows_as_taken(page: Page, code: str) -> bool:
    return bool(summarise([page]).discount) and any(mentions(cell.text, code) for cell in page.content)


def _has_lowered(before: Page, after: Page) -> bool:
    old, new = summarise([before]), summarise([after])
    is_cheaper = old.total is not None and new.total is not None and new.total < old.total
    return is_cheaper or (new.discount or 0) > (old.discount or 0)
