"""A streamed reply in each provider's format. `number` makes its ids, and each comes with the model's reasoning."""

import functools
import json
import struct
import zlib

from tests.support.providers.rules import signature
from tests.support.site import Response


def of(provider):
    own = {"anthropic": anthropic, "bedrock": bedrock, "gemini": gemini, "ollama": ollama, "responses": responses}
    return own.get(provider) or functools.partial(chat, provider)


def events(listed, *, named=False, end=""):
    lines = [(f"event: {each['type']}\n" if named else "") + f"data: {json.dumps(each)}\n\n" for each in listed]
    return Response("".join(lines) + end, content_type="text/event-stream")


def anthropic(body, number, text, calls, stop=None):
    signed = {"type": "signature_delta", "signature": signature(body, len(body["messages"]))}
    blocks = [({"type": "thinking", "thinking": "", "signature": ""}, signed)]
    blocks += [({"type": "text", "text": ""}, {"type": "text_delta", "text": text})] if text else []
    for index, (name, arguments) in enumerate(calls):
        start = {"type": "tool_use", "id": f"toolu_{number}_{index}", "name": name, "input": {}}
        blocks.append((start, {"type": "input_json_delta", "partial_json": json.dumps(arguments) if arguments else ""}))
    usage = {"input_tokens": 10, "cache_creation_input_tokens": 100, "cache_read_input_tokens": 900, "output_tokens": 1}
    message = {"id": f"msg_{number}", "role": "assistant", "model": body["model"], "content": [], "usage": usage}
    listed = [{"type": "message_start", "message": message}]
    for index, (start, delta) in enumerate(blocks):
        listed.append({"type": "content_block_start", "index": index, "content_block": start})
        listed.append({"type": "content_block_delta", "index": index, "delta": delta})
        listed.append({"type": "content_block_stop", "index": index})
    ending = {"stop_reason": stop or ("tool_use" if calls else "end_turn")}
    listed += [{"type": "message_delta", "delta": ending, "usage": {"output_tokens": 20}}, {"type": "message_stop"}]
    return events(listed, named=True)


def bedrock(body, number, text, calls):
    signed = {"reasoningContent": {"signature": signature(body, len(body["messages"]))}}
    listed = [("messageStart", {"role": "assistant"})]
    for delta in ({"reasoningContent": {"text": "Hm."}}, signed):
        listed.append(("contentBlockDelta", {"contentBlockIndex": 0, "delta": delta}))
    listed.append(("contentBlockStop", {"contentBlockIndex": 0}))
    if text:
        listed.append(("contentBlockDelta", {"contentBlockIndex": 1, "delta": {"text": text}}))
    for index, (name, arguments) in enumerate(calls, 1):
        at, start = {"contentBlockIndex": index}, {"toolUse": {"toolUseId": f"tooluse_{number}_{index}", "name": name}}
        listed.append(("contentBlockStart", at | {"start": start}))
        listed.append(("contentBlockDelta", at | {"delta": {"toolUse": {"input": json.dumps(arguments)}}}))
        listed.append(("contentBlockStop", at))
    listed.append(("messageStop", {"stopReason": "tool_use" if calls else "end_turn"}))
    listed.append(("metadata", {"usage": {"inputTokens": 1010, "outputTokens": 20, "totalTokens": 1030}}))
    return Response(b"".join(_aws_frame(*each) for each in listed), content_type="application/vnd.amazon.eventstream")


def _aws_frame(kind, payload):
    named = {":event-type": kind, ":content-type": "application/json", ":message-type": "event"}
    headers = b"".join(
        bytes([len(name)]) + name.encode() + struct.pack(">BH", 7, len(value)) + value.encode()
        for name, value in named.items()
    )
    content = json.dumps(payload).encode()
    lengths = struct.pack(">II", 16 + len(headers) + len(content), len(headers))
    frame = lengths + struct.pack(">I", zlib.crc32(lengths)) + headers + content
    return frame + struct.pack(">I", zlib.crc32(frame))


def gemini(_body, number, text, calls, stop="STOP"):
    parts = [{"text": text}] if text else [{"functionCall": {"name": name, "args": given}} for name, given in calls]
    parts[0]["thoughtSignature"] = f"U0lH{number:04d}"
    usage = {"promptTokenCount": 1010, "candidatesTokenCount": 10, "thoughtsTokenCount": 10, "totalTokenCount": 1030}
    candidates = [{"content": {"role": "model", "parts": [part]}} for part in parts]
    candidates.append({"content": {"role": "model", "parts": [{"text": ""}]}, "finishReason": stop})
    return events({"candidates": [each | {"index": 0}], "usageMetadata": usage} for each in candidates)


