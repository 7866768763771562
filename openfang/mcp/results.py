"""The daemon's replies as MCP results: text for a model, the same as data, and screenshots as images."""

import json
from pathlib import Path

from mcp.server.mcpserver import Image
from mcp.types import CallToolResult, ContentBlock, TextContent

from openfang.core.data import Json


def as_result(reply: Json) -> CallToolResult:
    """`reply` is a task's result, a browser tool's, or a stop for a person, which is no error."""
    is_task = "status" in reply
    texts = [json.dumps(reply, ensure_ascii=False) if is_task else reply.get("text") or reply["error"]]
    if need := reply.get("needHuman"):
        texts.append(f"NEEDS HUMAN ({need}). {_next_move(reply)}")
    content: list[ContentBlock] = [TextContent(type="text", text=text) for text in texts]
    pictures = reply["screenshots"][-1:] if is_task else [(reply.get("data") or {}).get("path")]
    content += [Image(path=path).to_image_content() for path in pictures if path and Path(path).is_file()]
    failed = not (reply["ok"] or need or reply.get("status") == "running")
    return CallToolResult(content=content, structured_content=reply, is_error=failed)


def _next_move(reply: Json) -> str:
    later = "Then call browser_task_result." if "status" in reply else "Then read the page; do not repeat the action."
    if (approval := reply.get("approval")) and approval["state"] == "pending":
        how = f"in `openfang dashboard`, or with `openfang approvals approve {approval['id']}`"
        return f"Show the user this order. Only they may answer, {how}. {later}"
    how = f" They answer with `openfang tasks answer {reply['id']} TEXT`, or `resume`." if "status" in reply else ""
    return f"Tell the user, and wait.{how} {later}"
