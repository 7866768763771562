"""Runs a task from its start, or from a pause, to its next stop, and stores how it stands there."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from openfang.core.approval_text import describe_approval
from openfang.core.conversation import Reply
from openfang.core.errors import Blocked, NeedsConsent, NeedsHuman, OpenFangError, describe_os_error
from openfang.core.events import TaskStarted, TaskStopped
from openfang.core.journal import Finished, Paused
from openfang.core.results import PageContent, Status, TaskResult
from openfang.core.text import one_line
from openfang.host.loop import run_loop
from openfang.host.models.library import load_soon
from openfang.host.payments import CUT_SHORT, last_approval, may_have_submitted, with_payments
from openfang.host.task import CUT_OFF_CALL, Halted, RunningTask, TaskEnd

OUT_OF_BUDGET: tuple[Status, ...] = ("max_steps", "timeout", "stuck")
RESUMABLE: tuple[Status, ...] = (*OUT_OF_BUDGET, "error", "blocked", "cancelled")
GOAL_ACHIEVED = TaskEnd("goal_achieved", "The site confirmed it. The model went on, and was stopped at a limit.")

log = logging.getLogger(__name__)

Prelude = Callable[[RunningTask], Awaitable[None]]  # opens a task, or tells it what happened while it stood still


class Concluded(Exception):
    """Code ends the task with this answer, with no further turn for the model."""

    def __init__(self, status: Status, answer: str) -> None:
        super().__init__(answer)
        self.end = TaskEnd(status, answer)


def can_go_on(result: TaskResult) -> bool:
    """Whether a task that has ended can be resumed."""
    return result.status in RESUMABLE or CUT_SHORT in result.warnings


async def begin(task: RunningTask) -> None:
    """The prelude of a new task."""
    if task.model_decides:
        load_soon()  # the model's library takes seconds to import
    await task.open()


async def run_to_next_stop(task: RunningTask, prelude: Prelude) -> TaskResult:
    _announce(task)
    try:
        reply = await _answer(task, prelude)
        is_unsettled = task.result.approval is not None and task.result.approval.state == "unknown"
        status: Status = "error" if reply.failed or is_unsettled else "done"
        task.update(answer=reply.text)
        await task.services.toolkit.learn_from(task, reply, is_done=status == "done")
        return await _stop(task, TaskEnd(status, reply.text), was_cut_short=False, reply=reply, data=reply.data)
    except Concluded as concluded:
        return await _stop(task, concluded.end, was_cut_short=False)
    except NeedsHuman as need:
        return await _pause(task, need)
    except Blocked as block:
        return await _stop(task, TaskEnd("blocked", str(block)), bot_protection=block.bot_protection)
    except Halted as halt:
        return await _stop(task, TaskEnd(halt.status, f"{halt} {_how_far(task)}"))
    except TimeoutError:
        return await _stop(task, TaskEnd("timeout", f"The task ran out of time. {_how_far(task)}"))
    except asyncio.CancelledError:
        return await _stop(task, task.requested_end)
    except OpenFangError as error:
        return await _stop(task, TaskEnd("error", str(error)))
    except Exception as error:
        log.exception("task %s failed", task.id)
        return await _stop(task, TaskEnd("error", _describe_bug(error)))


def _announce(task: RunningTask) -> None:
    driver = f"replay of {task.spec.replay.name}" if task.spec.replay else task.model.name
    task.update(status="running", need_human=None, error=None, bot_protection=None, model=driver)
    task.update(warnings=[warning for warning in task.result.warnings if warning != CUT_SHORT])
    max_pages = 0 if task.spec.replay else task.config.max_pages
    task.emit(TaskStarted(request=task.spec.request, model=driver, max_pages=max_pages))
    task.enter("understand")


async def _answer(task: RunningTask, prelude: Prelude) -> Reply:
    async with asyncio.timeout(task.spec.max_seconds):
        await task.prepare()
        await prelude(task)
        if task.spec.replay:
            return await task.services.toolkit.replay(task)
        return await run_loop(task)


def _how_far(task: RunningTask) -> str:
    where = f", and got to {task.url}" if task.url else ""
    go_on = 'Say "continue"' if task.spec.chat else f"Run `openfang tasks resume {task.id}`"
    return f"It took {len(task.result.trace)} steps{where}. {go_on} to go on."


def _describe_bug(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return describe_os_error(error)
    return f"Something broke inside OpenFang ({type(error).__name__}). See `openfang logs`."


async def _pause(task: RunningTask, need: NeedsHuman) -> TaskResult:
    if need.need == "captcha" and task.spec.mode == "run":
        return await _stop(task, TaskEnd("blocked", str(need)), bot_protection=need.bot_protection)
    if isinstance(need, NeedsConsent):
        task.update_conversation(asking=need.grant)
    question = describe_approval(need.approval) if need.approval else str(need)
    if not task.open_call and task.conversation.steps:  # the question follows the model's last words
        question = f"{task.conversation.steps[-1].reply.text}\n\n{question}".strip()
    approval = need.approval or task.result.approval
    end = TaskEnd("needs_human", question)
    return await _stop(task, end, need_human=need.need, approval=approval, bot_protection=need.bot_protection)


async def _stop(
    task: RunningTask, end: TaskEnd, *, was_cut_short: bool = True, reply: Reply | None = None, **fields: Any
) -> TaskResult:
    task.is_stopping = True
    waits = end.status == "needs_human"
    task.enter("approve" if waits else "report")
    await task.close()
    if not waits and task.open_call:
        task.add_result(CUT_OFF_CALL)
        task.skip_open_calls()
    if end.status in OUT_OF_BUDGET and task.spec.mode == "run" and task.has_reached_goal():
        end = GOAL_ACHIEVED
    ok = end.status in ("done", "goal_achieved")
    answer = task.mask(end.answer)
    error = None if ok or waits else one_line(answer, 600)
    task.update(ok=ok, status=end.status, answer=answer, error=error, **fields)
    task.note(Paused(need=fields["need_human"]) if waits else _finished(end, reply))
    try:
        if not waits and end.status != "done":
            task.update(approval=await last_approval(task.services, task.record))
            task.update(**dict(await with_payments(task.store, task.record, task.result, was_cut_short=was_cut_short)))
        task.update(submitted=await may_have_submitted(task.store, task.record, task.result.approval))
        await task.save()
    finally:
        task.emit(TaskStopped(result=task.result.model_copy(update={"page": PageContent()})))
        await task.services.bus.flush()
        if not waits and not task.spec.chat:
            await task.services.toolkit.release(task.record.page_key)
    return task.result


def _finished(end: TaskEnd, reply: Reply | None) -> Finished:
    if reply is None:
        return Finished(status=end.status, was_interrupted=end.was_interrupted)
    return Finished(status=end.status, claim="failed" if reply.failed else reply.claim, doubts=reply.doubts)
