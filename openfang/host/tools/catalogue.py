"""Every built-in tool, by name."""

from collections.abc import Iterable

from openfang.core.errors import UserError
from openfang.host.tools import files, knowledge, memory, schedules
from openfang.host.tools.tool import Tool
from openfang.web.tools import browser, readings, research, shopping, skills

_FAMILIES = (browser, skills, shopping, readings, research, memory, knowledge, schedules, files)
TOOLS = {tool.name: tool for family in _FAMILIES for tool in vars(family).values() if isinstance(tool, Tool)}


def tools_named(names: Iterable[str]) -> list[Tool]:
    try:
        return [TOOLS[name] for name in names]
    except KeyError as error:
        raise UserError(f"HAND.toml lists an unknown tool, {error}.", fix=f"There are: {', '.join(TOOLS)}.") from None
