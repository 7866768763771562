"""Reads a model's message into a Reply, mending the mistakes that have only one reading."""

import json
import re
from collections.abc import Collection

import json_repair

from openfang.core.conversation import Reply, ToolCall
from openfang.core.data import Json, new_id

_THINKING = re.compile(r"<think>.*?(?:</think>|$)", re.DOTALL)
_CALL_AS_TEXT = re.compile(
    r"<tool_call>(.*?)(?:</tool_call>|$)|\A(?:```(?:json)?)?\s*([\[{].*[\]}])\s*(?:```)?\Z", re.DOTALL
)
_SENT_BACK = (
    "thinking_blocks",
    "reasoning_content",
    "reasoning_details",
    "reasoning_items",
    "provider_specific_fields",
)


def read_reply(message: Json, tool_names: Collection[str], *, cut_off: bool) -> Reply:
    text = _THINKING.sub("", message.get("content") or "").strip()
    calls = [_read_call(call, tool_names) for call in message.get("tool_calls") or []]
    if not calls and (calls := _calls_in_text(text, tool_names)):
        text = ""
    if cut_off and calls:  # closing its brackets would make a whole call of half a value
        calls[-1] = calls[-1].model_copy(update={"malformed": "The call was cut off at the token limit."})
    kept = {name: message[name] for name in _SENT_BACK if message.get(name)}
    return Reply(text=text, calls=calls, is_cut_off=cut_off, provider_fields=kept)


def _read_call(call: Json, tool_names: Collection[str]) -> ToolCall:
    function = call.get("function") or {}
    arguments = function.get("arguments") or {}
    for _ in range(2):  # some models encode the JSON twice
        if isinstance(arguments, str):
            arguments = _loads(arguments) if arguments.strip() else {}
    return ToolCall(
        id=call.get("id") or f"call_{new_id()}",
        name=_known_name(function.get("name") or "", tool_names),
        arguments=arguments if isinstance(arguments, dict) else {},
        malformed=None if isinstance(arguments, dict) else "The arguments are not a JSON object.",
        provider_fields={k: v for k, v in call.items() if v and k not in ("id", "type", "function", "index")},
    )


def _loads(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return json_repair.loads(text[:20_000]) or None


def _known_name(name: str, tool_names: Collection[str]) -> str:
    plain = re.sub(r"[^a-z0-9_]", "_", name.rpartition(".")[2].strip().lower())[:64]
    return next((known for known in (name, plain, f"browser_{plain}") if known in tool_names), plain or "unnamed")


def _calls_in_text(text: str, tool_names: Collection[str]) -> list[ToolCall]:
    """Small models write their calls as text."""
    calls = []
    for tagged, bare in _CALL_AS_TEXT.findall(text):
        found = _loads(tagged or bare)
        for entry in found if isinstance(found, list) else [found]:
            if isinstance(entry, dict) and isinstance(name := entry.get("name"), str):
                function = {"name": name, "arguments": entry.get("arguments", entry.get("parameters"))}
                calls.append(_read_call({"function": function}, tool_names))
    return [call for call in calls if call.name in tool_names or "<tool_call>" in text]
