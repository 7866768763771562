"""Opening again the page of a task that waits for a person's hand, after a restart has closed it."""

import contextlib

from openfang.core.actions import Navigate
from openfang.core.errors import NeedsHuman, OpenFangError
from openfang.core.tasks import Task
from openfang.host.briefing import task_policy
from openfang.host.config import Shell
from openfang.web.door.page import GuardedPage
from openfang.web.services import BrowserServices


def waits_for_a_hand(task: Task) -> bool:
    return task.result.status == "needs_human" and task.result.need_human in ("login", "captcha")


async def reopen(services: BrowserServices, task: Task, shell: Shell | None) -> GuardedPage:
    if not waits_for_a_hand(task):
        raise OpenFangError("That task no longer waits for a sign-in or a CAPTCHA.")
    if (page := services.open_pages.get(task.page_key)) and page.is_open:
        return page
    if task.result.approval and task.result.approval.state == "dispatched":  # loading it again might pay again
        raise OpenFangError("The bank's check ended with its page.", fix="Hand back, then look at your orders.")
    if not task.result.url.startswith("http"):
        raise OpenFangError("That task stopped before it had a page.", fix="Hand back, and it tries again.")
    policy = task_policy(task, services.config(shell, task.spec.hand))
    emit = services.bus.emitter(task.page_key, task.id)
    page = services.open_pages.open(task.page_key, task.spec.profile, policy, emit)
    if task.conversation.saw_internet:
        page.note_internet()
    with page.uncounted(), contextlib.suppress(NeedsHuman):  # which is what the person came for
        await page.act(Navigate(url=task.result.url))
    page.take_happened()  # it is no step of the task's
    if not page.is_open:
        raise OpenFangError("The site shows no page to take over.", fix="Answer in the task, or cancel it.")
    return page
