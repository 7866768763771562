"""The ledger, and a person's answers."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from openfang.core.approvals import Approval, ApprovalState, Channel, KeptExemption
from openfang.core.data import Json
from openfang.core.errors import UserError
from openfang.host.approvals import AnsweredApproval
from openfang.host.payments import result_of
from openfang.server.runtime import TheRuntime
from openfang.server.state import CallersShell

router = APIRouter(prefix="/api/approvals", tags=["approvals"])


async def _channel(request: Request, channel: Channel = "cli") -> Channel:
    """A caller names its own channel, but only a signed-in browser is the dashboard."""
    if request.scope.get("from_dashboard"):
        return "dashboard"
    if channel == "dashboard":
        raise UserError("Only the dashboard answers as the dashboard.", fix="Open it with `openfang dashboard`.")
    if channel == "telegram":
        raise UserError("Only the paired account answers as Telegram.", fix="Press the button there.")
    return channel


CallersChannel = Annotated[Channel, Depends(_channel)]


@router.get("")
async def approvals(runtime: TheRuntime, everything: Annotated[bool, Query(alias="all")] = False) -> list[Approval]:
    return list(await runtime.store.approvals.list(pending_only=not everything))


@router.get("/exemptions")
async def exemptions(runtime: TheRuntime) -> list[KeptExemption]:
    """The controls that a person has called no payment, newest first."""
    return list(await runtime.store.exemptions.list())


@router.delete("/exemptions/{exemption_id}")
async def withdraw(runtime: TheRuntime, exemption_id: str) -> KeptExemption:
    """That control is asked about again."""
    return await runtime.store.exemptions.withdraw(exemption_id)


@router.get("/{approval_id}")
async def approval(runtime: TheRuntime, approval_id: str) -> Approval:
    return await runtime.store.approvals.get(approval_id)


@router.post("/{approval_id}/approve")
async def approve(
    runtime: TheRuntime, shell: CallersShell, approval_id: str, channel: CallersChannel, not_a_payment: bool = False
) -> Json:
    """Carries the held action out and waits. Gives the approval's final state, and its task's result as `task`.

    `not_a_payment` keeps the yes for that control of that page. It is refused where the approval has no `exemption`.
    """
    return _as_json(await runtime.approvals.approve(approval_id, channel, shell, not_a_payment=not_a_payment))


@router.post("/{approval_id}/reject")
async def reject(runtime: TheRuntime, approval_id: str, channel: CallersChannel) -> Json:
    return _as_json(await runtime.approvals.reject(approval_id, channel), "rejected")


@router.post("/{approval_id}/settle")
async def settle(runtime: TheRuntime, approval_id: str, paid: bool, channel: CallersChannel) -> Approval:
    """Says how a payment that is `unknown` ended. It becomes `confirmed` or `failed`."""
    return await runtime.approvals.settle(approval_id, channel, paid=paid)


def _as_json(answered: AnsweredApproval, wanted: ApprovalState = "confirmed") -> Json:
    approval, result = answered.approval, result_of(answered.approval)
    ok = approval.state == wanted
    reply = approval.model_dump(mode="json") | {
        "ok": ok,
        "error": None if ok else result.answer,
        "task": answered.result and answered.result.model_dump(mode="json"),
    }
    return reply | {"needHuman": result.need} if result.need else reply
