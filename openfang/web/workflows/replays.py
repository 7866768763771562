"""Preparing a workflow's run."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from openfang.core.data import Json, now
from openfang.core.runs import RunRequest
from openfang.core.tasks import Replay, TaskSpec, named_workflow
from openfang.host.config import Config
from openfang.host.tools.catalogue import tools_named
from openfang.web.catalogue import TOOLS
from openfang.web.workflows.checking import check
from openfang.web.workflows.format import Workflow
from openfang.web.workflows.library import Library
from openfang.web.workflows.parameters import with_overrides
from openfang.web.workflows.run.step_tools import replay_tools


def replay_spec(
    config: Config, name: str, values: Mapping[str, Any] | None = None, *, rules: Json | None = None, **options: Any
) -> TaskSpec:
    """`rules` are further fields of the replay, and `options` of the spec."""
    return spec_of_workflow(config, name, Library(config.home).load(name), values, rules=rules, **options)


def spec_of_workflow(
    config: Config,
    name: str,
    workflow: Workflow,
    values: Mapping[str, Any] | None = None,
    *,
    rules: Json | None = None,
    **options: Any,
) -> TaskSpec:
    today: date = now().astimezone(config.timezone).date()
    parameters = with_overrides(workflow.parameters, values or {}, today)
    tools = tools_named(Config.load(config.home, config.shell, workflow.hand).hand.manifest.tools, TOOLS)
    check(workflow, parameters, [*tools, *replay_tools(name)], today)
    replay = Replay(name=name, workflow=workflow.model_dump(mode="json"), parameters=parameters, **rules or {})
    fields = {"request": workflow.request or f"Workflow {name}", "hand": workflow.hand}
    return TaskSpec(**fields | options, replay=replay)


def run_spec(request: RunRequest, config: Config) -> TaskSpec:
    spec = request.spec()
    if name := named_workflow(spec.request):
        options = spec.model_dump(exclude={"request", "hand", "max_steps", "replay"})
        return replay_spec(config, name, request.parameters, **options)
    return spec
