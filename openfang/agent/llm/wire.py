"""A request as each provider wants it, where litellm leaves that to its caller."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from openfang.agent.llm.abilities import Abilities
from openfang.agent.llm.prompt import Prompt, render
from openfang.agent.llm.tools_as_text import with_tools_as_text
from openfang.agent.providers import OLLAMA
from openfang.config.manifest import Agent
from openfang.core.conversation import Conversation
from openfang.core.data import Json

LARGEST_PROMPT = 48_000
THINKING_TOKENS = 12_000  # providers count them against the limit of a reply
_MISTRALS = re.compile(r"(?:mi|mini|magi|dev|code)stral|pixtral|mixtral", re.IGNORECASE)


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
