"""Saving a task as a workflow, and preparing a workflow's run."""

import asyncio
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Any

from openfang.config import Config
from openfang.core.data import Json, now
from openfang.core.errors import NotFoundError
from openfang.core.tasks import Replay, TaskSpec
from openfang.runtime.services import Services
from openfang.tools.catalogue import tools_named
from openfang.workflows.checking import check
from openfang.workflows.library import Library
from openfang.workflows.mending import replay_tools
from openfang.workflows.parameters import with_overrides
from openfang.workflows.recorder import record
from openfang.workflows.rows import for_other_rows

MAX_REPLAY_STEPS = 1000


async def save_workflow(
    services: Services, config: Config, name: str, task_id: str | None, row: Mapping[str, str] | None = None
) -> Path:
    """With no id, the latest finished task. With the table's `row` that it did, the parameters are the columns."""
    library, tasks = Library(services.home), services.store.tasks
    library.path(name)
    if task_id is None:
        if not (latest := await tasks.recent(statuses=["done", "goal_achieved"], limit=1)):
            raise NotFoundError("No task has finished yet.", fix="Do one with `openfang chat browser`, then save it.")
        task_id = latest[0].id
    workflow = record(await tasks.get(task_id), config.timezone)
    return await asyncio.to_thread(library.save, name, for_other_rows(workflow, row) if row else workflow)


def replay_spec(
    config: Config, name: str, values: Mapping[str, Any] | None = None, *, rules: Json | None = None, **options: Any
) -> TaskSpec:
    """`rules` are further fields of the replay, and `options` of the spec."""
    workflow = Library(config.home).load(name)
    today: date = now().astimezone(config.timezone).date()
    parameters = with_overrides(workflow.parameters, values or {}, today)
    tools = tools_named(Config.load(config.home, config.shell, workflow.hand).hand.manifest.tools)
    check(workflow, parameters, [*tools, *replay_tools(name)], today)
    replay = Replay(name=name, workflow=workflow.model_dump(mode="json"), parameters=parameters, **rules or {})
    fields = {"request": workflow.request or f"Workflow {name}", "hand": workflow.hand, "max_steps": MAX_REPLAY_STEPS}
    return TaskSpec(**fields | options, replay=replay)
