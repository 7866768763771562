"""Which tools a model is shown. The choice is made once for a task, since a change would void the provider's cache.

The others are named in one line, and reached through one tool. A direct call to any of them runs too.
"""

import json
import re
from collections.abc import Sequence

from openfang.core.conversation import Conversation, Reply, ToolCall
from openfang.core.errors import UserError
from openfang.host.provenance import asked_for_schedule
from openfang.host.tools.tool import Tool, ToolTopic, tool
from openfang.web.scene import terms
from openfang.web.task import ToolContext

OTHER_TOOL = "other_tool"
FEW_TOOLS = 14  # a hand with no more than that is shown whole

_SHOP = terms.CART | terms.ADD_TO_CART | terms.CHECKOUT
_ASKS_TO_SHOP = re.compile(r"\b(?:buy|purchase|prices?|cheap\w*|in stock|top \d)\b", re.IGNORECASE)
_ASKS_FOR_FILE = re.compile(r"\b(?:files?|folder|pdf)\b|\.(?:csv|md|txt|json)\b", re.IGNORECASE)
_ASKS_FOR_GRAPH = re.compile(r"\b(?:graph|price history|lowest price)\b", re.IGNORECASE)


def topics_of(conversation: Conversation, *, is_chat: bool) -> set[ToolTopic]:
    """A topic that is left out by mistake costs one call, so these tests may be rough."""
    request, page = conversation.request, conversation.opening
    may_go_anywhere = not page
    wanted: dict[ToolTopic, object] = {
        "page": True,
        "shop": may_go_anywhere or _SHOP.found_in(f"{request}\n{page}") or _ASKS_TO_SHOP.search(request),
        "web": may_go_anywhere,
        "sign_in": may_go_anywhere or "[type=password]" in page or terms.LOG_IN.found_in(f"{request}\n{page}"),
        "memory": is_chat or "remember" in request.casefold(),
        "schedule": asked_for_schedule([request]),
        "files": _ASKS_FOR_FILE.search(request),
        "graph": _ASKS_FOR_GRAPH.search(request),
    }
    return {topic for topic, is_wanted in wanted.items() if is_wanted}


def names_to_offer(tools: Sequence[Tool], topics: set[ToolTopic]) -> list[str]:
    return [each.name for each in tools if len(tools) <= FEW_TOOLS or each.topic in topics]


def way_to(others: Sequence[Tool]) -> Tool:
    """Stands for `others`. It only explains one: `with_direct_calls` turns a use into that tool's call."""

    async def other_tool(task: ToolContext, name: str, arguments: dict[str, object] | None = None) -> str:
        if not (wanted := next((each for each in others if each.name == name), None)):
            raise UserError(f"There is no tool {name!r}.", fix=f"There are: {', '.join(each.name for each in others)}.")
        return json.dumps(wanted.schema["function"], ensure_ascii=False)

    listed = ", ".join(f"{each.name}({', '.join(each.required)})" for each in others)
    other_tool.__doc__ = f"Run one of these; without arguments, it is explained: {listed}."
    return tool(phase="understand", effect="reads", replayable=False)(other_tool)


def with_direct_calls(reply: Reply, tools: Sequence[Tool]) -> Reply:
    names = {each.name for each in tools}
    return reply.model_copy(update={"calls": [_direct(call, names) for call in reply.calls]})


def _direct(call: ToolCall, names: set[str]) -> ToolCall:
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
