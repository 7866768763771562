"""Asking the person through their MCP client, if they have put "mcp" in approvals.channels.

From protocol 2026-07-28 a server cannot ask in mid-call. It returns its question, and the client calls again.
"""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from mcp.server.mcpserver import Context
from mcp.types import ElicitRequest, ElicitRequestFormParams, ElicitResult, InputRequiredResult

from openfang.client import Client, quote
from openfang.core.approval_text import describe_approval
from openfang.core.approvals import Approval
from openfang.core.data import Json
from openfang.core.text import plain_text
from openfang.host.config.main_file import read_main_file
from openfang.system.home import Home

CarryOut = Callable[[str, ElicitResult], Awaitable[Json]]  # given the approval's id

_ASKS_BY_RETURNING = "2026-07-28"
_YES = {"type": "boolean", "title": "Yes, go ahead", "default": False}
_NOT_A_PAYMENT = {"type": "boolean", "title": "Also keep my yes: this is not a payment", "default": False}


async def ask_person(
    client: Client, context: Context[None, Any], reply: Json, carry_out: CarryOut
) -> Json | InputRequiredResult:
    """The reply that stands once each of its questions has been put, or the next question for the client to put."""
    while (approval := _open_question(reply)) and not reply.get("dismissed") and await _may_ask(client, context):
        message, form = plain_text(describe_approval(approval)), _form(approval)
        if (context.protocol_version or "") >= _ASKS_BY_RETURNING:
            question = ElicitRequest(params=ElicitRequestFormParams(message=message, requested_schema=form))
            return InputRequiredResult(input_requests={approval.id: question}, request_state=approval.id)
        answer = await context.session.elicit_form(message, form, related_request_id=context.request_id)
        reply = await carry_out(approval.id, answer)
    return reply


async def answer_given(context: Context[None, Any], carry_out: CarryOut) -> Json | None:
    """What came of the answer that this call brings back, if it brings one. The SDK has sealed `request_state`."""
    if not (approval_id := context.request_state):
        return None
    answer = (context.input_responses or {}).get(approval_id)
    given = answer if isinstance(answer, ElicitResult) else ElicitResult(action="cancel")
    return await carry_out(approval_id, given)


def _form(approval: Approval) -> Json:
    properties = {"approve": _YES} | ({"not_a_payment": _NOT_A_PAYMENT} if approval.exemption else {})
    return {"type": "object", "properties": properties, "required": ["approve"]}


def _open_question(reply: Json) -> Approval | None:
    approval = reply.get("approval")
    return Approval(**approval) if approval and approval["state"] == "pending" else None


async def _may_ask(client: Client, context: Context[None, Any]) -> bool:
    offered = context.client_capabilities.elicitation if context.client_capabilities else None
    if offered is None or (offered.url is not None and offered.form is None):
        return False
    return "mcp" in (await asyncio.to_thread(read_main_file, Home(Path(client.home)))).approvals.channels


def pass_on(client: Client, approval_id: str, answer: ElicitResult) -> Json:
    """A dialog that was closed leaves the question open. Any answer but a clear yes is a no."""
    if answer.action == "cancel":
        return _standing(client, approval_id) | {"dismissed": True}
    path, ticked = f"/api/approvals/{quote(approval_id)}", answer.content or {}
    if answer.action == "accept" and ticked.get("approve") is True:
        answered = client.post(f"{path}/approve", channel="mcp", not_a_payment=ticked.get("not_a_payment") is True)
    else:
        answered = client.post(f"{path}/reject", channel="mcp")
    return dict(answered["task"] or _standing(client, answered["replaced_by"] or approval_id))


def _standing(client: Client, approval_id: str) -> Json:
    approval = client.get(f"/api/approvals/{quote(approval_id)}")
    if approval["task_id"]:
        return dict(client.get(f"/api/tasks/{approval['task_id']}"))
    reply = {"ok": approval["state"] == "confirmed", "approval": approval}
    said = describe_approval(Approval(**approval))
    return reply | ({"needHuman": "payment", "error": said} if approval["state"] == "pending" else {"text": said})
