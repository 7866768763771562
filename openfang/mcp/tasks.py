"""The tools that run a whole task, wait for one, and cancel one."""

import asyncio
import contextlib
import json
import time
from dataclasses import dataclass
from typing import Any

from mcp.server.mcpserver import Context
from mcp.types import Tool, ToolAnnotations

from openfang.client import Client, Failed, quote
from openfang.core.data import Json, new_id
from openfang.core.results import TaskResult
from openfang.core.runs import RunRequest
from openfang.mcp.cancellations import Cancellations
from openfang.mcp.waiting import follow
from openfang.system.windows_paths import names_share_or_device

# The origin that gets a secret is the user's to choose. A model that could name it could send any file anywhere.
ORIGIN_VARIABLES = ("OPENFANG_SECRET_ORIGIN", "JEV_BROWSER_PASSWORD_ORIGIN")
_REFERENCES = ("password_file", "password_env", "cookie_file", "cookie_env")
_ARGUMENTS = (
    *("task", "url", "max_steps", "max_seconds", "format", "max_chars", "screenshot", "allow_typing"),
    *("output_schema", "parameters", "throwaway", *_REFERENCES),
)
_REPEAT_SECONDS = 600
_FIELDS = RunRequest.model_json_schema()["properties"]

RUN = Tool(
    name="browser_task",
    description="Do an errand in a real browser: search, compare, fill forms, shop. Gives the answer, the final page, "
    "the trace, errors, usage and a screenshot. It stops for the user before any payment. "
    'A long errand comes back with status "running": do not start it again, but call browser_task_result. '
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
    description="Wait for a running task, or read its result after the user has answered its question. "
    "With no id, the latest task, such as after a call timed out.",
    input_schema={"type": "object", "properties": {"id": {"type": "string"}}},
    annotations=ToolAnnotations(read_only_hint=True),
)
CANCEL = Tool(
    name="browser_task_cancel",
    description="Stop a task that is running or waiting. A payment that has been sent cannot be called back.",
    input_schema={"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]},
)


@dataclass
class _Unclaimed:
    """A task whose call has ended without its result."""

    id: str
    since: float


class TaskTools:
    def __init__(self, client: Client, cancellations: Cancellations) -> None:
        self._client = client
        self._cancellations = cancellations
        self._latest: str | None = None
        self._unclaimed: dict[str, _Unclaimed] = {}  # by request
        self._answers: dict[str, asyncio.Future[Json]] = {}  # a person's, being carried out; by task

    async def run(self, arguments: Json, context: Context[None, Any], deadline: float) -> Json:
        """A call that is repeated for want of a result gets the first one's task, which may have sent a form."""
        request = _request(self._client, arguments)
        key = json.dumps(request, sort_keys=True)
        earlier = self._unclaimed.pop(key, None)
        is_repeated = earlier is not None and time.monotonic() - earlier.since < _REPEAT_SECONDS
        task_id = self._latest = earlier.id if earlier and is_repeated else new_id()
        post = self._client.post  # with an id that exists, it starts nothing
        starting = asyncio.ensure_future(asyncio.to_thread(post, "/api/tasks", request, wait=False, id=task_id))
        try:
            await asyncio.shield(starting)
            result = await follow(self._client, task_id, context, deadline)
        except asyncio.CancelledError:
            self._unclaimed[key] = _Unclaimed(task_id, time.monotonic())
            request_id, loop = context.request_id, asyncio.get_running_loop()

            def give_up(_started: object = None) -> None:
                loop.run_in_executor(None, self._cancel_unless_timed_out, key, task_id, request_id)

            if starting.done():
                give_up()
            else:
                starting.add_done_callback(give_up)
            raise
        if result["status"] == "running":
            self._unclaimed[key] = _Unclaimed(task_id, time.monotonic())
        return result

    async def result(self, arguments: Json, context: Context[None, Any], deadline: float) -> Json:
        task_id = _task_id(arguments.get("id") or self._latest)
        if answer := self._answers.get(task_id):
            return await self.after_answer(task_id, answer, deadline)
        return self._claimed(await follow(self._client, task_id, context, deadline))

    async def cancel(self, arguments: Json) -> Json:
        return self._claimed(await asyncio.to_thread(self._cancel, _task_id(arguments.get("id"))))

    async def after_answer(self, task_id: str, answer: asyncio.Future[Json], deadline: float) -> Json:
        """Until `answer` has been carried out, the daemon may still show its question, which must not be put again."""
        self._answers[task_id] = answer
        await asyncio.wait([answer], timeout=max(deadline - time.monotonic(), 0))
        if not answer.done():
            return TaskResult(ok=False, id=task_id, status="running").model_dump(mode="json")
        self._answers.pop(task_id, None)
        return answer.result()

    def _claimed(self, result: Json) -> Json:
        if result["status"] != "running":
            self._unclaimed = {key: task for key, task in self._unclaimed.copy().items() if task.id != result["id"]}
        return result

    def _cancel(self, task_id: str) -> Json:
        return dict(self._client.post(f"/api/tasks/{quote(task_id)}/cancel", channel="mcp"))

    def _cancel_unless_timed_out(self, key: str, task_id: str, request_id: str) -> None:
        if not self._cancellations.was_timeout(request_id):
            self._unclaimed.pop(key, None)
            with contextlib.suppress(Failed):
                self._cancel(task_id)


def _task_id(given: object) -> str:
    if not isinstance(given, str) or not given:
        raise Failed("Give the task's id.")
    return given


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
