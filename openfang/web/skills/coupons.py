"""Entering a coupon, and seeing that it was taken."""

from openfang.core.actions import Press, Target
from openfang.core.errors import ActionError
from openfang.core.matching import mentions
from openfang.web.door.page import GuardedPage
from openfang.web.scene import terms
from openfang.web.scene.facts import Control
from openfang.web.scene.fields import FormField
from openfang.web.scene.scene import Scene
from openfang.web.scene.summary import summarise
from openfang.web.skills.controls import click
from openfang.web.skills.filling import set_field
from openfang.web.skills.forms import read_errors


async def enter_coupon(page: GuardedPage, scene: Scene, code: str) -> bool:
    """Enters the code. False if this page has no place for one; raises if the shop does not take it."""
    if _shows_as_taken(scene, code):
        return True
    if not _coupon_field(scene) and (opener := _coupon_opener(scene, page.url)):
        await click(page, opener.ref)
        scene = await page.scene(_coupon_field)
    if not (field := _coupon_field(scene)):
        return False
    page.progress("Entering the coupon...")
    await set_field(page, field, code)
    filled = await page.scene()
    of_its_form = [each for each in filled.controls if each.form == field.form]
    appliers = [each for each in of_its_form if not each.disabled and (terms.APPLY | terms.UPDATE).found_in(each.name)]
    button = min(appliers, key=lambda each: each.box.gap_to(field.box), default=None)
    if not button and any(terms.CONTINUE.found_in(each.name) for each in of_its_form):
        return True  # the step's own button sends it, and the question shows the discount
    outcome = await (click(page, button.ref) if button else page.act(Press(target=Target(ref=field.ref), key="Enter")))
    after = await page.scene(lambda after: _has_lowered(scene, after))
    if _has_lowered(scene, after) or _shows_as_taken(after, code):
        return True
    said = " ".join((outcome.alerts + await read_errors(page))[:2])
    raise ActionError(f'The coupon "{code}" did not lower the total, so I stopped. {said}'.strip(), "refused")


def _coupon_opener(scene: Scene, url: str) -> Control | None:
    """A control such as "Have a coupon?", which shows the field without leaving the page."""
    for control in scene.controls:
        stays_here = not control.url.partition("#")[0] or control.url.startswith(f"{url}#")
        if stays_here and not control.submits and (terms.COUPON & ~terms.REMOVE).found_in(control.name):
            return control
    return None


def _coupon_field(scene: Scene) -> FormField | None:
    boxes = [field for field in scene.fields if field.type == "text" and not field.disabled]
    return next(
        (box for box in boxes if terms.COUPON.found_in(f"{box.label} {box.placeholder} {box.identifiers}")), None
    )


def _shows_as_taken(scene: Scene, code: str) -> bool:
    return bool(summarise([scene]).discount) and any(mentions(cell.text, code) for cell in scene.content)


def _has_lowered(before: Scene, after: Scene) -> bool:
    old, new = summarise([before]), summarise([after])
    is_cheaper = old.total is not None and new.total is not None and new.total < old.total
    return is_cheaper or (new.discount or 0) > (old.discount or 0)
