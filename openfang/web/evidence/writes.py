"""Whether a task's journal bears out that it changed something."""

import re

from openfang.core import actions
from openfang.core.journal import Acted, Answered
from openfang.core.tasks import Task
from openfang.web.evidence.claims import ON_THIS_MACHINE, asks_for_change
from openfang.web.scene.terms import SUCCESS

NOTHING_SENT = "Nothing was sent to the site, saved or downloaded."
_FILE_NAME = re.compile(r"(?<![/\w.:])[\w-]+\.(?:md|txt|csv|json|png|pdf)\b")


def missing_write(task: Task) -> str:
    """Say why a claim to have changed something does not hold. Empty if it does."""
    journal = task.journal
    if any(answered.paid for answered in journal.of(Answered)):
        return ""
    if journal.refusal:
        return journal.refusal
    if journal.has_sent or journal.downloads:
        return ""
    if any(map(_changes_browser_state, journal.of(Acted))) or _has_changed_off_the_page(task):
        return ""
    return NOTHING_SENT


def change_is_only_shown(task: Task) -> bool:
    """Whether, after a press, the page thanks the user or shows what was typed.

    One that keeps its data in memory gives no other sign.
    """
    taken = task.journal.of(Acted)
    typed = [acted.action.text for acted in taken if isinstance(acted.action, actions.Fill | actions.Type)]
    pressed_in = {acted.call for acted in taken if acted.is_press and acted.changed_page}
    shown = [done.result.text for done in task.calls if done.call.id in pressed_in and done.result]
    if not shown:
        return False
    return SUCCESS.found_in(shown[-1]) or any(entry in shown[-1] for entry in typed if entry)


def _changes_browser_state(acted: Acted) -> bool:
    """Whether the action saved something in the page's storage, or filled its cart."""
    if acted.stored and not acted.signs_in:
        return True
    return acted.adds_to_cart and acted.changed_page


def _has_changed_off_the_page(task: Task) -> bool:
    """Whether a tool changed something without the browser.

    A note in memory is no ticket, so a change on this machine counts only if the request may be about one.
    """
    effects = {done.effect for done in task.calls if done.result and done.result.ok}
    if "outside" in effects:
        return True
    if "local" not in effects:
        return False
    request = task.conversation.request
    if ON_THIS_MACHINE.found_in(request) or _FILE_NAME.search(request):
        return True
    return not asks_for_change(request) or not task.journal.of(Acted)
