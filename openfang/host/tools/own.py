"""A Python function of the user's, as a tool."""

import asyncio
import inspect
from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter

from openfang.core.conversation import ToolResult
from openfang.core.errors import UserError
from openfang.host.task import RunningTask
from openfang.host.tools.paging import one_part
from openfang.host.tools.tool import Tool, arguments_model


def own_tool(function: Callable[..., Any]) -> Tool:
    """Its name, docstring and type hints are what the model sees."""
    name = function.__name__
    if not name.isidentifier() or not function.__doc__:
        raise UserError(f"The tool {name} needs a name and a docstring: they tell the model when to call it.")
    declared = inspect.signature(function, eval_str=True).parameters.values()
    parameters = [each.replace(annotation=str) if each.annotation is each.empty else each for each in declared]

    async def call(task: RunningTask, /, **arguments: Any) -> ToolResult:
        try:
            value = await asyncio.to_thread(function, **arguments)
            value = await value if inspect.isawaitable(value) else value
        except Exception as error:  # the model can often do something about it
            return ToolResult(ok=False, text=task.mask(f"{type(error).__name__}: {error}"))
        text = value if isinstance(value, str) else TypeAdapter[Any](Any).dump_json(value, fallback=str).decode()
        return ToolResult(text=task.mask(one_part(text, 1)))

    return Tool(name, " ".join(function.__doc__.split()), "interact", arguments_model(name, parameters), call)
