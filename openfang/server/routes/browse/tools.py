"""A model's browser tools, for an outside agent on a named page."""

from fastapi import APIRouter

from openfang.core.data import Json
from openfang.core.errors import NotFoundError
from openfang.host.tools.catalogue import TOOLS
from openfang.server.routes.browse.named import ThePage
from openfang.server.runtime import TheRuntime
from openfang.server.state import CallersShell
from openfang.web.task import ToolContext

router = APIRouter(prefix="/api/browse/tools", tags=["browse"])

_BROWSER_TOOLS = {name: tool for name, tool in TOOLS.items() if name.startswith("browser_")}


@router.get("")
async def list_tools() -> list[Json]:
    return [
        {"name": tool.name, "description": tool.description, "input_schema": tool.arguments.model_json_schema()}
        for tool in _BROWSER_TOOLS.values()
    ]


@router.post("/{name}")
async def call_tool(runtime: TheRuntime, shell: CallersShell, page: ThePage, name: str, arguments: Json) -> Json:
    if name not in _BROWSER_TOOLS:
        raise NotFoundError(f"There is no tool {name!r}.", fix=f"There are: {', '.join(_BROWSER_TOOLS)}.")
    context = ToolContext(page.key, page, runtime.services, runtime.services.config(shell))
    return (await _BROWSER_TOOLS[name](context, arguments)).model_dump(mode="json", include={"ok", "text", "data"})
