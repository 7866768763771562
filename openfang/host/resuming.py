"""What a stopped task is told when it goes on."""

from collections.abc import Sequence

from openfang.core.answers import is_one_time_code, is_yes
from openfang.core.approvals import Approval
from openfang.core.conversation import ToolResult
from openfang.core.data import Json
from openfang.core.errors import NeedsHuman
from openfang.core.events import Event, UserSaid, Warned
from openfang.core.journal import APPROVED, Acted, Answered, Followed, Read, of_call
from openfang.core.money import format_amount
from openfang.core.results import TaskResult
from openfang.host.lifecycle import Concluded
from openfang.host.payments import record_order, result_of
from openfang.host.task import RunningTask

HIDDEN = "••••••"
CHECKOUT_APPROVED = "The user said yes to checking out, and the checkout is open. Go on to the final order button."


async def after_approval(
    task: RunningTask, approval: Approval, meanwhile: Sequence[Event] = (), happened: Sequence[Acted | Followed] = ()
) -> None:
    """Tell the task what came of a yes. `meanwhile` and `happened` are the events and entries of carrying it out."""
    for event in meanwhile:
        task.count(event)
    task.update(approval=approval)
    task.note(Answered(approval=approval.id, paid=approval.has_paid))
    task.note(*of_call(happened, task.open_call.id if task.open_call else APPROVED))
    result = result_of(approval)
    if approval.replaced_by:
        task.emit(Warned(code="approval_stale", message=result.answer))
        raise NeedsHuman("payment", result.answer, approval=await task.store.approvals.get(approval.replaced_by))
    if result.need:
        raise NeedsHuman(result.need, result.answer)
    if approval.state == "stale" and _is_checking_out(task):  # it runs again, puts the order right, and asks anew
        task.emit(Warned(code="approval_stale", message=result.answer))
    elif not approval.was_carried_out:
        await _after_no_receipt(task, approval, result.answer)
    elif not task.open_call:
        task.note(Read(source=task.url))
        task.add_aside(CHECKOUT_APPROVED, outline=await task.observe())
        task.update_last_step(checkout_approved=True)
    elif not _is_checking_out(task) or approval.kind == "payment":  # else it runs again, from this page
        note = f"The user approved. {result.answer}"
        if approval.kind == "payment" and approval.total is not None:
            note += f" The total is {format_amount(approval.total, approval.currency)}."
        await _answer_open_call(task, note, {"approval": approval.model_dump(mode="json")})


async def after_answer(task: RunningTask, stopped: TaskResult, answer: str) -> None:
    """Tell the task to go on after a limit, a failure, a sign-in, a challenge or a question. `answer` may be empty."""
    if stopped.approval and stopped.approval.state == "dispatched":
        return await _after_bank(task, stopped.approval, answer)
    was_interrupted = task.journal.ending is not None and task.journal.ending.was_interrupted
    task.note(Answered())
    await task.reopen(stopped)
    if grant := task.conversation.asking:
        return _after_consent(task, grant, is_given=is_yes(answer))
    was_code = stopped.need_human == "login" and is_one_time_code(answer) and await task.enter_code(answer)
    said = "" if was_code else await task.services.without_secrets(answer.strip(), task.url, question_of(stopped))
    if said or was_code:
        task.emit(UserSaid(text=HIDDEN if stopped.need_human == "login" else said))
    if task.open_call:
        has_sent = any(acted.writes for acted in task.journal.acted_in(task.open_call.id))
        data = {"resumed": True, "answer": said, "sent": has_sent, "was_interrupted": was_interrupted}
        await _answer_open_call(task, "The user has answered.", data)
    if not task.conversation.steps:
        await task.look_first()
    if said or task.conversation.steps:
        task.hear(said)
        task.add_aside(said or "Go on.", from_user=True)
    return None


def question_of(stopped: TaskResult) -> str:
    """Return the question that an answer is to. Whatever a sign-in's words, it may be given a password."""
    if stopped.need_human == "login":
        return f"{stopped.answer} Or give the password."
    return stopped.answer if stopped.need_human == "question" else ""


def _is_checking_out(task: RunningTask) -> bool:
    tool = task.tools.get(task.open_call.name) if task.open_call else None
    return tool is not None and tool.walks_checkout


async def _after_no_receipt(task: RunningTask, approval: Approval, outcome: str) -> None:
    """Go on after a click that only opened a form. If it did nothing, or nobody knows what, a model may look."""
    has_opened_form = approval.idle_click == "opened_form" and not _is_checking_out(task)
    may_look = task.model_decides and (approval.idle_click is not None or approval.state == "unknown")
    if not task.open_call or not (has_opened_form or may_look):
        raise Concluded("error", outcome)
    advice = " Do not click it again. You may look for it on the site." if approval.state == "unknown" else ""
    data = {"approval": approval.model_dump(mode="json")} if has_opened_form else None
    await _answer_open_call(task, f"The user approved. {outcome}{advice}", data, ok=has_opened_form)


def _after_consent(task: RunningTask, grant: str, *, is_given: bool) -> None:
    task.emit(UserSaid(text="Yes" if is_given else "No"))
    task.update_conversation(asking=None)
    if not is_given:
        raise Concluded("cancelled", "Understood. I did not do that, and stopped there.")
    task.update_conversation(granted=[*task.conversation.granted, grant])


async def _after_bank(task: RunningTask, approval: Approval, answer: str) -> None:
    if is_one_time_code(answer) and task.url:
        await task.enter_code(answer)
    approval = await task.bank_outcome() or await task.store.approvals.get(approval.id)
    await record_order(task.store, approval)
    await after_approval(task, approval)


async def _answer_open_call(task: RunningTask, note: str, data: Json | None, *, ok: bool = True) -> None:
    if outline := await task.observe():
        task.note_reading(Read(source=task.url))
    task.add_result(ToolResult(ok=ok, text=outline, note=note, data=data, from_page=bool(outline)))
    task.skip_open_calls()