def responses(body, number, text, calls, stop=None):
    items = [{"type": "reasoning", "id": f"rs_{number}", "summary": [], "encrypted_content": f"sealed-{number}"}]
    if text:
        content = [{"type": "output_text", "text": text, "annotations": []}]
        items.append({"type": "message", "id": f"msg_{number}", "role": "assistant", "content": content})
    for index, (name, arguments) in enumerate(calls):
        ids = {"id": f"fc_{number}_{index}", "call_id": f"call_{number}_{index}"}
        items.append({"type": "function_call", **ids, "name": name, "arguments": json.dumps(arguments)})
    head = {"id": f"resp_{number}", "object": "response", "created_at": 1, "model": body["model"], "output": []}
    listed = [{"type": "response.created", "response": head | {"status": "in_progress"}}]
    for index, item in enumerate(items):
        at, is_call = {"output_index": index, "item_id": item["id"]}, "arguments" in item
        listed.append(
            {"type": "response.output_item.added", **at, "item": item | ({"arguments": ""} if is_call else {})}
        )
        if is_call:
            listed.append({"type": "response.function_call_arguments.delta", **at, "delta": item["arguments"]})
        if item["type"] == "message":
            listed.append({"type": "response.output_text.delta", **at, "content_index": 0, "delta": text})
        listed.append({"type": "response.output_item.done", **at, "item": item})
    status, usage = (
        "incomplete" if stop else "completed",
        {"input_tokens": 1010, "output_tokens": 20, "total_tokens": 1030},
    )
    whole = head | {"status": status, "output": items, "usage": usage, "incomplete_details": stop and {"reason": stop}}
    return events([*listed, {"type": f"response.{status}", "response": whole}], named=True)


def ollama(body, number, text, calls, stop="stop"):
    functions = [{"index": index, "name": name, "arguments": given} for index, (name, given) in enumerate(calls)]
    called = {"tool_calls": [{"id": f"call_{number}_{each['index']}", "function": each} for each in functions]}
    messages = [{"content": "", "thinking": "Hm."}, {"content": text, **(called if calls else {})}, {"content": ""}]
    rows = [{"model": body["model"], "message": {"role": "assistant", **each}, "done": False} for each in messages]
    rows[-1] |= {"done": True, "done_reason": stop, "prompt_eval_count": 1010, "eval_count": 20}
    return Response("".join(json.dumps(row) + "\n" for row in rows), content_type="application/x-ndjson")


_DETAIL = {"type": "reasoning.text", "format": "anthropic-claude-v1", "index": 0}
_REASONING = {
    "groq": [{"reasoning": "Hm.", "channel": "analysis"}],
    "deepseek": [{"reasoning_content": "Hm."}],
    "xai": [{"reasoning_content": "Hm."}],
    "mistral": [{"content": [{"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}]}],
    "openrouter": [
        {"reasoning": "Hm", "reasoning_details": [_DETAIL | {"text": "Hm"}]},
        {"reasoning": ".", "reasoning_details": [_DETAIL | {"text": "."}]},
        {"reasoning_details": [_DETAIL | {"signature": "signed"}]},
        {"reasoning_details": [{"type": "reasoning.encrypted", "data": "sealed", "index": 1}]},
    ],
}


def chat(provider, body, number, text, calls, stop=None):
    deltas = [
        {"role": "assistant", "content": ""},
        *_REASONING.get(provider, []),
        *([{"content": text}] if text else []),
    ]
    for index, (name, arguments) in enumerate(calls):
        function = {"name": name, "arguments": json.dumps(arguments)}
        call = {"index": index, "id": f"c{number:06d}x{index}", "type": "function", "function": function}
        deltas.append({"tool_calls": [call]})
    choices = [{"index": 0, "delta": delta} for delta in deltas]
    choices.append({"index": 0, "delta": {}, "finish_reason": stop or ("tool_calls" if calls else "stop")})
    head = {"id": f"c{number}", "object": "chat.completion.chunk", "created": 1, "model": body["model"]}
    usage = {"prompt_tokens": 1010, "completion_tokens": 20, "total_tokens": 1030}
    usage |= {"cost": 0.004} if provider == "openrouter" else {}
    chunks = [*(head | {"choices": [choice]} for choice in choices), head | {"choices": [], "usage": usage}]
    return events(chunks, end="data: [DONE]\n\n")
