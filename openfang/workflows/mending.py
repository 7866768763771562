"""Keeps a model's repair, so that the next run needs no model again."""

import asyncio

from openfang.tools.context import ToolContext
from openfang.tools.registry import Tool, tool
from openfang.workflows.library import Library
from openfang.workflows.model import Do, walk
from openfang.workflows.performing import replay_check, replay_elements, replay_probe, replay_step
from openfang.workflows.reader import read


def is_replay_tool(name: str) -> bool:
    return name.startswith("replay_") or name == read.name


def replay_tools(name: str) -> list[Tool]:
    @tool(phase="report")
    async def replay_mend(task: ToolContext, old: Do, new: list[Do]) -> str:
        """Replace a step in the file, which the user may have edited since the run began."""
        library = Library(task.home)
        workflow = await asyncio.to_thread(library.load, name)
        place = next((place for place, step in walk(workflow.steps) if step == old), None)
        if place is None:
            return "The file has changed, so it was left alone."
        path = await asyncio.to_thread(library.save, name, workflow.with_step_replaced(place, list(new)))
        task.session.progress(f"Repaired {path}; the old version is in old/.")
        return "Repaired."

    return [replay_step, replay_check, replay_elements, replay_probe, replay_mend, read]
