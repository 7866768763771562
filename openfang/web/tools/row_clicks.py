"""A click on a control that is named by its row, in one row or in each that matches."""

from openfang.core import actions
from openfang.core.actions import Outcome, Target
from openfang.core.data import Data
from openfang.core.errors import ActionError
from openfang.core.requests import refusal_among
from openfang.core.text import one_line
from openfang.web.door.page import GuardedPage

MOST_ROWS = 100
_ROWS_LISTED = 8
_ROW_CHARS = 90


class InRow(Data, frozen=True):
    ref: str
    row: str  # what its row says
    is_ticked: bool


async def click_in_rows(page: GuardedPage, control: str, words: str, *, in_each: bool) -> tuple[Outcome, str]:
    """The last click's outcome, and which rows were clicked. Each click passes the gate by itself."""
    found = await _controls_in_rows(page, control, words)
    if not found:
        message = f'No row on this page holds "{one_line(words)}" and has "{one_line(control)}".'
        raise ActionError(message, "not_found", fix="Read the page to see what is there.")
    if len(found) > (MOST_ROWS if in_each else 1):
        rows = "".join(f"\n- [ref={each.ref}] in {one_line(each.row, _ROW_CHARS)}" for each in found[:_ROWS_LISTED])
        fix = f"One call clicks at most {MOST_ROWS}." if in_each else "Use a ref, more of the row's words, or each."
        raise ActionError(f"{len(found)} rows match. {fix}{rows}", "ambiguous")
    if not in_each:
        return await page.act(actions.Click(target=Target(ref=found[0].ref))), ""

    wanted = [each for each in found if not each.is_ticked]
    if not wanted:
        raise ActionError(f"All {len(found)} are ticked already. To untick one, click it by itself.")
    for done, each in enumerate(wanted):
        try:
            ref = await _ref_now(page, each, control, words) if done else each.ref
            outcome = await page.act(actions.Click(target=Target(ref=ref)))
        except ActionError as error:
            raise ActionError(f"{_told(wanted[:done], len(wanted))}\nThen: {error}", error.kind) from None
        if refusal_among(outcome.writes):
            return outcome, _told(wanted[: done + 1], len(wanted))
    ticked = f"\n{len(found) - len(wanted)} more were ticked already." if len(found) > len(wanted) else ""
    return outcome, _told(wanted, len(wanted)) + ticked


async def _controls_in_rows(page: GuardedPage, control: str, words: str) -> list[InRow]:
    return [InRow(**facts) for facts in await page.call("controlsInRows", control, words)]


async def _ref_now(page: GuardedPage, wanted: InRow, control: str, words: str) -> str:
    """A click may have changed the page too much for refs to follow. Then the one row with the same words is meant."""
    if await page.call("isOnPage", wanted.ref):
        return wanted.ref
    same = [each for each in await _controls_in_rows(page, control, words) if each.row == wanted.row]
    return same[0].ref if len(same) == 1 else wanted.ref


def _told(clicked: list[InRow], total: int) -> str:
    rows = "".join(f"\n- {one_line(each.row, _ROW_CHARS)}" for each in clicked)
    return f"Clicked in {len(clicked)} of {total} rows. Other pages of the list were not looked at.{rows}"
