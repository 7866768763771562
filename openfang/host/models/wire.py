"""A request as each provider wants it, where litellm leaves that to its caller."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from openfang.core.conversation import Conversation
from openfang.core.data import Json
from openfang.host.config.manifest import Agent
from openfang.host.models.abilities import Abilities
from openfang.host.models.prompt import Prompt, render
from openfang.host.models.providers import OLLAMA
from openfang.host.models.tools_as_text import with_tools_as_text

LARGEST_PROMPT = 48_000
THINKING_TOKENS = 12_000  # providers count them against the limit of a reply
_MISTRALS = re.compile(r"(?:mi|mini|magi|dev|code)stral|pixtral|mixtral", re.IGNORECASE)

_STREAMED_IN_PIECES = ("text", "summary")


@dataclass(frozen=True)
class Wire:
    model: str
    provider: str
    able: Abilities
    agent: Agent

    def request(self, conversation: Conversation, schemas: Sequence[Json], *, afresh: bool) -> tuple[Json, Prompt]:
        """The arguments for litellm that depend on the conversation."""
        able = self.able
        wanted = self.agent.max_tokens + (0 if able.thinks is False else THINKING_TOKENS)
        output = min(wanted, able.max_output or wanted, able.window // 5)
        budget = min(able.window - output, LARGEST_PROMPT) - len(json.dumps(schemas)) // 4
        setting = json.dumps([self.model, able.calls_tools, schemas])
        system = self.agent.system_prompt.strip()
        prompt = render(system, conversation, budget, vision=able.sees, setting=setting, afresh=afresh)
        request: Json = {"max_tokens": output}
        if schemas and not able.calls_tools:
            request["messages"] = with_tools_as_text(prompt.messages, schemas)
        else:
            request["messages"] = list(self._messages(prompt.messages))
            request["tools"] = [self._tool(schema) for schema in schemas] or None
        if not able.thinks:  # some that think refuse any other than their own, and some go in circles with a low one
            request["temperature"] = self.agent.temperature
        if self.provider == OLLAMA:
            request["num_ctx"] = able.window  # its default of 4,096 silently drops the task
        if "claude" in self.model and self.provider != "openai" and able.calls_tools:
            request["cache_control_injection_points"] = _cache_marks(prompt)
        return request, prompt

    def _tool(self, schema: Json) -> Json:
        function = dict(schema["function"])
        if self.provider not in ("gemini", "vertex_ai"):  # these refuse an object with no properties
            function.setdefault("parameters", {"type": "object", "properties": {}})
        if self.provider in ("openai", "azure"):  # or its Responses API makes every argument a required one
            function["strict"] = False
        return schema | {"function": function}

    def _messages(self, messages: Sequence[Json]) -> Iterator[Json]:
        before = ""
        for message in messages:
            if (before, message["role"]) == ("tool", "user") and _MISTRALS.search(self.model):
                yield {"role": "assistant", "content": "I see."}  # they refuse a user's turn after a result
            before = message["role"]
            if before == "assistant" and self.provider == "deepseek":  # which wants it on every turn of its own
                yield {"reasoning_content": " "} | message
            else:
                yield dict(message)


def _cache_marks(prompt: Prompt) -> list[Json]:
    """A mark looks back only 20 blocks for an earlier one, so the end of the last request is marked too."""
    ends = sorted({prompt.repeated, len(prompt.messages)} - {0})
    return [{"location": "message", "role": "system"}, *({"location": "message", "index": end - 1} for end in ends)]


def restore_dropped_fields(message: Json, chunks: Sequence[Any]) -> None:
    deltas = [chunk.choices[0].delta for chunk in chunks if chunk.choices]
    _restore_call_fields(message, deltas)
    if details := _reasoning_details(deltas):
        message["reasoning_details"] = details


def _restore_call_fields(message: Json, deltas: Sequence[Any]) -> None:
    """Such as a signature."""
    calls = {call["id"]: call for call in message.get("tool_calls") or []}
    ids: dict[int, str] = {}
    for piece in (piece for delta in deltas for piece in delta.tool_calls or []):
        ids[piece.index] = piece.id or ids.get(piece.index, "")
        if call := calls.get(ids[piece.index]):
            call.update({name: value for name, value in piece.model_dump().items() if not call.get(name)})


def _reasoning_details(deltas: Sequence[Any]) -> list[Json]:
    """OpenRouter's. A text comes in pieces, the last of which has its signature."""
    details: list[Json] = []
    for piece in (piece for delta in deltas for piece in getattr(delta, "reasoning_details", None) or []):
        last = details[-1] if details else {}
        is_same = all(last.get(name) == piece.get(name) for name in ("type", "index"))
        if not is_same or "data" in piece:
            details.append(dict(piece))
            continue
        for name, value in piece.items():
            if value:
                last[name] = (last.get(name) or "") + value if name in _STREAMED_IN_PIECES else value
    return details
