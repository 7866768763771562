"""A tool is a function: its signature is its schema and its validator, and its docstring is its prompt."""

import contextlib
import inspect
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from openfang.core.conversation import ToolResult
from openfang.core.data import Json, describe_invalid
from openfang.core.errors import UserError
from openfang.core.journal import Effect
from openfang.core.results import Phase
from openfang.host.task import RunningTask

ToolFunction = Callable[..., Awaitable[str | ToolResult]]
ToolTopic = Literal["page", "shop", "web", "sign_in", "memory", "schedule", "files", "graph", "rare"]
_MIXED_UP = {"ref": "selector", "selector": "ref"}  # both name an element, and models use one for the other


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    phase: Phase
    arguments: type[BaseModel]
    function: ToolFunction
    effect: Effect = "outside"
    topic: ToolTopic = "page"  # a model is shown it in the tasks that call for that
    replayable: bool = True  # False if what it did is in the past, or was composed from that day's data
    is_skill: bool = False  # it takes many steps unseen, so its error comes with the page that it stopped on
    shows_page: bool = False  # a model may take its answer from the page that it leaves open
    is_repairable: bool = True  # False if clicks by a model could not stand in for it
    is_offered: bool = True  # to a model; otherwise it is only a step of workflows
    is_primitive: bool = False  # outside agents may call it too, on a page of their own
    is_question: bool = False  # the user's answer is its result
    is_done_once_sent: bool = False  # after a pause, a workflow does not run it again if it had sent something
    walks_checkout: bool = False  # after a yes to checking out, it runs again from the page that this led to
    only_fetches: bool = False  # it needs the gate, and no browser
    task_type: type[RunningTask] = RunningTask  # the kind of task that its first parameter asks for

    @cached_property
    def schema(self) -> Json:
        """In OpenAI's format. It is sent with every request, so it holds nothing that can be left out."""
        function: Json = {"name": self.name, "description": self.description}
        if self.arguments.model_fields:
            whole = self.arguments.model_json_schema()
            function["parameters"] = _lean(whole, whole.get("$defs", {}))
        return {"type": "function", "function": function}

    @property
    def required(self) -> list[str]:
        return [name for name, field in self.arguments.model_fields.items() if field.is_required()]

    def parse(self, arguments: Json) -> Json:
        try:
            return dict(self.arguments.model_validate(self._unpacked(arguments)))
        except ValidationError as error:
            takes = ", ".join(self.arguments.model_fields) or "nothing"
            raise UserError(f"{describe_invalid(error)}.", fix=f"{self.name} takes: {takes}.") from None

    async def __call__(self, task: RunningTask, arguments: Json) -> ToolResult:
        result = await self.function(task, **self.parse(arguments))
        return ToolResult(text=result) if isinstance(result, str) else result

    def _unpacked(self, arguments: Json) -> Json:
        """Nulls mean "left out", and a mapping or a list may come as JSON text."""
        given = {name: value for name, value in arguments.items() if value is not None}
        fields = self.arguments.model_fields
        for said, meant in _MIXED_UP.items():
            if said in given.keys() - fields and meant in fields.keys() - given:
                given[meant] = given.pop(said)
        for name, field in fields.items():
            kinds = {get_origin(kind) for kind in (field.annotation, *get_args(field.annotation))}
            if isinstance(given.get(name), str) and kinds & {dict, list}:
                with contextlib.suppress(ValueError):
                    given[name] = json.loads(given[name] or "{}")
            takes_texts = dict[str, str] in (field.annotation, *get_args(field.annotation))
            if takes_texts and isinstance(given.get(name), dict):
                given[name] = {key: json.dumps(v) if isinstance(v, bool) else v for key, v in given[name].items()}
        return given


def tool(*, phase: Phase, effect: Effect, topic: ToolTopic = "page", **traits: bool) -> Callable[[ToolFunction], Tool]:
    """Make a tool of an async function whose first parameter is the running task."""

    def make(function: ToolFunction) -> Tool:
        task, *parameters = inspect.signature(function, eval_str=True).parameters.values()
        description = " ".join((function.__doc__ or "").split())
        arguments = arguments_model(function.__name__, parameters)
        declared: dict[str, Any] = {"effect": effect, "topic": topic, "task_type": task.annotation, **traits}
        return Tool(function.__name__, description, phase, arguments, function, **declared)

    return make


def arguments_model(name: str, parameters: list[inspect.Parameter]) -> type[BaseModel]:
    fields: dict[str, Any] = {p.name: (p.annotation, ... if p.default is p.empty else p.default) for p in parameters}
    rules = ConfigDict(extra="forbid", hide_input_in_errors=True, coerce_numbers_to_str=True)
    return create_model(name, __config__=rules, **fields)


def _lean(schema: Json, definitions: Json) -> Json:
    if "$ref" in schema:
        return _lean(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in schema:
        schema = schema["anyOf"][0] | {key: value for key, value in schema.items() if key != "anyOf"}
        return _lean(schema, definitions)
    lean: Json = {key: schema[key] for key in ("type", "description", "enum", "required") if key in schema}
    if "items" in schema:
        lean["items"] = _lean(schema["items"], definitions)
    if schema.get("properties"):
        lean["properties"] = {name: _lean(inner, definitions) for name, inner in schema["properties"].items()}
    elif schema.get("type") == "object":
        return {"type": "string", "description": f"JSON object. {schema.get('description', '')}".strip()}
    return lean
