"""For a model whose server takes no tools: the tools, the calls and their results as plain messages."""

from collections.abc import Sequence
from itertools import groupby

from openfang.core.data import Json

_HOW = (
    "To call a tool, reply with a line such as "
    '<tool_call>{"name": "browser_click", "arguments": {"selector": "e5"}}</tool_call>\n'
    "The tools (? marks an optional argument):"
)


def with_tools_as_text(messages: Sequence[Json], schemas: Sequence[Json]) -> list[Json]:
    """Many chat templates also need user and assistant to take turns."""
    system, *rest = messages
    listed = [_signature(schema["function"]) for schema in schemas]
    plain: list[Json] = [{"role": "system", "content": "\n".join([system["content"], "", _HOW, *listed])}]
    for is_own, turn in groupby(rest, lambda message: message["role"] == "assistant"):
        parts = [_content(message) for message in turn]
        text = "\n".join(part for part in parts if isinstance(part, str))
        pictures = [picture for part in parts if isinstance(part, list) for picture in part]
        content = [{"type": "text", "text": text}, *pictures] if pictures else text
        plain.append({"role": "assistant" if is_own else "user", "content": content})
    return plain


def _signature(function: Json) -> str:
    parameters = function.get("parameters", {})
    arguments = []
    for name, kind in parameters.get("properties", {}).items():
        mark = "" if name in parameters.get("required", ()) else "?"
        arguments.append(f"{name}{mark}: {'|'.join(map(str, kind.get('enum', [kind.get('type', 'any')])))}")
    return f"{function['name']}({', '.join(arguments)}) {function['description']}"


def _content(message: Json) -> str | list[Json]:
    calls = [call["function"] for call in message.get("tool_calls", ())]
    lines = [f'<tool_call>{{"name": "{call["name"]}", "arguments": {call["arguments"]}}}</tool_call>' for call in calls]
    return "\n".join(filter(None, [message["content"], *lines])) if calls else message["content"]
