"""Which tools a model is shown. The choice is made once for a task, since a change would void the provider's cache.

The others are named in one line, and reached through one tool. A direct call to any of them runs too.
"""

import json
import re
from collections.abc import Container, Sequence
from dataclasses import replace

from openfang.core.conversation import Reply, ToolCall
from openfang.core.errors import UserError
from openfang.host.provenance import asked_for_schedule
from openfang.host.task import RunningTask
from openfang.host.tools.tool import Tool, ToolTopic, tool

OTHER_TOOL = "other_tool"
FEW_TOOLS = 14  # a hand with no more than that is shown whole

_ASKS_FOR_FILE = re.compile(r"\b(?:files?|folder|pdf)\b|\.(?:csv|md|txt|json)\b", re.IGNORECASE)
_ASKS_FOR_GRAPH = re.compile(r"\b(?:graph|price history|lowest price)\b", re.IGNORECASE)


def tools_to_show(task: RunningTask) -> list[Tool]:
    tools = [each for each in task.tools.values() if each.is_offered]
    if (names := task.conversation.offered) is None:
        names = names_to_offer(tools, topics_of(task.spec.mode, task.conversation.request) | task.wanted_topics())
        task.update_conversation(offered=names)
    shown = [each for each in tools if each.name in names]
    if others := [each for each in tools if each.name not in names]:
        way = way_to(others)
        task.tools[way.name] = replace(way, is_offered=False)
        shown.append(way)
    return shown


def topics_of(mode: str, request: str) -> set[ToolTopic]:
    """Guess the topics from a request's words. One that is missed costs a call, so these tests may be rough."""
    wanted: dict[ToolTopic, object] = {
        "page": True,
        "memory": mode == "chat" or "remember" in request.casefold(),
        "schedule": asked_for_schedule([request]),
        "files": _ASKS_FOR_FILE.search(request),
        "graph": _ASKS_FOR_GRAPH.search(request),
    }
    return {topic for topic, is_wanted in wanted.items() if is_wanted}


def names_to_offer(tools: Sequence[Tool], topics: set[ToolTopic]) -> list[str]:
    return [each.name for each in tools if len(tools) <= FEW_TOOLS or each.topic in topics]


def way_to(others: Sequence[Tool]) -> Tool:
    """Stands for `others`. It only explains one: `with_direct_calls` turns a use into that tool's call."""

    async def other_tool(task: RunningTask, name: str, arguments: dict[str, object] | None = None) -> str:
        if not (wanted := next((each for each in others if each.name == name), None)):
            raise UserError(f"There is no tool {name!r}.", fix=f"There are: {', '.join(each.name for each in others)}.")
        return json.dumps(wanted.schema["function"], ensure_ascii=False)

    listed = ", ".join(f"{each.name}({', '.join(each.required)})" for each in others)
    other_tool.__doc__ = f"Run one of these; without arguments, it is explained: {listed}."
    return tool(phase="understand", effect="reads", replayable=False)(other_tool)


def with_direct_calls(reply: Reply, names: Container[str]) -> Reply:
    """Turn each use of `other_tool` into a call of the tool that it names."""
    return reply.model_copy(update={"calls": [_direct(call, names) for call in reply.calls]})


def _direct(call: ToolCall, names: Container[str]) -> ToolCall:
    name, arguments = call.arguments.get("name"), call.arguments.get("arguments")
    if call.name != OTHER_TOOL or not isinstance(name, str) or name not in names or arguments in (None, ""):
        return call
    try:
        arguments = json.loads(arguments) if isinstance(arguments, str) else arguments
    except ValueError:
        arguments = None
    if not isinstance(arguments, dict):
        return call.model_copy(update={"malformed": "arguments must be a JSON object."})
    as_sent = {"name": call.name, "arguments": call.arguments}
    return call.model_copy(update={"name": name, "arguments": arguments, "as_sent": as_sent})
