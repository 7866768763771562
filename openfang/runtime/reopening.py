"""Opening again the page of a task that waits for a person's hand, after a restart has closed it."""

import contextlib

from openfang.config import Shell
from openfang.core.actions import Navigate
from openfang.core.errors import NeedsHuman, OpenFangError
from openfang.core.tasks import Task
from openfang.runtime.briefing import task_policy
from openfang.runtime.services import Services
from openfang.session.session import Session


def waits_for_a_hand(task: Task) -> bool:
    return task.result.status == "needs_human" and task.result.need_human in ("login", "captcha")


async def reopen(services: Services, task: Task, shell: Shell | None) -> Session:
    if not waits_for_a_hand(task):
        raise OpenFangError("That task no longer waits for a sign-in or a CAPTCHA.")
    if (session := services.sessions.get(task.session_key)) and session.has_page:
        return session
    if task.result.approval and task.result.approval.state == "dispatched":  # loading it again might pay again
        raise OpenFangError("The bank's check ended with its page.", fix="Hand back, then look at your orders.")
    if not task.result.url.startswith("http"):
        raise OpenFangError("That task stopped before it had a page.", fix="Hand back, and it tries again.")
    policy = task_policy(task, services.config(shell, task.spec.hand))
    emit = services.bus.emitter(task.session_key, task.id)
    session = services.sessions.open(task.session_key, task.spec.profile, policy, emit)
    if task.conversation.saw_internet:
        session.note_internet()
    with session.uncounted(), contextlib.suppress(NeedsHuman):  # which is what the person came for
        await session.act(Navigate(url=task.result.url))
    session.take_happened()  # it is no step of the task's
    if not session.has_page:
        raise OpenFangError("The site shows no page to take over.", fix="Answer in the task, or cancel it.")
    return session
