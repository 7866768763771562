"""Writes a person's answers into the ledger, and settles what a process that died left half done."""

from typing import Any

from openfang.core.approvals import MAY_HAVE_BEEN_PLACED, Approval, ApprovalState, Channel
from openfang.core.errors import OpenFangError, UserError
from openfang.core.events import ApprovalChanged, Emit
from openfang.core.policy import Policy
from openfang.host.store import Store
from openfang.system.processes import is_alive, this_process


async def record_yes(
    store: Store, approval_id: str, channel: Channel, policy: Policy, emit: Emit, *, not_a_payment: bool = False
) -> Approval:
    """Make this process the one that carries the approval out. Of any number of yeses, all but one raise."""
    require_channel(channel, policy)
    changes: dict[str, Any] = {"channel": channel, "owner": this_process()}
    if not_a_payment:
        _require_exemption(await store.approvals.get(approval_id))
        changes |= {"not_a_payment": True, "kind": "submit"}
    return await _answer(store, approval_id, "approved", emit, **changes)


async def record_no(store: Store, approval_id: str, channel: Channel, emit: Emit) -> Approval:
    outcome = "You said no, so nothing was done."
    return await _answer(store, approval_id, "rejected", emit, channel=channel, outcome=outcome)


async def abandon(store: Store, approval_id: str) -> None:
    """Give up on a yes. Before the click, its question is open again. After it, nobody knows what came of it."""
    as_asked: dict[str, Any] = {"channel": None}
    if (await store.approvals.get(approval_id)).not_a_payment:
        as_asked |= {"not_a_payment": False, "kind": "payment"}
    if not await store.approvals.move(approval_id, "pending", **as_asked):
        outcome = f"OpenFang stopped before the shop answered. {MAY_HAVE_BEEN_PLACED}"
        await store.approvals.move(approval_id, "unknown", outcome=outcome)


async def abandon_orphans(store: Store) -> None:
    """Give up on each yes whose process has died."""
    for approval_id, owner in (await store.approvals.under_way()).items():
        if not is_alive(owner, is_local=store.database.is_sqlite):
            await abandon(store, approval_id)


def require_channel(channel: Channel, policy: Policy, what: str = "A yes") -> None:
    if channel not in policy.channels:
        raise UserError(
            f"{what} is not accepted from the {channel}.",
            fix=f"approvals.channels allows: {', '.join(policy.channels)}.",
        )


async def _answer(store: Store, approval_id: str, state: ApprovalState, emit: Emit, **changes: Any) -> Approval:
    if approval := await store.approvals.move(approval_id, state, **changes):
        emit(ApprovalChanged(approval=approval))
        return approval
    current = await store.approvals.get(approval_id)
    fix = f"The open question is {current.replaced_by}." if current.replaced_by else current.outcome
    raise OpenFangError(f"Approval {approval_id} is {current.state}, so it cannot be answered.", fix=fix or "")


def _require_exemption(approval: Approval) -> None:
    if approval.state != "pending" or approval.exemption is not None:
        return
    if approval.kind == "payment":
        why = "its page or its request shows signs of one, such as a card, a payee or an order's total"
    else:
        why = f"it asks about a {approval.kind}"
    raise UserError(
        f'Approval {approval.id} cannot be answered with "not a payment": {why}. It still waits.',
        fix="Answer yes or no.",
    )
