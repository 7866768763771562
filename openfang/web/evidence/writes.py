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
    """Why a claim to have changed something does not hold. Empty if it does."""
    journal = task.journal
    if any(answered.paid for answered in journal.of(Answered)):
        return ""
    if journal.refusal:
        return journal.refusal
    has_stored = any(acted.stored and not acted.signs_in for acted in journal.of(Acted))
    has_filled_cart = any(acted.adds_to_cart and acted.changed_page for acted in journal.of(Acted))
    if journal.has_sent or journal.downloads or has_stored or has_filled_cart or _has_worked_elsewhere(task):
        return ""
    return NOTHING_SENT


def change_is_only_shown(task: Task) -> bool:
    """After a press, the page thanks the user or shows what was typed, as one that keeps its data in memory does."""
    taken = task.journal.of(Acted)
    typed = [acted.action.text for acted in taken if isinstance(acted.action, actions.Fill | actions.Type)]
    pressed_in = {acted.call for acted in taken if acted.is_press and acted.changed_page}
    shown = [done.result.text for done in task.calls if done.call.id in pressed_in and done.result]
    return any(SUCCESS.found_in(text) or any(entry and entry in text for entry in typed) for text in shown[-1:])


def _has_worked_elsewhere(task: Task) -> bool:
    """A note in memory is no ticket, so a change on this machine counts only if the request may be about one."""
    effects = {done.effect for done in task.calls if done.result and done.result.ok}
    request = task.conversation.request
    may_be_local = ON_THIS_MACHINE.found_in(request) or _FILE_NAME.search(request) or not asks_for_change(request)
    return "outside" in effects or ("local" in effects and bool(may_be_local or not task.journal.of(Acted)))
