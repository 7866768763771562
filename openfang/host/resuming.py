"""What a stopped task is told when it goes on."""

from collections.abc import Sequence
from typing import Any

from openfang.core.actions import Navigate
from openfang.core.answers import is_one_time_code, is_yes
from openfang.core.approvals import Approval
from openfang.core.conversation import ToolResult
from openfang.core.errors import NeedsHuman
from openfang.core.events import Event, UserSaid, Warned
from openfang.core.journal import APPROVED, Acted, Answered, Followed, Read
from openfang.core.money import format_amount
from openfang.core.results import TaskResult
from openfang.host.lifecycle import Concluded, Execution
from openfang.web.tools.shopping import check_out
from openfang.web.tools.sightings import record_order

HIDDEN = "••••••"


async def after_approval(
    execution: Execution,
    approval: Approval,
    meanwhile: Sequence[Event] = (),
    carried_out: Sequence[Acted | Followed] = (),
) -> None:
    """`meanwhile` is what carrying the approval out emitted."""
    record, outcome = execution.record, approval.outcome or f"The approval is {approval.state}."
    for event in meanwhile:
        record.count(event)
    record.update(approval=approval)
    record.note(Answered(approval=approval.id, paid=approval.kind == "payment" and approval.state == "confirmed"))
    record.note_happened(carried_out, record.open_call.id if record.open_call else APPROVED)
    if approval.replaced_by:
        record.emit(Warned(code="approval_stale", message=outcome))
        raise NeedsHuman(
            "payment", outcome, approval=await execution.services.store.approvals.get(approval.replaced_by)
        )
    if approval.state == "dispatched":  # the bank wants a word with the person
        raise NeedsHuman("login", outcome)
    is_checking_out = record.open_call is not None and record.open_call.name == check_out.name
    if approval.state == "stale" and is_checking_out:  # it runs again, puts the order right, and asks anew
        record.emit(Warned(code="approval_stale", message=outcome))
        return None
    if approval.state != "confirmed" and not approval.was_only_a_step:
        return await _after_no_receipt(execution, approval, outcome, is_checking_out=is_checking_out)
    if not record.open_call:
        record.note(Read(source=execution.page.url))
        record.add_checkout(await execution.page.observe())
    elif not is_checking_out or approval.kind == "payment":  # else it runs again, from this page
        total = approval.total if approval.kind == "payment" else None
        paid = "" if total is None else f" The total is {format_amount(total, approval.currency)}."
        await _answer_open_call(
            execution, f"The user approved. {outcome}{paid}", {"approval": approval.model_dump(mode="json")}
        )
    return None


async def _after_no_receipt(execution: Execution, approval: Approval, outcome: str, *, is_checking_out: bool) -> None:
    """A click that only opened a form is done. After one that did nothing, or nobody knows what, a model may look."""
    has_opened_form = approval.idle_click == "opened_form" and not is_checking_out
    may_look = execution.model_decides and (approval.idle_click is not None or approval.state == "unknown")
    if not execution.record.open_call or not (has_opened_form or may_look):
        raise Concluded("error", outcome)
    advice = " Do not click it again. You may look for it on the site." if approval.state == "unknown" else ""
    data = {"approval": approval.model_dump(mode="json")} if has_opened_form else None
    await _answer_open_call(execution, f"The user approved. {outcome}{advice}", data, ok=has_opened_form)


async def after_answer(execution: Execution, stopped: TaskResult, answer: str) -> None:
    """After a limit, a failure, a sign-in, a challenge or a question. `answer` may be empty."""
    record, page = execution.record, execution.page
    if stopped.approval and stopped.approval.state == "dispatched":
        return await _after_bank(execution, stopped.approval, answer)
    was_interrupted = (ending := record.task.journal.ending) is not None and ending.was_interrupted
    record.note(Answered())
    page.pages_visited = 0
    if not page.is_open and stopped.url.startswith("http"):
        await page.act(Navigate(url=stopped.url))
    elif stopped.need_human == "login":
        await page.retry_http_sign_in()
    if grant := record.conversation.asking:
        record.emit(UserSaid(text="Yes" if is_yes(answer) else "No"))
        return _after_consent(execution, grant, answer)
    was_code = stopped.need_human == "login" and is_one_time_code(answer) and await page.enter_code(answer)
    said = "" if was_code else await execution.services.without_secrets(answer.strip(), page.url, question_of(stopped))
    if said or was_code:
        record.emit(UserSaid(text=HIDDEN if stopped.need_human == "login" else said))
    if record.open_call:
        has_sent = any(acted.writes for acted in record.task.journal.acted_in(record.open_call.id))
        data = {"resumed": True, "answer": said, "sent": has_sent, "was_interrupted": was_interrupted}
        await _answer_open_call(execution, "The user has answered.", data)
    if not record.conversation.steps:
        await execution.look()
    if said or record.conversation.steps:
        execution.trust(said)
        record.add_aside(said or "Go on.", from_user=True)
    return None


def question_of(stopped: TaskResult) -> str:
    """The question that the answer is to. Whatever a sign-in's words, it may be given a password."""
    if stopped.need_human == "login":
        return f"{stopped.answer} Or give the password."
    return stopped.answer if stopped.need_human == "question" else ""


def _after_consent(execution: Execution, grant: str, answer: str) -> None:
    if not is_yes(answer):
        execution.record.update_conversation(asking=None)
        raise Concluded("cancelled", "Understood. I did not do that, and stopped there.")
    execution.context.granted.append(grant)
    execution.record.update_conversation(asking=None, granted=list(execution.context.granted))


async def _after_bank(execution: Execution, approval: Approval, answer: str) -> None:
    store = execution.services.store
    if is_one_time_code(answer) and execution.page.is_open:
        await execution.page.enter_code(answer)
    approval = await execution.page.bank_outcome() or await store.approvals.get(approval.id)
    await record_order(store, approval)
    await after_approval(execution, approval)


async def _answer_open_call(execution: Execution, note: str, data: Any, *, ok: bool = True) -> None:
    outline = await execution.page.observe() if execution.page.is_open else ""
    if outline:
        execution.record.note(Read(source=execution.page.url))
        execution.context.has_read_pages = True
    execution.record.add_result(ToolResult(ok=ok, text=outline, note=note, data=data, from_page=bool(outline)))
    execution.record.skip_open_calls()
