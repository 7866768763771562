"""The tools that run a whole task, and read how one stands."""

import asyncio
import contextlib
import itertools
from typing import Any

from mcp.server.mcpserver import Context
from mcp.types import Tool, ToolAnnotations

from openfang.client import Client, Failed, quote
from openfang.core.data import Json, new_id
from openfang.core.runs import RunRequest
from openfang.core.windows_paths import names_share_or_device

# The origin that gets a secret is the user's to choose. A model that could name it could send any file anywhere.
ORIGIN_VARIABLES = ("OPENFANG_SECRET_ORIGIN", "JEV_BROWSER_PASSWORD_ORIGIN")
_REFERENCES = ("password_file", "password_env", "cookie_file", "cookie_env")
_ARGUMENTS = (
    *("task", "url", "max_steps", "max_seconds", "format", "max_chars", "screenshot", "allow_typing"),
    *("output_schema", "parameters", "throwaway", *_REFERENCES),
)
_FIELDS = RunRequest.model_json_schema()["properties"]

RUN = Tool(
    name="browser_task",
    description="Do an errand in a real browser: search, compare, fill forms, shop. Gives the answer, the final page, "
    "the trace, errors, usage and a screenshot. It stops for the user before any payment. "
    "Put no password or cookie in the arguments: name a file or a variable that holds it.",
    input_schema={
        "type": "object",
        "properties": {name: _FIELDS[name] for name in _ARGUMENTS},
        "required": ["task"],
        "additionalProperties": False,
    },
)
RESULT = Tool(
    name="browser_task_result",
    description="A task's result as it stands now, such as after the user has answered its question.",
    input_schema={"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]},
    annotations=ToolAnnotations(read_only_hint=True),
)


async def run(client: Client, arguments: Json, context: Context[None, Any]) -> Json:
    """Cancelling the call cancels the task."""
    task_id, count = new_id(), itertools.count(1)
    events = client.stream("POST", "/api/tasks", _request(client, arguments), stream=True, id=task_id)
    try:
        while event := await asyncio.to_thread(next, events, None):
            if event["type"] == "result":
                return dict(event["result"])
            if said := _progress(event):
                await context.report_progress(next(count), message=said)
    except asyncio.CancelledError:
        asyncio.get_running_loop().run_in_executor(None, _cancel, client, task_id)
        raise
    raise Failed("The daemon stopped before the task did.")


async def result(client: Client, arguments: Json) -> Json:
    if not isinstance(task_id := arguments.get("id"), str) or not task_id:
        raise Failed("Give the task's id.")
    return dict(await asyncio.to_thread(client.get, f"/api/tasks/{quote(task_id)}"))


def _request(client: Client, arguments: Json) -> Json:
    if unknown := arguments.keys() - _ARGUMENTS:
        raise Failed(f"{RUN.name} has no argument {min(unknown)!r}. It takes: {', '.join(_ARGUMENTS)}.")
    request = {name: value for name, value in arguments.items() if value is not None}
    if request.keys().isdisjoint(_REFERENCES):
        return request
    if any(names_share_or_device(str(request.get(name, ""))) for name in ("password_file", "cookie_file")):
        raise Failed("A password or cookie file must be on this machine, and not on a share.")
    if not (origin := next(filter(None, map(client.environ.get, ORIGIN_VARIABLES)), None)):
        raise Failed(f"A password or cookie needs its site. The user sets {ORIGIN_VARIABLES[0]} for this server.")
    return request | {"secret_origin": origin}


def _progress(event: Json) -> str | None:
    match event:
        case {"type": "progress", "text": str(text)}:
            return text
        case {"type": "step", "step": step}:
            return f"Step {step['step']}: {step['tool']}"
    return None


def _cancel(client: Client, task_id: str) -> None:
    with contextlib.suppress(Failed):
        client.post(f"/api/tasks/{task_id}/cancel", channel="mcp")
