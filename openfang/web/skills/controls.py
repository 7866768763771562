"""A page's links and buttons, and using them through the door."""

from collections.abc import Iterable

from openfang.core.actions import AnswerDialog, Click, Navigate, Outcome, Press, Target
from openfang.core.errors import ActionError
from openfang.core.money import CURRENCY_SIGN
from openfang.session.session import Session
from openfang.web.scene import terms
from openfang.web.scene.facts import Control
from openfang.web.scene.page import Page
from openfang.web.scene.terms import Term


async def read_controls(session: Session, within: str | None = None) -> list[Control]:
    frames = await session.call_frames("listControls", CURRENCY_SIGN, within)
    return [Control(**control) for frame in frames for control in frame or []]


def named(controls: Iterable[Control], *wanted: Term) -> Control | None:
    """The usable control that fits the earliest term. One in a dialog comes first: it covers the rest."""
    order = ("dialog", "main", "frame", "related")
    usable = sorted((control for control in controls if not control.disabled), key=lambda c: order.index(c.region))
    return next((control for term in wanted for control in usable if term.found_in(control.name)), None)


async def click(session: Session, ref: str) -> Outcome:
    """A confirm() that the click raises is accepted. The door judges that answer like any other action."""
    outcome = await session.act(Click(target=Target(ref=ref)))
    return await session.act(AnswerDialog(accept=True)) if outcome.dialog else outcome


async def follow(session: Session, ref: str, url: str | None) -> Outcome:
    """Clicks a link. If something covers it, such as a note that a product was added, opens its address."""
    try:
        return await click(session, ref)
    except ActionError as error:
        if error.kind != "covered" or not url:
            raise
    return await session.act(Navigate(url=url))


async def close_dialog(session: Session, page: Page) -> Page:
    """The page afterwards, on which the dialog may still be open."""
    closers = [each for each in page.controls if each.region == "dialog" and terms.CLOSE.found_in(each.name)]
    await session.act(Click(target=Target(ref=closers[0].ref)) if closers else Press(key="Escape"))
    return await session.scene(lambda page: not page.has_dialog)
