"""A page's links and buttons, and using them through the door."""

import re
from collections.abc import Iterable
from typing import Literal

from openfang.core.actions import AnswerDialog, Click, Outcome, Target
from openfang.core.data import Data
from openfang.core.money import CURRENCY_SIGN
from openfang.session.session import Session
from openfang.web.scene.terms import Term

Region = Literal["main", "dialog", "frame", "related"]


class Control(Data, frozen=True):
    ref: str
    name: str
    hints: str  # its id, classes and other names that only a developer sees
    url: str
    action: str  # where its form is sent
    form: str
    submits: bool
    disabled: bool
    chosen: bool
    region: Region
    own: bool  # it is about the page's own product, not a recommended one
    distance: int  # from the page's title


async def read_controls(session: Session, within: str | None = None) -> list[Control]:
    frames = await session.call_frames("listControls", CURRENCY_SIGN, within)
    return [Control(**control) for frame in frames for control in frame or []]


def named(controls: Iterable[Control], *wanted: Term | re.Pattern[str]) -> Control | None:
    """The usable control that fits the earliest term. One in a dialog comes first: it covers the rest."""
    order = ("dialog", "main", "frame", "related")
    usable = sorted((control for control in controls if not control.disabled), key=lambda c: order.index(c.region))
    tests = [term.found_in if isinstance(term, Term) else term.search for term in wanted]
    return next((control for test in tests for control in usable if test(control.name)), None)


async def click(session: Session, ref: str) -> Outcome:
    """A confirm() that the click raises is accepted. The door judges that answer like any other action."""
    outcome = await session.act(Click(target=Target(ref=ref)))
    return await session.act(AnswerDialog(accept=True)) if outcome.dialog else outcome


def alerts_in(outcome: Outcome) -> list[str]:
    return re.findall(r'(?m)^The page showed an alert: "(.*)"$', outcome.changes)
