"""What each provider refuses, or documents as harmful. Each function yields the rules that a request's body breaks."""

import hashlib
import json
import re
from itertools import pairwise

_CACHE_MARKS = ("cache_control", "cachePoint")
_PLAIN_FIELDS = {"role", "content", "tool_calls", "tool_call_id", "name"}


def broken_by(provider, body):
    return globals()[f"_{provider}"](body)


def unmarked(value):
    if isinstance(value, dict):
        return {name: unmarked(inner) for name, inner in value.items() if name not in _CACHE_MARKS}
    if isinstance(value, list):
        return [unmarked(inner) for inner in value if not (isinstance(inner, dict) and "cachePoint" in inner)]
    return value


def blocks_of(message):
    """Anthropic takes a text and a list of one text for the same."""
    content = message["content"]
    blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
    return [block | {"content": blocks_of(block)} if block.get("type") == "tool_result" else block for block in blocks]


def signature(body, count):
    """Binds a thinking block to all that came before it."""
    messages = [[message["role"], blocks_of(message)] for message in body["messages"][:count]]
    prefix = unmarked([body.get("system"), body.get("tools") or body.get("toolConfig"), messages])
    return hashlib.sha256(json.dumps(prefix, sort_keys=True).encode()).hexdigest()


def _claude(body, signature_in):
    for index, message in enumerate(body["messages"]):
        if message["role"] == "assistant" and index > _last_plain_exchange(body):
            found = signature_in(blocks_of(message)[0])
            if found != signature(body, index):
                yield f"messages.{index}: the thinking block is " + ("bound to another prefix" if found else "missing")
    if len(re.findall("|".join(_CACHE_MARKS), json.dumps(body))) > 4:
        yield "more than 4 cache marks"
    if "temperature" in body or "temperature" in body.get("inferenceConfig", {}):
        yield "temperature is not supported for this model"


def _last_plain_exchange(body):
    """Earlier messages of a chat are text alone, and come before the task."""
    return next(index for index, message in enumerate(body["messages"]) if "Task: " in json.dumps(message))


def _anthropic(body):
    return _claude(body, lambda block: block.get("signature"))


def _bedrock(body):
    return _claude(body, lambda block: block.get("reasoningContent", {}).get("reasoningText", {}).get("signature"))


def _gemini(body):
    for tool in body.get("tools", []):
        for function in tool.get("function_declarations") or tool.get("functionDeclarations"):
            if "parameters" in function and not function["parameters"].get("properties"):
                yield f"{function['name']}: properties should be non-empty for OBJECT type"
    for content in body["contents"]:
        calls = [part for part in content["parts"] if "function_call" in part or "functionCall" in part]
        if calls and not calls[0].get("thoughtSignature", "").startswith("U0lH"):
            yield "a function call is missing its thought signature"
    if body["generationConfig"].get("temperature", 1) != 1:
        yield "a temperature below 1 makes Gemini 3 loop"


def _responses(body):
    if any(tool.get("strict") is not False for tool in body.get("tools", [])):
        yield "a tool that does not say strict: false gets every argument required"
    kinds = [item.get("type") for item in body["input"]]
    if any(kind == "function_call" and before not in ("reasoning", kind) for before, kind in pairwise(kinds)):
        yield "a function call came without its reasoning item"
    if "temperature" in body:
        yield "temperature is not supported with this model"


def _openai(body):
    messages = body["messages"]
    for index, message in enumerate(messages):
        called = [call["id"] for call in message.get("tool_calls", [])]
        if called != [each.get("tool_call_id") for each in messages[index + 1 : index + 1 + len(called)]]:
            yield "a tool call must be followed by its result"


def _own_turns(body):
    return [message for message in body["messages"][_last_plain_exchange(body) :] if message["role"] == "assistant"]


def _only_plain_fields(body, *allowed):
    for message in body["messages"]:
        for name in message.keys() - _PLAIN_FIELDS - set(allowed):
            yield f"property {name} is unsupported"


def _deepseek(body):
    yield from _openai(body)
    own = [message for message in body["messages"] if message["role"] == "assistant"]
    if body.get("tools") and not all(message.get("reasoning_content") for message in own):
        yield "reasoning_content must be passed back"
    if any(message["reasoning_content"] != "Hm." for message in _own_turns(body)):
        yield "reasoning_content was changed"


def _groq(body):
    yield from _openai(body)
    yield from _only_plain_fields(body, "reasoning")
    if any(isinstance(message.get("content"), list) for message in body["messages"]):
        yield "content must be a string"


def _mistral(body):
    yield from _openai(body)
    yield from _only_plain_fields(body)
    if ("tool", "user") in pairwise(message["role"] for message in body["messages"]):
        yield "Unexpected role 'user' after role 'tool'"


def _ollama(body):
    if len(json.dumps([body["messages"], body.get("tools")])) // 4 > body["options"].get("num_ctx", 4096):
        yield "the prompt is cut to num_ctx without a word"
    if any(message.get("images") for message in body["messages"]):
        yield "this model does not support images"


def _openrouter(body):
    yield from _openai(body)
    for message in _own_turns(body):
        details = [
            (each.get("text"), each.get("signature"), each.get("data")) for each in message.get("reasoning_details", [])
        ]
        if details != [("Hm.", "signed", None), (None, None, "sealed")]:
            yield "reasoning_details must be passed back as they came"


def _xai(body):
    yield from _openai(body)
    if any("parameters" not in tool["function"] for tool in body.get("tools", [])):
        yield "missing field `parameters`"
