"""Which question, if any, must be answered before an action."""

from openfang.core.approvals import ApprovalKind
from openfang.core.errors import ActionError
from openfang.web.door.intent import Intent
from openfang.web.door.questions import Questions
from openfang.web.door.request_filter import RequestFilter
from openfang.web.gate.sight import Sight, said_by
from openfang.web.gate.signals.target import form_searches
from openfang.web.scene.fields import has_purpose
from openfang.web.scene.urls import is_checkout_address


async def question_before(intent: Intent, request_filter: RequestFilter, questions: Questions) -> ApprovalKind | None:
    policy, verdict = request_filter.policy, intent.decision.verdict
    if request_filter.is_paying and _sends_code(intent):
        return None  # the answer to their bank belongs to the yes that the person gave
    if policy.actor == "direct":
        return "payment" if verdict == "spends" else None
    if (verdict != "harmless" or intent.adds_to_cart) and (holder := await questions.cart_holder(intent.origin)):
        raise ActionError(
            f"Task {holder.task_id} is about to pay for this profile's cart at {holder.origin}.",
            "refused",
            fix=f"Answer it first, with `openfang approvals approve {holder.id}` or `reject {holder.id}`.",
        )
    if verdict == "spends":
        return "payment"
    enters_checkout = verdict == "checkout" and policy.approval_mode and not is_checkout_address(intent.url)
    if enters_checkout and not await questions.checkout_was_approved(intent.origin):
        return "checkout"
    if policy.ask_before == "submits" and verdict == "harmless" and (is_irreversible(intent) or _says_send(intent)):
        return "submit"
    return None


def is_irreversible(intent: Intent) -> bool:
    control = intent.control
    if control is None or control.kind != "button" or intent.adds_to_cart:
        return False
    return control.posts or (control.form is None and "acts" in said_by(control))


def _says_send(intent: Intent) -> bool:
    """Whether the button of a scripted form says that it sends. If it says less, the network layer stops it."""
    control = intent.control
    return intent.may_send_form and control is not None and "acts" in said_by(control) and not _searches(intent)


def _searches(intent: Intent) -> bool:
    return intent.control is not None and bool(Sight(intent.control, intent.scenes).sees(form_searches))


def _sends_code(intent: Intent) -> bool:
    control = intent.control
    if control is None or control.form is None:
        return False
    return has_purpose([*control.form.fields, *filter(None, [control.field])], "one_time")
