"""What a watch reads from a task, and which tasks are safe to run just to see that."""

import asyncio
from pathlib import Path

from openfang.core.data import Json
from openfang.core.errors import ActionError
from openfang.core.schedules import Schedule
from openfang.core.tasks import Task, named_workflow
from openfang.host.schedule.watches.readings import Reading, reading_of, text_reading
from openfang.system.documents import file_text
from openfang.web.catalogue import TOOLS
from openfang.web.commands.command import NAME_THE_PICK, CannotPlan
from openfang.web.commands.parser import parse
from openfang.web.tools.browser import browser_navigate
from openfang.web.workflows.format import Do, Workflow, walk
from openfang.web.workflows.run.read_step import read

_ONLY_LOOK = ("navigate", "scroll", "wait", browser_navigate.name, NAME_THE_PICK)


def _only_reads(name: str) -> bool:
    """Whether the action or the tool of that name changes nothing."""
    tool = (TOOLS | {read.name: read}).get(name)
    return name in _ONLY_LOOK or (tool is not None and tool.effect == "reads" and tool.replayable)


def request_only_reads(request: str) -> bool:
    """Whether the planner understands the request and would only read. What a model would do cannot be known."""
    try:
        return all(_only_reads(command.tool) for command in parse(request))
    except CannotPlan:
        return False


def workflow_only_reads(workflow: Workflow) -> bool:
    steps = [step for _, step in walk(workflow.steps) if isinstance(step, Do)]
    if workflow.needs_model or workflow.result.write or any(step.arguments.get("save_as") for step in steps):
        return False
    return all(_only_reads(step.do) for step in steps)


async def watched_reading(schedule: Schedule, task: Task, data: Json) -> Reading | None:
    condition, page_text = schedule.condition, task.result.page.content
    reading = reading_of(data, page_text)
    if not condition:
        return reading
    files = set(task.journal.downloads)
    has_own_reading = reading is not None and reading.files is None and reading.source != "page"
    if len(files) == 1 and not has_own_reading and _is_about_a_documents_text(schedule):
        return await asyncio.to_thread(_document_reading, Path(files.pop()))
    is_chosen_part = named_workflow(schedule.prompt) and has_own_reading and reading and reading.items is None
    if condition.is_about_text and not is_chosen_part:
        return reading_of({"content": data.get("content")}, page_text)
    return reading


def _is_about_a_documents_text(schedule: Schedule) -> bool:
    """Whether the watch is on what a file says, rather than on new files such as invoices."""
    assert schedule.condition
    if ".pdf" in schedule.prompt.lower() or schedule.condition.kind not in ("new item", "any change"):
        return True
    fetches_files = bool(schedule.baseline) and Reading.model_validate(schedule.baseline).files is not None
    return schedule.condition.kind == "any change" and not fetches_files


def _document_reading(path: Path) -> Reading | None:
    """Read a document's text. Return None for a scan, a damaged file, or one that is gone."""
    try:
        return text_reading(file_text(path), "document")
    except (ActionError, OSError):
        return None
