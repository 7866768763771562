"""A model's browser tools, for an outside agent on a named page."""

from fastapi import APIRouter

from openfang.core.data import Json
from openfang.core.errors import NotFoundError
from openfang.server.routes.browse.named import ThePage
from openfang.server.state import CallersShell, TheDaemon
from openfang.web.catalogue import TOOLS
from openfang.web.toolkit import task_for_direct_call

router = APIRouter(prefix="/api/browse/tools", tags=["browse"])

_BROWSER_TOOLS = {name: tool for name, tool in TOOLS.items() if tool.is_primitive}


@router.get("")
async def list_tools() -> list[Json]:
    return [
        {"name": tool.name, "description": tool.description, "input_schema": tool.arguments.model_json_schema()}
        for tool in _BROWSER_TOOLS.values()
    ]


@router.post("/{name}")
async def call_tool(daemon: TheDaemon, shell: CallersShell, page: ThePage, name: str, arguments: Json) -> Json:
    if name not in _BROWSER_TOOLS:
        raise NotFoundError(f"There is no tool {name!r}.", fix=f"There are: {', '.join(_BROWSER_TOOLS)}.")
    task = task_for_direct_call(daemon.services, daemon.services.config(shell), page)
    return (await _BROWSER_TOOLS[name](task, arguments)).model_dump(mode="json", include={"ok", "text", "data"})
