"""Schedules."""

from datetime import datetime

from openfang.core.conversation import ToolResult
from openfang.core.data import Json
from openfang.core.text import markdown_text
from openfang.core.urls import hosts_in
from openfang.tools.consent import vet_schedule
from openfang.tools.context import ToolContext
from openfang.tools.registry import tool


@tool(phase="report", effect="local", replayable=False)
async def schedule_create(
    task: ToolContext, description: str, schedule: str, when: str = "", then: str = ""
) -> ToolResult:
    """Run a self-contained task later: schedule is "every day at 9am" or cron. when alerts only on: below $N, drops,
    back in stock, new item, any change; when=possible retries until it is done once. then: a task for the alert."""
    vet_schedule(task, f'create "{description}" ({schedule})')
    url = task.session.url if task.session.has_page and not hosts_in(description) else None
    created = await task.shared.schedules.create(task.config, schedule, description, when, then, url)
    times = "; ".join(f"{datetime.fromisoformat(moment):%a %d %b %H:%M}" for moment in created["next_runs"])
    return ToolResult(text=f"Scheduled {_line(created)}\n\nNext runs ({created['timezone']}): {times}", data=created)


@tool(phase="understand", effect="reads", replayable=False)
async def schedule_list(task: ToolContext) -> ToolResult:
    """List schedules."""
    schedules = await task.shared.schedules.list()
    text = "\n".join(f"- {_line(schedule)}" for schedule in schedules) or "There are no schedules."
    return ToolResult(text=text, data={"schedules": schedules})


@tool(phase="report", effect="local", replayable=False)
async def schedule_delete(task: ToolContext, id: str) -> str:
    """Delete a schedule."""
    vet_schedule(task, f"delete the schedule {id}")
    await task.shared.schedules.delete(id)
    return f"Deleted schedule {id}."


def _line(schedule: Json) -> str:
    details = [
        schedule["spec"],
        schedule["when"] and f"alert: {schedule['when']}",
        "" if schedule["enabled"] else "paused",
    ]
    return f"{schedule['id']}: {markdown_text(schedule['prompt'])} ({markdown_text('; '.join(filter(None, details)))})"
