"""Saving a task as a workflow: compile it, prove it, and say what it will do."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from openfang.core.data import Json
from openfang.core.errors import NotFoundError, UserError
from openfang.core.events import ModelCalled
from openfang.core.journal import Acted
from openfang.core.results import TaskResult
from openfang.core.tasks import Task
from openfang.core.text import one_line, plain_text
from openfang.host.briefing import build_model
from openfang.host.config import Config
from openfang.host.models.choice import BUILTIN, choose_model
from openfang.host.models.model import ModelError
from openfang.host.runner import TaskRunner
from openfang.web.workflows.compile.compiler import left_to_model, question_for_model, record
from openfang.web.workflows.compile.table_parameters import for_other_rows
from openfang.web.workflows.format import Workflow
from openfang.web.workflows.library import Library
from openfang.web.workflows.replays import spec_of_workflow

TRIAL_SECONDS = 120


@dataclass(frozen=True)
class Saved:
    path: Path
    task: Task
    trial: TaskResult | None  # of the run that proved it, if it only reads


async def save_workflow(
    tasks: TaskRunner, config: Config, name: str, task_id: str | None, row: Mapping[str, str] | None = None
) -> Saved:
    """Save a task, by default the latest finished one.

    Given the table's `row` that it did, columns become parameters.
    """
    library, stored = Library(config.home), tasks.services.store.tasks
    library.path(name)
    if task_id is None:
        if not (latest := await stored.recent(statuses=["done", "goal_achieved"], limit=1)):
            raise NotFoundError("No task has finished yet.", fix="Do one with `openfang chat browser`, then save it.")
        task_id = latest[0].id
    task = await stored.get(task_id)
    proposed = "" if row else task.conversation.proposal or await _proposal(tasks, config, task)
    workflow = await asyncio.to_thread(record, task, config.timezone, proposed)
    workflow = for_other_rows(workflow, row) if row else _checked(config, name, workflow)
    trial = await _trial(tasks, config, name, workflow, task) if _only_read(task) and not workflow.needs_model else None
    if trial and trial.status == "error":
        workflow = left_to_model(
            workflow, f"its steps failed when they were tried. {one_line(plain_text(trial.answer), 300)}"
        )
    return Saved(await asyncio.to_thread(library.save, name, workflow), task, trial)


def _checked(config: Config, name: str, workflow: Workflow) -> Workflow:
    """Leave the workflow to a model if its first run would be refused."""
    try:
        spec_of_workflow(config, name, workflow)
    except UserError as error:
        why = f"its steps cannot be replayed. {one_line(str(error), 300)}"
        return left_to_model(workflow.model_copy(update={"parameters": {}}), why)
    return workflow


async def _proposal(tasks: TaskRunner, config: Config, task: Task) -> str:
    """Ask a model how to compile the task. With no answer, code compiles what it can prove alone."""
    question = await asyncio.to_thread(question_for_model, task, config.timezone)
    if not question or (choice := await choose_model(config, task.spec.model, task.spec.base_url)).name == BUILTIN:
        return ""
    emit = tasks.services.bus.emitter(task.page_key, task.id)
    try:
        reply = await build_model(choice, config, tasks.services.toolkit).reply(question, (), lambda _: None)
    except ModelError:
        return ""
    emit(ModelCalled(call=reply.usage, usage=task.result.usage + reply.usage))
    return "" if reply.is_cut_off else reply.text


def _only_read(task: Task) -> bool:
    """Whether a model only opened pages, followed links, searched and signed in. Doing that again harms nothing."""
    journal = task.journal
    has_pressed = any(acted.is_press and not acted.signs_in for acted in journal.of(Acted))
    has_changed = (
        journal.has_sent or bool(journal.downloads) or any(made.effect in ("local", "outside") for made in task.calls)
    )
    return bool(task.result.usage.model_calls) and not (task.spec.replay or has_pressed or has_changed)


async def _trial(tasks: TaskRunner, config: Config, name: str, workflow: Workflow, task: Task) -> TaskResult:
    options: Json = {
        "profile": task.spec.profile,
        "secrets": task.spec.secrets,
        "model": BUILTIN,
        "max_seconds": TRIAL_SECONDS,
    }
    spec = spec_of_workflow(config, name, workflow, rules={"repair": False, "judge": False}, **options)
    result = await (await tasks.start(spec, config.shell)).wait()
    return await tasks.cancel(result.id) if result.status == "needs_human" else result
