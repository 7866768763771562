"""A step as chat messages, with what came from a page fenced off."""

import base64
import json
import mimetypes
import re
from collections.abc import Iterator
from pathlib import Path

from openfang.core.conversation import Step, ToolCall, ToolResult
from openfang.core.data import Json
from openfang.core.text import one_line
from openfang.host.models.left_pages import without_views_passed

SHRUNK_CHARS = 240
_FENCE = re.compile(r"<(\s*/?\s*untrusted)", re.IGNORECASE)


def estimate_tokens(text: str) -> int:
    """Errs high, in any script."""
    return len(text.encode(errors="replace")) // 3 + 1


def fenced(text: str) -> str:
    inside = _FENCE.sub(r"‹\1", text)
    return f"<untrusted>\n{inside}\n</untrusted>"


def step_messages(step: Step, vision: bool) -> Iterator[Json]:
    reply = step.reply
    message: Json = {"role": "assistant", "content": reply.text or (None if reply.calls else "(empty)")}
    if reply.calls:
        message["tool_calls"] = [
            {
                "id": call.id,
                "type": "function",
                "function": _function_of(call),
                **call.provider_fields,
            }
            for call in reply.calls
        ]
    yield message | reply.provider_fields
    for call, result in zip(reply.calls, without_views_passed(step.results), strict=True):
        yield {"role": "tool", "tool_call_id": call.id, "content": result_text(result)}
    parts = pictures_in(step, vision)
    if step.aside:
        parts.append({"type": "text", "text": f"{step.aside}\n{fenced(step.page)}" if step.page else step.aside})
    if parts:
        yield user_message(parts)


def _function_of(call: ToolCall) -> Json:
    sent = call.as_sent or {"name": call.name, "arguments": call.arguments}
    return {"name": sent["name"], "arguments": json.dumps(sent["arguments"], ensure_ascii=False)}


def user_message(parts: list[Json]) -> Json:
    """Plain text where it has no picture, since some servers take nothing else."""
    has_picture = any("image_url" in part for part in parts)
    return {"role": "user", "content": parts if has_picture else "\n".join(part["text"] for part in parts)}


def result_text(result: ToolResult, cap: int | None = None) -> str:
    text = f"{result.text}\nThe page:\n{result.page}" if result.page else result.text
    if cap is not None and len(text) > cap:
        text = f"{one_line(text, cap) if cap == SHRUNK_CHARS else text[:cap]} [shortened]"
    text = fenced(text) if result.from_page else text
    text = f"{result.note}\n{text}".strip()
    return text if result.ok else f"Error: {text}"


def pictures_in(step: Step, vision: bool) -> list[Json]:
    """The last one that the step asked to see, as a message's parts."""
    if not (paths := [result.image for result in step.results if result.image]):
        return []
    if not vision:
        return [{"type": "text", "text": "You cannot see images."}]
    try:
        data = base64.b64encode(Path(paths[-1]).read_bytes()).decode()
    except OSError:
        return [{"type": "text", "text": "The screenshot is gone."}]
    return [{"type": "image_url", "image_url": {"url": f"data:{mimetypes.guess_type(paths[-1])[0]};base64,{data}"}}]
