"""The daemon's replies as MCP results: text for a model, the same as data, and screenshots as images."""

import json
from pathlib import Path

from mcp.server.mcpserver import Image
from mcp.types import CallToolResult, ContentBlock, TextContent

from openfang.core.data import Json
from openfang.mcp.tasks import CANCEL


def as_result(reply: Json, tool: str) -> CallToolResult:
    """`reply` is a task's result, a browser tool's, or a stop for a person, which is no error.

    Some clients show a model only the text and others only the data, so what to do next is in both.
    """
    is_task, advice = "status" in reply, _advice(reply)
    reply = {"next": advice, **reply} if advice else reply
    texts = [json.dumps(reply, ensure_ascii=False) if is_task else reply.get("text") or reply["error"]]
    texts += [advice] if advice else []
    content: list[ContentBlock] = [TextContent(type="text", text=text) for text in texts]
    pictures = reply["screenshots"][-1:] if is_task else [(reply.get("data") or {}).get("path")]
    content += [Image(path=path).to_image_content() for path in pictures if path and Path(path).is_file()]
    is_as_asked = reply.get("status") in ("running", *(["cancelled"] if tool == CANCEL.name else []))
    failed = not (reply["ok"] or reply.get("needHuman") or is_as_asked)
    return CallToolResult(content=content, structured_content=reply, is_error=failed)


def _advice(reply: Json) -> str | None:
    if need := reply.get("needHuman"):
        return f"NEEDS HUMAN ({need}). {_while_stopped(reply)}"
    if reply.get("status") == "running":
        return (
            f"STILL RUNNING. Do not repeat the task. Call browser_task_result with the id {reply['id']} to wait for it."
        )
    if (reply.get("approval") or {}).get("state") == "unknown":
        return "The payment may have been made. Do not repeat it. Tell the user to look at the shop's orders."
    if reply.get("submitted") and not reply["ok"]:
        return "Something was sent before this ended. Do not repeat it unless the user has looked at the site."
    return None


def _while_stopped(reply: Json) -> str:
    is_task = "status" in reply
    later = "Afterwards read the page; do not repeat the action."
    if is_task:
        later = f"Afterwards call browser_task_result with the id {reply['id']}; do not repeat the task."
    if (approval := reply.get("approval")) and approval["state"] == "pending":
        how = f"in `openfang dashboard`, or with `openfang approvals approve {approval['id']}`"
        return f"Show the user this order. Only they may answer, {how}. {later}"
    how = f" They answer with `openfang tasks answer {reply['id']} TEXT`, or `resume`." if is_task else ""
    return f"Tell the user, and wait.{how} {later}"
